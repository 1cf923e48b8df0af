"""One passage beside its source, showing no more of the source than the viewer may read."""

from dataclasses import dataclass

from detection.spans import Span
from plagweb.reports import markup
from plagweb.reports.markup import Paragraph
from plagweb.reports.page import Page, PassageRow

CONTEXT = 12_000  # Characters on either side, in a source that may be read in full.


@dataclass(frozen=True)
class Evidence:
    row: PassageRow
    essay: list[Paragraph]
    source: list[Paragraph] | None
    source_page: int | None


def evidence(page: Page, row: PassageRow, *, in_context: bool = False) -> Evidence:
    essay, card = markup.annotate(page.document, row.marks(), row.passage), row.source.card
    if card.load is None:
        return Evidence(row, essay, None, None)
    source = card.load()
    window = Span(row.passage.source_start, row.passage.source_end)
    marks = list(row.marks(in_source=True))
    if in_context and card.in_full:
        window = Span(max(0, window.start - CONTEXT), min(len(source.text), window.end + CONTEXT))
        siblings = (other for other in page.passages if other.source is row.source and other is not row)
        marks += [next(other.marks(in_source=True)) for other in siblings]
    return Evidence(
        row, essay, markup.annotate(source, marks, window), source.page_at(row.passage.source_start)
    )
