"""A printed line, from a PDF's text layer or from OCR."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Face = Literal["", "bold", "mono"]


@dataclass(slots=True)
class Line:
    """Lengths are in points. `left` grows in the reading direction, and `y` down the page."""

    text: str
    left: float
    right: float
    y: float  # Of the baseline.
    size: float
    face: Face = ""
    gaps: int = 0  # Wide ones, as between the cells of a table.
    page: int = 0
    column: int = 0

    def shares_row(self, other: "Line") -> bool:
        return abs(self.y - other.y) < 0.6 * max(self.size, other.size)


def usual_size(lines: Iterable[Line]) -> float:
    letters: Counter[float] = Counter()
    for line in lines:
        letters[round(line.size, 1)] += len(line.text)
    return max(letters, key=letters.__getitem__, default=12)
