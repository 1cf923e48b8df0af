"""What every provider shares."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar, Literal

from detection.retrieval.online.client import Client, Pace
from detection.retrieval.online.fetcher import Request
from detection.retrieval.online.outgoing import Outgoing
from detection.retrieval.online.pages import Link, Page, page_from_response, page_from_text
from detection.retrieval.planning import QUERY_WORDS
from detection.retrieval.segments import Query

RESULTS = 3  # Only the first page of results is asked for: a source that ranks lower is rarely the one.
SITE_INTERVAL = 1.0  # Seconds between two pages from one site.

Setting = Literal["address", "key", "contact"]


@dataclass(frozen=True)
class Access:
    """What an administrator entered."""

    address: str = ""
    key: str = field(default="", repr=False)
    contact: str = ""


class Provider(ABC):
    title: ClassVar[str]
    sends: ClassVar[str]  # Told to the administrator before the provider is turned on.
    needs: ClassVar[tuple[Setting, ...]]
    default_address: ClassVar[str] = ""
    interval: ClassVar[float] = 1.0  # Seconds between two requests, over all workers.
    # Words per query. A service that demands every word is asked again with fewer if it finds nothing.
    query_lengths: ClassVar[tuple[int, ...]] = (QUERY_WORDS,)
    # Among search results, a page behind a paywall is routine.
    every_page_counts: ClassVar[bool] = False

    def __init__(self, access: Access, pace: Pace) -> None:
        self.address = (access.address or self.default_address).rstrip("/")
        self.key = access.key
        self.client = Client(access.contact, pace)

    def queries(self, outgoing: Outgoing, budget: int) -> Sequence[Query]:
        return outgoing.keyword_queries(max(1, budget // len(self.query_lengths)))

    @abstractmethod
    def search(self, words: Sequence[str]) -> list[Link]:
        """The best few results. Raises OnlineError, so that a failure never passes for an empty result."""

    def read(self, link: Link) -> Page:
        if link.text:
            return page_from_text(link, link.text)
        return self.client.get(Request(link.url), SITE_INTERVAL, partial(page_from_response, link))

    def try_out(self) -> str:
        """Sends one fixed query, and says what came back."""
        return f"{self.title} answered a test query. Results: {len(self.search(['history']))}."
