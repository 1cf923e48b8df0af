"""What a report says in words. It describes, and leaves the verdict to a teacher."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from detection.attribution import Group
from plagweb.checks.snapshot import Searched
from plagweb.filters import counted, percent
from plagweb.reports.page import Page

ADVICE: dict[Group, tuple[str, str]] = {
    "neither quoted nor cited": (
        "These words or ideas are in another text, and nothing tells the reader so.",
        "Cite the source. Then put its exact words in quotation marks, or explain the idea in your own way.",
    ),
    "cited but not quoted": (
        "You name a source, but the wording follows it closely and has no quotation marks.",
        "Put the exact words in quotation marks, or close the source and write the point afresh.",
    ),
    "quoted but not cited": (
        "The words are marked as a quotation, but the reader is not told whose they are.",
        "Add a citation next to the quotation, and list the source in your references.",
    ),
    "quoted and cited": (
        "The words are marked as a quotation and their source is named.",
        "There is nothing to put right. Check only that your own argument still leads.",
    ),
}


class Line(NamedTuple):
    text: str
    complete: bool = True


@dataclass(frozen=True)
class ClassSize:
    compared: int
    pending: int = 0
    unreadable: int = 0


def described(page: Page, size: ClassSize | None) -> dict[str, object]:
    """The page and its wording, for a template. `size` is None for a file outside a class."""
    return {
        "page": page,
        "in_class": size is not None,
        "summary": " ".join(_summary(page)),
        "gap": _gap(page, size),
        "groups": list(Counter(row.passage.group for row in page.passages).items()),
        "advice": [] if page.staff else _advice(page),
        "statement": _statement(page, size),
    }


def _advice(page: Page) -> list[tuple[Group, int, str, str]]:
    """What each group means and how to put it right. Text shared in class may be the reader's own."""
    counts = Counter(row.passage.group for row in page.passages if row.source.figure == "sources")
    return [(group, counts[group], *advice) for group, advice in ADVICE.items() if counts[group]]


def _statement(page: Page, size: ClassSize | None) -> list[Line]:
    """What was read, what was searched and what was not."""
    found, document = page.snapshot.found, page.document
    pages = f" on {counted(len(document.page_starts), 'page')}" if document.page_starts else ""
    lines = [Line(f"Read {counted(page.words, 'word')}{pages}.")]
    lines += [Line(part, complete=False) for part in document.unread]
    lines += [_place(place, page.staff) for place in found.searched if place.origin != "classmate"]
    origins = {place.origin for place in found.searched}
    if size:
        lines += _classmates(page, size)
    if "collection" not in origins:
        lines.append(Line("No source collection was chosen, so none was searched.", complete=False))
    if "online" not in origins:
        lines.append(Line("The web was not searched.", complete=False))
    staff_only = set(found.style.skipped) if found.style and not page.staff else set()
    skipped = (each for each in found.skipped if each not in staff_only)
    lines += [Line(f"Skipped: {each.analysis}. {each.reason}", complete=False) for each in skipped]
    notes = [note for figure in page.figures for note in page.snapshot.scores[figure].notes]
    return lines + [Line(note) for note in dict.fromkeys([*notes, *(found.notes if page.staff else ())])]


def _gap(page: Page, size: ClassSize | None) -> str:
    """Why the figures may be too low, if they may."""
    searched = page.snapshot.found.searched
    if page.document.unread:
        return "Part of this file could not be read, so the figures cover only the rest."
    if not all(place.complete for place in searched):
        return "Some sources have not been searched, so the figures may be too low."
    if not any(place.covered != 0 for place in searched if place.origin != "classmate"):
        only = "Only classmates' papers were" if size and size.compared else "Nothing was"
        return f"{only} there to compare with: no other source has been added."
    return ""


def _summary(page: Page) -> Iterator[str]:
    sources = [row for row in page.sources if row.figure == "sources"]
    count = sum(row.source.figure == "sources" for row in page.passages)
    if sources:
        verb = "matches" if count == 1 else "match"
        share = percent(page.figures["sources"])
        yield f"{counted(count, 'passage')}, {share} of the text, {verb} {counted(len(sources), 'source')}."
        if page.snapshot.longest:
            longest = counted(page.snapshot.longest, "word")
            yield f"The longest that is neither quoted nor cited has {longest}."
    else:
        yield "No passage that counts matches the sources that were searched."
    if share_of_class := page.figures.get("classmates"):
        yield f"{percent(share_of_class)} is shared with classmates, which does not say who wrote it first."
    if reuse := page.figures["reuse"]:
        yield f"{percent(reuse)} repeats the author's own work from another course."


def _place(place: Searched, staff: bool) -> Line:
    name = place.name if place.public or staff else "A collection of the institution"
    noun = "paper" if place.origin == "earlier" else "source"
    if place.total is None:
        return Line(f"{name}: {place.problem or 'searched.'}", place.complete)
    if place.complete:
        return Line(
            f"{name}: {counted(place.total, noun)} searched." if place.total else f"{name}: none yet."
        )
    extent = f"{place.covered:,} of {counted(place.total, noun)} searched"
    return Line(f"{name}: {extent}. {place.problem} The report is refreshed when the rest are ready.", False)


def _classmates(page: Page, size: ClassSize) -> Iterator[Line]:
    if not page.with_classmates:
        yield Line("Overlap with classmates is shown only if your teacher releases it.", complete=False)
        return
    if not page.snapshot.compared:
        problems = (place.problem for place in page.snapshot.found.searched if place.origin == "classmate")
        yield Line(f"Classmates: not compared yet. {' '.join(problems)}".strip(), complete=False)
        return
    yield Line(f"Classmates: {counted(size.compared, 'paper')} compared.")
    if size.pending:
        yield Line(f"Classmates: {counted(size.pending, 'more paper')} still being checked.", complete=False)
    if size.unreadable and page.staff:
        yield Line(f"Classmates: {counted(size.unreadable, 'paper')} could not be read.", complete=False)
