"""The web addresses that the essay itself gives."""

from collections.abc import Sequence

from detection.retrieval.online.outgoing import Outgoing
from detection.retrieval.online.pages import Link
from detection.retrieval.online.providers.base import Provider
from detection.retrieval.segments import Query

TEST_PAGE = "https://example.org/"


class CitedPages(Provider):
    title = "Cited web pages"
    sends = (
        "No keywords are sent. Each web address or DOI that an essay cites is fetched, unless it holds a "
        "name from the roster. Those sites see the contact address."
    )
    needs = ("contact",)
    every_page_counts = True

    def queries(self, outgoing: Outgoing, budget: int) -> Sequence[Query]:
        return outgoing.cited_addresses()

    def search(self, words: Sequence[str]) -> list[Link]:
        return [Link(address) for address in words]

    def try_out(self) -> str:
        return f"Read “{self.read(Link(TEST_PAGE)).title}” from {TEST_PAGE}"
