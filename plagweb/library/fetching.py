"""Sources from the web. Every request goes through the guarded fetcher, at a polite pace."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import TypeVar

import httpx
import lxml.etree
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from detection.reading import limits
from detection.retrieval.online import OnlineError, pages
from detection.retrieval.online.client import Client, successful
from detection.retrieval.online.errors import RanOutError
from detection.retrieval.online.fetcher import Request, web_address
from plagweb import files
from plagweb.checks import jobs
from plagweb.checks.jobs import Kind
from plagweb.library import storing
from plagweb.library.models import Collection, Link
from plagweb.online.pace import SharedPace

SECONDS_BETWEEN_REQUESTS = 1.0  # To one host.
SECONDS_PER_REQUEST = 120.0
FIRST_POSTPONEMENT = timedelta(minutes=1)
MOST_POSTPONEMENTS = 8  # Each twice as long as the last: about four hours in all.
ADDED_AT_ONCE = 500

Parsed = TypeVar("Parsed")


def link_to(url: str) -> Link:
    return Link(url=url, origin=files.fingerprint(url.encode()))


def add_links(collection: Collection, links: Iterable[Link]) -> int:
    """Returns how many were new. One that failed before is tried again."""
    added, links = 0, iter(links)
    while batch := {link.origin: link for link in islice(links, ADDED_AT_ONCE)}:
        with transaction.atomic():
            collection.sources.failed().filter(origin__in=batch, file="").delete()
            for known in (collection.sources, collection.links):
                for origin in known.filter(origin__in=batch).values_list("origin", flat=True):
                    batch.pop(origin, None)
            for link in batch.values():
                link.collection = collection
            added += len(Link.objects.bulk_create(batch.values(), ignore_conflicts=True))
            jobs.enqueue(Kind.IMPORT, collection.pk)
    return added


def fetch(link: Link) -> None:
    row = Link.objects.filter(pk=link.pk)
    try:
        _store(link, get(link.collection, link.url, successful))
    except RanOutError as error:
        if link.postponed < MOST_POSTPONEMENTS:
            due_at = timezone.now() + FIRST_POSTPONEMENT * 2**link.postponed
            row.update(due_at=due_at, postponed=link.postponed + 1)
        else:
            fail(link, str(error))
    except OnlineError as error:
        fail(link, str(error))
    else:
        row.delete()


@transaction.atomic
def fail(link: Link, reason: str) -> None:
    storing.note_failure(link.collection, _title(link), reason, link.url, link.origin)
    link.delete()


def get(collection: Collection, url: str, parse: Callable[[httpx.Response], Parsed]) -> Parsed:
    """A private address is reached only where an administrator has vouched for that host and port."""
    vouched_for = {web_address(each.url).netloc for each in collection.harvests.filter(trusted=True)}
    trusted = web_address(url).netloc in vouched_for
    request = Request(url, trusted=trusted, max_bytes=limits.SUBMISSION_BYTES, seconds=SECONDS_PER_REQUEST)
    return Client(settings.PUBLIC_URL, SharedPace()).get(request, SECONDS_BETWEEN_REQUESTS, parse)


def _store(link: Link, response: httpx.Response) -> None:
    title = link.title
    if _is_html(response) and (paper := _paper_behind(response)):
        title, response = title or paper.title, get(link.collection, paper.url, successful)
        if _is_html(response):
            raise OnlineError("The link to the full text gave a web page. It may need a sign-in.")
    if not _is_html(response):
        name = files.plain_name(title or link.url)
        storing.add_file(link.collection, name, response.content, link.url, link.origin)
        return
    page = pages.page_from_html(pages.Link(link.url, title), response.content)
    if link.title:  # A harvested record, whose page seldom holds more than its abstract.
        page = replace(page, title=f"{page.title} (record page only)")
    storing.add_texts(link.collection, [storing.Ready(page.title, page.document, link.url, link.origin)])


def _paper_behind(response: httpx.Response) -> pages.Link | None:
    """Repositories and journals name a paper's file in the tags that Google Scholar reads."""
    tree = lxml.etree.HTML(response.content[: pages.MAX_HTML_BYTES])
    tags = {} if tree is None else {tag.get("name"): tag.get("content", "") for tag in tree.iter("meta")}
    if not (address := tags.get("citation_pdf_url", "").strip()):
        return None
    return pages.Link(str(web_address(address, base=response.url)), tags.get("citation_title", ""))


def _is_html(response: httpx.Response) -> bool:
    return bool(response.headers.get("Content-Type", "").lower().startswith(pages.HTML_TYPES))


def _title(link: Link) -> str:
    return files.plain_name(link.title or link.url)
