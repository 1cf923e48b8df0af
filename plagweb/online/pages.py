"""Fetched pages are sources without a collection. A row never changes: a new fetch is a new row."""

from datetime import timedelta
from hashlib import sha256

from django.db.models import QuerySet
from django.utils import timezone

from detection.reading.limits import count_words
from detection.retrieval.online import Page
from plagweb.library.models import Source

FRESH_FOR = timedelta(days=30)
# A running search may still make evidence of a page that has just gone stale.
GRACE = timedelta(days=1)


class StoredPages:
    """The page cache of one search. It remembers which row stands behind each page that it handled."""

    def __init__(self) -> None:
        self.sources: dict[str, Source] = {}

    def get(self, url: str) -> Page | None:
        fresh = _fetched().filter(fingerprint=_fingerprint(url), created_at__gt=timezone.now() - FRESH_FOR)
        if not (source := fresh.order_by("created_at").first()):
            return None
        self.sources[url] = source
        return Page(url, source.title, source.document, source.created_at)

    def put(self, page: Page) -> None:
        source = Source(url=page.url, title=page.title, created_at=page.fetched)
        source.fingerprint = _fingerprint(page.url)
        source.document = page.document
        source.words = count_words(source.text)
        source.save()
        self.sources[page.url] = source


def forget_unused_pages() -> None:
    """Delete the stale pages that are evidence in no report."""
    _fetched().filter(online_searches=None, created_at__lt=timezone.now() - FRESH_FOR - GRACE).only(
        "pk"
    ).delete()


def _fetched() -> QuerySet[Source]:
    return Source.objects.filter(collection=None)


def _fingerprint(url: str) -> str:
    """Of the address, so that the look-up uses the index on collection and fingerprint."""
    return sha256(url.encode()).hexdigest()
