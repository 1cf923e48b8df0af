"""Two classmates' papers side by side, with all that they share, whoever else shares it too."""

from dataclasses import dataclass, replace

from detection.text import Text
from plagweb.checks import revisions
from plagweb.checks.snapshot import Yield
from plagweb.courses.models import Submission
from plagweb.reports import markup
from plagweb.reports.blinding import blinded_document
from plagweb.reports.markup import Mark, Paragraph
from plagweb.reports.page import Card, Page


@dataclass(frozen=True)
class Side:
    submission: Submission
    paragraphs: list[Paragraph]
    share: float


def sides(left: Submission, right: Submission) -> tuple[Side, Side, int]:
    """Both papers, and the number of passages."""
    page, mirrored = _against(left, right), _against(right, left)
    rows = [replace(row, source=replace(row.source, number=row.number)) for row in page.passages]
    own: list[Mark] = []
    theirs: list[Mark] = []
    for row in rows:
        for marks, in_source, side in ((own, False, "left"), (theirs, True, "right")):
            whole, *words = row.marks(in_source=in_source)
            label, anchor = f"Shared passage {row.number}, {row.kind}", f"{side}{row.number}"
            marks += [replace(whole, anchor=anchor, badge=str(row.number), label=label, target=f"#{anchor}")]
            marks += words
    return (
        Side(left, markup.annotate(page.document, own), page.figures["classmates"]),
        Side(right, markup.annotate(mirrored.document, theirs), mirrored.figures["classmates"]),
        len(rows),
    )


def _against(submission: Submission, other: Submission) -> Page:
    stored = submission.yields.filter(stage=revisions.CLASS_STAGE).first()
    found = stored.content if stored else Yield()
    found = replace(found, matches=tuple(match for match in found.matches if match.source == other.key))
    snapshot = revisions.scored(submission, Text(submission.document), found)
    card = Card(other.label, load=lambda: other.document)
    return Page(submission.label, blinded_document(submission), snapshot, {other.key: card})
