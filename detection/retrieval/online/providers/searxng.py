"""The web, through a SearXNG instance."""

from collections.abc import Sequence

import httpx
from msgspec import Struct

from detection.retrieval.online.client import decoded
from detection.retrieval.online.errors import OnlineError
from detection.retrieval.online.fetcher import Request
from detection.retrieval.online.pages import Link
from detection.retrieval.online.providers.base import RESULTS, Provider


class _Result(Struct):
    url: str | None = None
    title: str | None = None


class _Answer(Struct):
    results: list[_Result]
    unresponsive_engines: list[tuple[str, str]] = []


class Searxng(Provider):
    title = "SearXNG"
    sends = (
        "Queries of up to 10 keywords go to your SearXNG instance, which passes them on to the search "
        "engines that it uses. The pages found are fetched from their sites, which see the contact address."
    )
    needs = ("address", "contact")
    interval = 2.0  # The engines behind it block an instance that asks in bursts.

    def search(self, words: Sequence[str]) -> list[Link]:
        endpoint = self.address.removesuffix("/search") + "/search"
        url = httpx.URL(endpoint, params={"q": " ".join(words), "format": "json"})
        return self.client.get(Request(str(url), trusted=True), self.interval, _links)


def _links(response: httpx.Response) -> list[Link]:
    if response.status_code == httpx.codes.FORBIDDEN:
        raise OnlineError("SearXNG refuses JSON. Add json to search.formats in its settings.yml.")
    answer = decoded(response, _Answer)
    # When its engines fail, SearXNG still answers 200, with no results.
    if answer.unresponsive_engines and not answer.results:
        engines = ", ".join(f"{name} ({reason})" for name, reason in answer.unresponsive_engines)
        raise OnlineError(f"SearXNG's engines did not answer: {engines}.")
    return [Link(result.url, result.title or "") for result in answer.results if result.url][:RESULTS]
