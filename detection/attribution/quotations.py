"""Finds what a writer marks as somebody else's words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from detection.attribution.citations import ends_with_citation
from detection.attribution.page import Page
from detection.spans import Span, merged

# Marks further apart than this, in characters, are more likely two strays than a pair.
LONGEST = 4000
LONGEST_SINGLE = 1000

_DOUBLE = re.compile(r"""["“”„‟＂]|``|''|´´""")
_SINGLE = re.compile(r"['‘’‚‛`´]")
_ANGLED = re.compile("[«»‹›]")
_CORNERED = re.compile("「[^「」]+」|『[^『』]+』")
_ELISION = re.compile(r"(?:\d0s|tis|twas|em|til|cause|n)\b", re.IGNORECASE)
_POSSESSIVE = re.compile(r"(?<=s). [a-z]")
_LINE_START = re.compile(r"\n[ \t]*\Z")
_INDENT = re.compile(r"[ \t]*>|(?: {3}| *\t)[ \t]*|")


@dataclass(frozen=True)
class _Mark(Span):
    opens: bool
    closes: bool


def find_quotations(page: Page) -> list[Span]:
    """Quotations with their marks, in order. One inside another is part of the outer one."""
    text = page.text
    return merged(
        [
            *_paired(text, _double_marks(text), LONGEST),
            *_paired(text, _angled_marks(text), LONGEST),
            *_paired(text, _single_marks(text), LONGEST_SINGLE),
            *(Span(*found.span()) for found in _CORNERED.finditer(text) if len(found[0]) <= LONGEST),
            *page.blocks("quotation"),
            *_set_off(page),
        ]
    )


def _paired(text: str, marks: Iterator[_Mark], longest: int) -> Iterator[Span]:
    start = None
    for mark in marks:
        if start is not None and mark.end - start > longest:
            start = None
        if start is not None and mark.closes:
            yield Span(start, mark.end)
            # After "the students' view" the quotation may go on, if a closing mark comes next.
            if text[mark.start] not in "'’" or not _POSSESSIVE.match(text, mark.start):
                start = None
        elif mark.opens and (start is None or not _carries_on(text, start, mark)):
            start = mark.start


def _carries_on(text: str, start: int, mark: _Mark) -> bool:
    """A quotation of several paragraphs opens each of them anew, and closes only the last."""
    begins_line = _LINE_START.search(text, max(start, mark.start - 20), mark.start)
    earlier = text[start + 1 : mark.start]
    return bool(begins_line) and earlier.count("\n") <= 2 and earlier.rstrip().endswith((".", "!", "?"))


def _neighbours(text: str, found: re.Match[str]) -> tuple[str, str]:
    return text[found.start() - 1 : found.start()] or " ", text[found.end() : found.end() + 1] or " "


def _double_marks(text: str) -> Iterator[_Mark]:
    """The spacing tells which way a mark faces, since “ opens in English and closes in German."""
    for found in _DOUBLE.finditer(text):
        before, after = _neighbours(text, found)
        free_before = before.isspace() or before in "([{"
        free_after = after.isspace() or after in ")]},;:!?"
        opens = found[0] in "„‟" or free_before or not free_after
        closes = found[0] not in "„‟" and (free_after or not free_before)
        yield _Mark(*found.span(), opens=opens, closes=closes)


def _angled_marks(text: str) -> Iterator[_Mark]:
    """French points its marks outwards and may space them, German points them inwards."""
    marks = list(_ANGLED.finditer(text))
    outer = "«»" if any(mark[0] in "«»" for mark in marks) else "‹›"
    marks = [mark for mark in marks if mark[0] in outer]
    for found in marks:
        if found[0] == marks[0][0]:
            # Swedish uses » at both ends.
            closes = not _neighbours(text, found)[0].isspace() and found[0] in "»›"
            yield _Mark(*found.span(), opens=True, closes=closes)
        else:
            yield _Mark(*found.span(), opens=False, closes=True)


def _single_marks(text: str) -> Iterator[_Mark]:
    for found in _SINGLE.finditer(text):
        before, after = _neighbours(text, found)
        if found[0] in (before, after):
            continue
        if before.isspace() or before in "([:—":
            if not after.isspace() and not _ELISION.match(text, found.end()):
                yield _Mark(*found.span(), opens=True, closes=False)
        elif not after.isalpha():
            yield _Mark(*found.span(), opens=False, closes=True)


def _set_off(page: Page) -> Iterator[Span]:
    """Block quotations in text that has only its layout to show them."""
    groups = [
        (indent, list(lines))
        for indent, lines in groupby(page.lines, lambda line: _indent(line.of(page.text)))
    ]
    yield from (Span(lines[0].start, lines[-1].end) for indent, lines in groups if indent == ">")
    for (outer, before), (indent, lines) in pairwise(groups):
        block = Span(lines[0].start, lines[-1].end)
        # A paragraph's first line is indented too, so the indent alone says nothing.
        announced = before[-1].of(page.text).endswith(":") or ends_with_citation(block.of(page.text))
        if announced and len(indent) > len(outer) and block.length <= LONGEST:
            yield block
    for lead_in, line in pairwise(page.lines):
        if page.text[lead_in.end - 1] == ":" and ends_with_citation(line.of(page.text)):
            yield line


def _indent(line: str) -> str:
    found = _INDENT.match(line)
    indent = found[0] if found else ""
    return ">" if indent.endswith(">") else indent.expandtabs()
