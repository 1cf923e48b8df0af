"""Takes running headers, page numbers and footnotes out of the way of the text."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import groupby, pairwise, takewhile

from detection.reading.formats.lines import Line, usual_size
from detection.reading.formats.paragraphs import note_mark, unmarked

EDGE_ROWS = 2
_NUMBER = re.compile(r"\d{1,4}")
_PAGE_NUMBER = re.compile(r"\W*(?:page )?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?\W*", re.IGNORECASE)
_MARK = re.compile("[⁰¹²³⁴-⁹]+")
_NOTE = re.compile(r"([⁰¹²³⁴-⁹]+|[0-9]{1,3}(?![0-9]))\.? *")


def without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    edges = [[*_edge(lines, 1), *_less_footnotes(_edge(lines, -1))] for lines in pages]
    counts = Counter(key for lines in edges for key in {key for line in lines for key in _keys(line)})
    repeats = 2 if len(pages) <= 6 else 3
    running = {
        id(line) for lines in edges for line in lines if any(counts[key] >= repeats for key in _keys(line))
    }
    # A short chapter's header repeats too seldom, but stands where the others do.
    places = Counter(round(line.y) for lines in edges for line in lines if id(line) in running)
    usual = {y for y, count in places.items() if count >= max(3, len(pages) / 2)}
    running |= {id(line) for lines in edges for line in lines if round(line.y) in usual}
    if len(pages) == 2:  # What both pages open with may as well be the title, so it stays once.
        running -= {id(line) for line in _edge(pages[0], 1)}
    if len(pages) > 1:
        outermost = (pick(lines, key=lambda line: line.y) for lines in edges if lines for pick in (min, max))
        running |= {id(line) for line in outermost if _PAGE_NUMBER.fullmatch(line.text)}
    kept = [[line for line in lines if id(line) not in running] for lines in pages]
    return kept if any(kept) else pages


def _edge(lines: list[Line], inwards: int) -> list[Line]:
    """The outer rows at the top or the foot of a page, if they stand apart from the text."""
    ordered = sorted(lines, key=lambda line: inwards * line.y)
    rows = [list(row) for _, row in groupby(ordered[:40], lambda line: round(line.y))][: EDGE_ROWS + 3]
    steps = [abs(inner[0].y - outer[0].y) for outer, inner in pairwise(rows)]
    if len(rows) <= EDGE_ROWS:
        return ordered
    apart = [
        n + 1 for n, step in enumerate(steps[:EDGE_ROWS]) if step > min(1.2 * min(steps), 3 * rows[n][0].size)
    ]
    short = len(rows[0][0].text) < 0.6 * max(len(line.text) for line in lines)
    return [line for row in rows[: max(apart, default=int(short))] for line in row]


def _less_footnotes(lines: list[Line]) -> list[Line]:
    """A number with text close behind it is no page number."""
    numbers = [line for line in lines if line.text.isdigit()]
    marks = [n for n in numbers if any(n.shares_row(o) and 0 < o.left - n.right < 2 * o.size for o in lines)]
    return [line for line in lines if not any(line.shares_row(mark) for mark in marks)]


def _keys(line: Line) -> Iterator[Hashable]:
    """A running line repeats at one height, unchanged but for a number that keeps step with the pages."""
    text = unmarked(line.text)
    if _MARK.match(text):
        return
    height = round(line.y / 12)
    for near in (height, height + 1):
        yield near, text
        for number in _NUMBER.finditer(text):
            yield near, text[: number.start()], text[number.end() :], int(number[0]) - line.page


def split_footnotes(pages: list[list[Line]]) -> tuple[list[Line], list[list[Line]]]:
    """The lines of the body, and those of each footnote."""
    body: list[Line] = []
    notes: list[list[Line]] = []
    for lines in pages:
        sizes = {
            mark: line.size for line in lines[::-1] for mark in _MARK.findall(line.text.lstrip("⁰¹²³⁴⁵⁶⁷⁸⁹"))
        }
        taken = set()
        for column in sorted({line.column for line in lines}):
            for line in _foot([line for line in lines if line.column == column], sizes, notes):
                taken.add(id(line))
        body += [line for line in lines if id(line) not in taken]
    return body, notes


def _foot(lines: list[Line], sizes: dict[str, float], notes: list[list[Line]]) -> Iterator[Line]:
    """Moves a column's footnotes to `notes`. They are the small lines at its foot, from a known mark on."""
    lines = sorted(lines, key=lambda line: line.y)
    text_size = max(sizes.values(), default=usual_size(lines))
    small = list(takewhile(lambda line: line.size < 0.96 * text_size, reversed(lines)))[::-1]
    last = notes[-1][-1] if notes else None
    unfinished = last and last.page >= lines[0].page - 1 and not last.text.endswith((".", ")", "”", "?"))
    is_open = bool(
        unfinished and small and last and abs(small[0].size - last.size) < 0.2 and len(small) < len(lines)
    )
    for line in small:
        start = _NOTE.match(line.text)
        if start and (mark := note_mark(start[1])) in sizes:
            line.text = f"{mark} {line.text[start.end() :]}"
            notes.append([])
            is_open = True
        if is_open:
            notes[-1].append(line)
            yield line
