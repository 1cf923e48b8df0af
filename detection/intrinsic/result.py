"""What the style analysis finds."""

from dataclasses import dataclass

from detection.spans import Span
from detection.text import Skipped


@dataclass(frozen=True)
class StylePassage(Span):
    """A stretch written unlike the rest of its document: a reason to look, never evidence."""

    reason: str  # One plain sentence, measured on this passage.


@dataclass(frozen=True)
class Deviation(Span):
    """A point of the plot: how far this stretch is from the document's own style, from 0 to 1."""

    value: float


@dataclass(frozen=True)
class Style:
    passages: tuple[StylePassage, ...] = ()  # Disjoint and in order.
    curve: tuple[Deviation, ...] = ()  # Disjoint and in order, from the first sentence judged to the last.
    skipped: tuple[Skipped, ...] = ()  # With an empty curve, the text was not judged at all.
