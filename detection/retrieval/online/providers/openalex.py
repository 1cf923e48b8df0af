"""Scholarly works in OpenAlex: their abstracts and open-access PDFs."""

from collections.abc import Sequence

import httpx
from msgspec import Struct

from detection.retrieval.online.client import decoded, retry_after
from detection.retrieval.online.errors import BusyError, OnlineError
from detection.retrieval.online.fetcher import Request
from detection.retrieval.online.pages import Link
from detection.retrieval.online.providers.base import RESULTS, Provider


class _Location(Struct):
    pdf_url: str | None = None


class _Work(Struct):
    id: str
    display_name: str | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None
    best_oa_location: _Location | None = None


class _Works(Struct):
    results: list[_Work]


class OpenAlex(Provider):
    title = "OpenAlex"
    sends = (
        "Queries of up to 8 keywords, the key and the contact address go to OpenAlex. Open-access PDFs "
        "are then fetched from their publishers, who see the contact address."
    )
    needs = ("key", "contact")
    default_address = "https://api.openalex.org"
    interval = 0.2
    query_lengths = (8, 4)

    def search(self, words: Sequence[str]) -> list[Link]:
        parameters = {
            "search": " ".join(words),
            "per_page": str(RESULTS),
            "select": ",".join(_Work.__struct_fields__),
            "api_key": self.key,
        }
        request = Request(str(httpx.URL(f"{self.address}/works", params=parameters)), trusted=True)
        return [link for work in self.client.get(request, self.interval, _works) for link in _links(work)]


def _works(response: httpx.Response) -> list[_Work]:
    # OpenAlex documents 403 as "slow down" and 429 as the end of the day's allowance.
    if response.status_code == httpx.codes.FORBIDDEN:
        raise BusyError("OpenAlex refuses further requests; check the key.", retry_after(response))
    if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        raise BusyError("The day's allowance at OpenAlex is used up.", retry_after(response))
    if response.status_code == httpx.codes.UNAUTHORIZED:
        raise OnlineError("OpenAlex does not accept the key.")
    return decoded(response, _Works).results


def _links(work: _Work) -> list[Link]:
    title, links = work.display_name or "", []
    if work.best_oa_location and work.best_oa_location.pdf_url:
        links.append(Link(work.best_oa_location.pdf_url, title))
    if index := work.abstract_inverted_index:
        placed = sorted((place, word) for word, places in index.items() for place in places)
        links.append(Link(work.id, f"{title} (abstract)", " ".join(word for _, word in placed)))
    return links
