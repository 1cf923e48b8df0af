"""Fetched pages, reduced to their main text."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol

import httpx

from detection.reading import Document, UnreadableError, read
from detection.reading.plain import decoded, storable
from detection.retrieval.online.client import successful
from detection.retrieval.online.errors import OnlineError

MAX_WORDS = 200_000
MAX_HTML_BYTES = 5_000_000  # Unlike a PDF, HTML is parsed inside the worker.
MAX_TITLE_LENGTH = 300
HTML_TYPES = ("text/html", "application/xhtml+xml")
# Footnote marks would split a copied sentence.
CLUTTER = ["//sup[contains(@class, 'reference')]", "//*[contains(@class, 'mw-editsection')]"]


@dataclass(frozen=True)
class Link:
    url: str
    title: str = ""
    text: str = ""  # Set if the search result already holds all there is to read.


@dataclass(frozen=True)
class Page:
    url: str
    title: str
    document: Document
    fetched: datetime


class PageCache(Protocol):
    def get(self, url: str) -> Page | None:
        """The page, if it was fetched lately."""

    def put(self, page: Page) -> None: ...


def page_from_response(link: Link, response: httpx.Response) -> Page:
    media_type = successful(response).headers.get("Content-Type", "").lower()
    if media_type.startswith(HTML_TYPES):
        return page_from_html(link, response.content)
    return _page(link, _document(response.content))


def page_from_html(link: Link, html: bytes) -> Page:
    import trafilatura

    try:
        tree = trafilatura.load_html(decoded(html[:MAX_HTML_BYTES]))
    except UnreadableError as error:
        raise OnlineError(str(error)) from error
    if tree is None:
        raise OnlineError("The page is not HTML.")
    title = link.title or tree.findtext(".//title") or ""
    text = trafilatura.extract(tree, favor_recall=True, include_comments=False, prune_xpath=CLUTTER)
    return page_from_text(Link(link.url, title), text or "")


def page_from_text(link: Link, text: str) -> Page:
    if not text.strip():
        raise OnlineError("The page holds no text.")
    # Each line is a block of its own: a heading must not run into the sentence below it.
    return _page(link, Document(storable("\n\n".join(filter(None, text.splitlines())))))


def _document(data: bytes) -> Document:
    try:
        return read(data, "page", MAX_WORDS)
    except UnreadableError as error:
        raise OnlineError(str(error)) from error


def _page(link: Link, document: Document) -> Page:
    title = " ".join(storable(link.title).split()) or link.url
    return Page(link.url, title[:MAX_TITLE_LENGTH], document, datetime.now(UTC))
