"""The pace and the cache, which the web app keeps in its database."""

from detection.retrieval.online import Page


class NoWaiting:
    """Records holds, and lets every request through unless a hold outlasts the caller's patience."""

    def __init__(self) -> None:
        self.holds: list[float] = []

    def reserve(self, host: str, interval: float, patience: float) -> float:
        return max((hold for hold in self.holds if hold > patience), default=0.0)

    def hold(self, host: str, seconds: float) -> None:
        self.holds.append(seconds)


class MemoryCache(dict[str, Page]):
    def put(self, page: Page) -> None:
        self[page.url] = page
