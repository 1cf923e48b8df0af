"""Coordinates for the small drawings of a report. Each is on a scale of 0 to 1000."""

from dataclasses import dataclass

from detection.spans import Span
from plagweb.reports.markup import Mark
from plagweb.reports.page import Page

SCALE = 1000


@dataclass(frozen=True)
class Bar:
    start: float
    length: float
    anchor: str
    classes: str = ""
    height: int = 0

    @property
    def top(self) -> int:
        return 100 - self.height


def minimap(page: Page) -> list[Bar]:
    return [Bar(*_placed(row.passage, page), f"p{row.number}", row.source.colour) for row in page.passages]


def style_plot(page: Page) -> tuple[list[Bar], tuple[Mark, ...]]:
    """A bar for each stretch of the text, and the anchors in the text that the bars lead to."""
    style = page.snapshot.found.style
    if not (style and page.staff):
        return [], ()
    bars, anchors = [], []
    for number, point in enumerate(style.curve):
        marked = any(2 * passage.overlap(point) > point.length for passage in style.passages)
        height = max(2, round(100 * point.value))
        bars.append(Bar(*_placed(point, page), f"at{number}", "marked" if marked else "", height))
        anchors.append(Mark(point.start, point.end, "", anchor=f"at{number}"))
    return bars, tuple(anchors)


def _placed(span: Span, page: Page) -> tuple[float, float]:
    scale = SCALE / len(page.document.text)
    return round(span.start * scale, 1), round(max(3, span.length * scale), 1)
