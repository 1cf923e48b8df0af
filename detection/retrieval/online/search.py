"""One provider's search for one submission, within its budget."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from detection.reading.plain import storable
from detection.retrieval.online.errors import OnlineError, RanOutError
from detection.retrieval.online.fetcher import web_address
from detection.retrieval.online.network import Deadline
from detection.retrieval.online.outgoing import Outgoing
from detection.retrieval.online.pages import Link, Page, PageCache
from detection.retrieval.online.providers import Provider
from detection.retrieval.segments import Query

State = Literal["searched", "failed", "ran out"]


@dataclass(frozen=True)
class Budget:
    queries: int = 40
    pages: int = 40  # Pages from the cache are free, so a retry gets further than the run before it.
    seconds: float = 300.0


@dataclass(frozen=True)
class Unread:
    url: str
    reason: str


@dataclass(frozen=True)
class Outcome:
    """Whatever the state, it holds all that was found up to then."""

    state: State
    reason: str = ""
    queries: tuple[Query, ...] = ()  # As sent, with the addresses that came back as their sources.
    pages: tuple[Page, ...] = ()
    unread: tuple[Unread, ...] = ()
    withheld: int = 0  # Cited addresses that were not fetched, since they hold a name or an id.


def search_online(provider: Provider, outgoing: Outgoing, cache: PageCache, budget: Budget) -> Outcome:
    search = _Search(provider, cache, budget)
    try:
        search.run(provider.queries(outgoing, budget.queries))
    except RanOutError as error:
        return search.outcome("ran out", str(error))
    except OnlineError as error:
        return search.outcome("failed", str(error))
    return search.outcome("searched")


class _Search:
    def __init__(self, provider: Provider, cache: PageCache, budget: Budget) -> None:
        self._provider = provider
        self._cache = cache
        self._deadline = Deadline(budget.seconds)
        self._lengths = provider.query_lengths[: budget.queries]
        self._downloads_left = budget.pages
        self._sent: list[Query] = []
        self._pages: dict[str, Page] = {}
        self._unread: dict[str, OnlineError] = {}
        self._withheld = 0

    def run(self, queries: Sequence[Query]) -> None:
        """Each query's best result is read at once; the others share what is left of the budget."""
        others: list[tuple[int, Link]] = []
        for query in queries:
            if not query.words:
                self._withheld += 1
            elif links := self._ask(query):
                self._read(links[0])
                others += enumerate(links[1:])
        for _, link in sorted(others, key=lambda ranked: ranked[0]):
            if self._downloads_left and self._deadline.left():
                self._read(link)
        self._raise_for_unread()

    def outcome(self, state: State, reason: str = "") -> Outcome:
        unread = tuple(Unread(storable(url), storable(str(why))) for url, why in self._unread.items())
        return Outcome(
            state, storable(reason), tuple(self._sent), tuple(self._pages.values()), unread, self._withheld
        )

    def _raise_for_unread(self) -> None:
        reason = f"{len(self._unread)} of {len(self._unread) + len(self._pages)} pages could not be read."
        if any(isinstance(error, RanOutError) for error in self._unread.values()):
            raise RanOutError(reason)
        if self._unread and (self._provider.every_page_counts or not self._pages):
            raise OnlineError(reason)

    def _ask(self, query: Query) -> list[Link]:
        for words in dict.fromkeys(query.words[:length] for length in self._lengths):
            if not self._deadline.left():
                raise RanOutError("The time for this submission ran out.")
            links = self._provider.search(words)
            self._sent.append(replace(query, words=words, sources=tuple(link.url for link in links)))
            if links:
                return links
        return []

    def _read(self, link: Link) -> None:
        if link.url in self._pages or link.url in self._unread:
            return
        page = self._cache.get(link.url) or self._download(link)
        if page:
            self._pages[link.url] = page

    def _download(self, link: Link) -> Page | None:
        if not self._downloads_left:
            raise RanOutError("The submission leads to more pages than its budget allows.")
        self._downloads_left -= 1
        try:
            web_address(link.url)  # Reports link to it, even if the page is read some other way.
            page = self._provider.read(link)
        except OnlineError as error:
            self._unread[link.url] = error
            return None
        self._cache.put(page)
        return page
