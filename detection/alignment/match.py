"""What external detection yields."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from detection.spans import Span

Kind = Literal["verbatim", "lightly edited", "paraphrase"]


class WordPair(NamedTuple):
    """A word, or an unbroken run of words, and its counterpart in the source."""

    start: int
    end: int
    source_start: int
    source_end: int
    swapped: bool  # Another word stands in for the source's, as opposed to the same word.


@dataclass(frozen=True)
class Match(Span):
    """A passage of a text and the passage of one source that it corresponds to."""

    source: str
    source_start: int
    source_end: int
    kind: Kind
    confidence: float
    pairs: tuple[WordPair, ...] = ()
    quoted_in_source: tuple[Span, ...] = ()  # Parts of the passage that the source quotes from elsewhere.

    def mirrored(self, source: str) -> "Match":
        """The same match as the source sees it, with this text, named `source`, as the other side."""
        pairs = tuple(sorted(WordPair(*pair[2:4], *pair[:2], pair.swapped) for pair in self.pairs))
        spans = self.source_start, self.source_end, source, self.start, self.end
        return Match(*spans, self.kind, self.confidence, pairs)
