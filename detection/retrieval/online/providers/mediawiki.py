"""Any MediaWiki, through its Action API."""

from collections.abc import Sequence

import httpx
from msgspec import Struct

from detection.retrieval.online.client import decoded, retry_after
from detection.retrieval.online.errors import BusyError, OnlineError
from detection.retrieval.online.fetcher import Request
from detection.retrieval.online.pages import Link, Page, page_from_html
from detection.retrieval.online.providers.base import RESULTS, Provider

PASSING_ERRORS = frozenset({"maxlag", "ratelimited", "cirrussearch-too-busy-error"})


class _Error(Struct):
    code: str


class _Article(Struct):
    title: str
    fullurl: str
    index: int = 0  # Its rank: a generator lists pages in no particular order.


class _Articles(Struct):
    pages: list[_Article] = []


class _Rendered(Struct):
    text: str


class _Answer(Struct):
    error: _Error | None = None
    batchcomplete: bool = False
    query: _Articles | None = None  # Absent if nothing matches.
    parse: _Rendered | None = None


class MediaWiki(Provider):
    title = "MediaWiki"
    sends = (
        "Queries of up to 6 keywords and the contact address go to the wiki, Wikipedia unless you name "
        "another. The articles that it finds are read from the same wiki."
    )
    needs = ("address", "contact")
    default_address = "https://en.wikipedia.org/w/api.php"
    query_lengths = (6, 3)

    def search(self, words: Sequence[str]) -> list[Link]:
        answer = self._ask(
            action="query",
            generator="search",
            gsrsearch=" ".join(words),
            gsrwhat="text",  # Without a search extension, the default looks at titles only.
            gsrlimit=str(RESULTS),
            prop="info",
            inprop="url",
        )
        articles = sorted(answer.query.pages if answer.query else [], key=lambda article: article.index)
        return [Link(article.fullurl, article.title) for article in articles]

    def read(self, link: Link) -> Page:
        answer = self._ask(action="parse", page=link.title, prop="text", redirects="1", disabletoc="1")
        body = answer.parse.text if answer.parse else ""
        return page_from_html(link, f"<html><body><article>{body}</article></body></html>".encode())

    def _ask(self, **parameters: str) -> _Answer:
        common = {"format": "json", "formatversion": "2", "maxlag": "5"}
        request = Request(str(httpx.URL(self.address, params=parameters | common)), trusted=True)
        return self.client.get(request, self.interval, _answer)


def _answer(response: httpx.Response) -> _Answer:
    answer = decoded(response, _Answer)
    if answer.error and answer.error.code in PASSING_ERRORS:
        raise BusyError(f"The wiki is busy ({answer.error.code}).", retry_after(response))
    if answer.error:
        raise OnlineError(f"The wiki refused the request ({answer.error.code}).")
    if not (answer.batchcomplete or answer.query or answer.parse):
        raise OnlineError("The address is not that of a wiki's api.php.")
    return answer
