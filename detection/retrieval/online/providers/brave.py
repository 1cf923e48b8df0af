"""The web, through the Brave Search API."""

import re
from collections.abc import Sequence
from typing import Literal

import httpx
from msgspec import Struct

from detection.retrieval.online.client import decoded, retry_after
from detection.retrieval.online.errors import BusyError, OnlineError
from detection.retrieval.online.fetcher import Request
from detection.retrieval.online.pages import Link
from detection.retrieval.online.providers.base import RESULTS, Provider


class _Result(Struct):
    url: str
    title: str = ""


class _Web(Struct):
    results: list[_Result]


class _Answer(Struct):
    type: Literal["search"]
    web: _Web | None = None  # Absent if nothing matches.


class Brave(Provider):
    title = "Brave Search"
    sends = (
        "Queries of up to 10 keywords, the key and the contact address go to Brave, which may charge for "
        "each. The pages found are fetched from their sites, which see the contact address."
    )
    needs = ("key", "contact")
    default_address = "https://api.search.brave.com"
    interval = 1.1  # The smallest plan allows one request a second.

    def search(self, words: Sequence[str]) -> list[Link]:
        parameters = {"q": " ".join(words), "count": RESULTS, "result_filter": "web", "spellcheck": "false"}
        url = httpx.URL(f"{self.address}/res/v1/web/search", params=parameters)
        headers = {
            "X-Subscription-Token": self.key,
            "Accept": "application/json",
            "Cache-Control": "no-cache",
        }
        return self.client.get(Request(str(url), headers, trusted=True), self.interval, _links)


def _links(response: httpx.Response) -> list[Link]:
    if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        raise BusyError("The plan's limit at Brave is reached.", retry_after(response) or _reset(response))
    if response.is_client_error and b"SUBSCRIPTION_TOKEN_INVALID" in response.content:
        raise OnlineError("Brave does not accept the key.")
    web = decoded(response, _Answer).web
    return [Link(result.url, result.title) for result in web.results] if web else []


def _reset(response: httpx.Response) -> float | None:
    """Each header lists a figure for every window, the second and the month. A limit of 0 is no limit."""
    limits, remaining, resets = (
        map(int, re.findall(r"\d{1,12}", response.headers.get(f"X-RateLimit-{name}", "")))
        for name in ("Limit", "Remaining", "Reset")
    )
    windows = zip(limits, remaining, resets, strict=False)
    return max((reset for limit, left, reset in windows if limit and not left), default=None)
