"""What the report says about each authorship segment."""

from dataclasses import dataclass

from detection.spans import Span


@dataclass(frozen=True)
class Query(Span):
    """Keywords taken from one stretch of a segment, most telling first."""

    words: tuple[str, ...]
    sources: tuple[str, ...] = ()  # The best few that a search for these words gave.
    suspect: bool = False  # The style analysis marked this stretch, so it is searched first.


@dataclass(frozen=True)
class Found:
    source: str
    score: float


@dataclass(frozen=True)
class Segment(Span):
    """A stretch that reads as one author's."""

    queries: tuple[Query, ...] = ()
    found: tuple[Found, ...] = ()  # Its queries' results, merged, best first.
    suspect: bool = False  # The style analysis marked part of it.
