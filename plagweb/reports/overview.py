"""A class as a table, a distribution and a spreadsheet."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from django.utils import timezone

from plagweb.checks.snapshot import Summary
from plagweb.courses.models import Assignment, Review, State, Student, Submission

BINS = 10


@dataclass(frozen=True)
class Row:
    submission: Submission
    label: str
    figures: Summary | None

    @property
    def file_name(self) -> str:
        """Unless it is the label already, or could give away a name."""
        return "" if self.submission.blind or self.label == self.submission.title else self.submission.title

    @property
    def status(self) -> str:
        submission = self.submission
        if submission.withdrawn:
            return "Withdrawn"
        rescoring = submission.needs_rescoring and submission.state == State.DONE
        return "Rescoring" if rescoring else State(submission.state).label

    @property
    def counts(self) -> bool:
        return not (self.submission.withdrawn or self.submission.superseded)

    def figure(self, name: str) -> float:
        value = getattr(self.figures, name, None)
        return -1 if value is None else value


SORTS: dict[str, Callable[[Row], Any]] = {
    "name": lambda row: row.label.casefold(),
    "time": lambda row: row.submission.handed_in_at,
    "status": lambda row: row.status,
    "similarity": lambda row: row.figure("similarity"),
    "classmates": lambda row: row.figure("classmates"),
    "longest": lambda row: row.figure("longest"),
    "review": lambda row: Review.values.index(row.submission.review),
}
FILTERS: dict[str, tuple[str, Callable[[Row], bool]]] = {
    "": ("Latest versions", lambda row: row.counts),
    "matches": ("With matches", lambda row: row.counts and row.figure("similarity") > 0),
    "shared": ("Sharing text with classmates", lambda row: row.counts and row.figure("classmates") > 0),
    "flagged": ("With flags", lambda row: row.counts and row.figure("flags") > 0),
    "unreviewed": ("Not reviewed", lambda row: row.counts and row.submission.review == Review.NONE),
    "failed": ("Not checked", lambda row: row.counts and row.submission.state == State.FAILED),
    "all": ("All, with earlier drafts and withdrawn", lambda row: True),
}


def rows_of(assignment: Assignment) -> list[Row]:
    names = defaultdict(list)  # Prefetching the authors is slow in a large class.
    for pk, name in Student.objects.filter(submissions__assignment=assignment).values_list(
        "submissions", "name"
    ):
        names[pk].append(name)
    return [
        Row(each, each.label_given(names[each.pk]), _figures(each)) for each in assignment.submissions.light()
    ]


def _figures(submission: Submission) -> Summary | None:
    current = submission.summary and not submission.needs_rescoring
    return msgspec.convert(submission.summary, Summary) if current else None


def selected(rows: Sequence[Row], show: str, query: str, sort: str) -> list[Row]:
    _, wanted = FILTERS.get(show, FILTERS[""])
    found = [r for r in rows if wanted(r) and query.casefold() in f"{r.label} {r.file_name}".casefold()]
    found.sort(key=SORTS["name"])
    return sorted(found, key=SORTS.get(sort.lstrip("-"), SORTS["name"]), reverse=sort.startswith("-"))


def distribution(rows: Sequence[Row], figure: str) -> list[dict[str, Any]]:
    """Bars for "none" and for each tenth, at most 60 high."""
    shares = [share for row in rows if row.counts and (share := row.figure(figure)) >= 0]
    counts = Counter(min(BINS, int(share * BINS) + 1) if share else 0 for share in shares)
    bars = []
    for position in range(BINS + 1 if shares else 0):
        height = counts[position] and max(2, round(60 * counts[position] / max(counts.values())))
        name = f"{(position - 1) * 10} to {position * 10}%" if position else "0%"
        bar = {"x": position * 30, "y": 76 - height, "height": height, "count": counts[position]}
        bars.append(
            {**bar, "name": name, "tick": f"<{position * 10}" if 0 < position < BINS else position * 10}
        )
    return bars


def spreadsheet(rows: Sequence[Row]) -> str:
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL)
    writer.writerow(_COLUMNS)
    writer.writerows([_inert(value(row)) for value in _COLUMNS.values()] for row in rows)
    return "\ufeff" + file.getvalue()  # Without the mark, Excel reads UTF-8 as the local code page.


def _inert(value: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    runs = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if runs else value


def _percent(row: Row, figure: str) -> float | None:
    return round(100 * row.figure(figure), 1) if row.figure(figure) >= 0 else None


_COLUMNS: dict[str, Callable[[Row], object]] = {
    "Submission": lambda row: row.label,
    "File": lambda row: row.file_name,
    "Handed in": lambda row: f"{timezone.localtime(row.submission.handed_in_at):%Y-%m-%d %H:%M}",
    "Status": lambda row: "Earlier draft" if row.submission.superseded else row.status,
    "Reason": lambda row: row.submission.error,
    "Words": lambda row: row.submission.words or None,
    "Similarity %": lambda row: _percent(row, "similarity"),
    "Shared with classmates %": lambda row: _percent(row, "classmates"),
    "Own earlier work %": lambda row: _percent(row, "reuse"),
    "Longest uncredited passage, words": lambda row: row.figures and row.figures.longest,
    "Flags": lambda row: row.figures and row.figures.flags,
    "Complete": lambda row: row.figures and ("yes" if row.figures.complete else "no"),
    "Review": lambda row: Review(row.submission.review).label,
}
