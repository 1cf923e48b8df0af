"""Stretches of a text, as half-open pairs of code-point offsets."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    def overlap(self, other: "Span") -> int:
        return max(0, min(self.end, other.end) - max(self.start, other.start))

    def of(self, text: str) -> str:
        return text[self.start : self.end]


def merged(spans: Iterable[Span], gap: int = 0) -> list[Span]:
    """The union of the spans, in order, bridging gaps of at most `gap` characters."""
    union: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if union and span.start <= union[-1].end + gap:
            union[-1] = Span(union[-1].start, max(union[-1].end, span.end))
        else:
            union.append(Span(span.start, span.end))
    return union


def without(span: Span, holes: Iterable[Span]) -> list[Span]:
    """What remains of the span once the holes are cut out."""
    pieces, position = [], span.start
    for hole in merged(hole for hole in holes if hole.overlap(span)):
        pieces.append(Span(position, hole.start))
        position = hole.end
    pieces.append(Span(position, span.end))
    return [piece for piece in pieces if piece.length > 0]
