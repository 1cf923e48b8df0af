"""Finds what a writer marks as somebody else's words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from detection.attribution.citations import ends_with_citation
from detection.attribution.page import WRAPPED_LINE, Page
from detection.spans import Span, merged

# Marks further apart than this, in characters, are more likely two strays than a pair.
LONGEST = 4000
LONGEST_SINGLE = 1000

_DOUBLE = re.compile(r"""["“”„‟＂]|``|(?:''|´´)(?!(?<=\w..)\w)""")
_SINGLE = re.compile(r"['‘’‚‛`´]")
_SPACED = (_DOUBLE, re.compile("[«»]"), re.compile("[‹›]"))
_CORNERED = re.compile("「[^「」]+」|『[^『』]+』")
_ELISION = re.compile(r"(?:\d0s|tis|twas|em|til|cause|n)\b", re.IGNORECASE)
_POSSESSIVE = re.compile(r"(?<=s). [a-z]")
_CLOSED_OFF = re.compile(r"[\s)\]},;:!?]|\.(?! ?\.)|\Z")  # A full stop, but not an ellipsis.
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
            *(span for marks in _SPACED for span in _paired(text, _spaced_marks(text, marks), LONGEST)),
            *_paired(text, _single_marks(text), LONGEST_SINGLE),
            *(Span(*found.span()) for found in _CORNERED.finditer(text) if len(found[0]) <= LONGEST),
            *page.joined(page.blocks("quotation")),
            *_cited_after_colon(page),
            *_indented(page),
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


def _spaced_marks(text: str, family: re.Pattern[str]) -> Iterator[_Mark]:
    """The spacing tells which way a mark faces, since “ and « open in one language and close in another."""
    for found in family.finditer(text):
        before, _ = _neighbours(text, found)
        free_before, free_after = before.isspace() or before in "([{", _CLOSED_OFF.match(text, found.end())
        if found[0] in "„‟":
            yield _Mark(*found.span(), opens=True, closes=False)
        elif free_before != bool(free_after):
            yield _Mark(*found.span(), opens=free_before, closes=not free_before)
        else:  # French spaces its marks on both sides, and Chinese on neither.
            yield _Mark(*found.span(), opens=found[0] not in "»›”", closes=found[0] not in "«‹")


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


def _cited_after_colon(page: Page) -> Iterator[Span]:
    """Block quotations that are not even indented: a line, a wrapped paragraph or a stanza."""
    for lead_in, block in (*pairwise(page.lines), *pairwise(page.paragraphs_in(page.whole))):
        if lead_in.of(page.text).rstrip().endswith(":") and ends_with_citation(block.of(page.text).rstrip()):
            yield block


def _indented(page: Page) -> Iterator[Span]:
    """Block quotations in text that has only its layout to show them."""
    text = page.text
    announced, unannounced = defaultdict(list), Counter[str]()
    outer, lead_in = "", Span(0, 0)
    for indent, group in groupby(page.lines, lambda line: _indent(line.of(text))):
        lines = list(group)
        block = Span(lines[0].start, lines[-1].end)
        if indent == ">":
            yield block
        elif len(indent) > len(outer):
            is_one_piece = len(lines) == 1 or all(line.length <= WRAPPED_LINE for line in lines)
            if (is_one_piece and lead_in.of(text).endswith(":")) or ends_with_citation(block.of(text)):
                announced[indent].append(block)
            else:
                unannounced[indent] += 1
        outer, lead_in = indent, lines[-1]
    # An indent that mostly comes unannounced is how this writer starts a paragraph.
    for indent, blocks in announced.items():
        if len(blocks) > unannounced[indent]:
            yield from (block for block in blocks if block.length <= LONGEST)


def _indent(line: str) -> str:
    found = _INDENT.match(line)
    indent = found[0] if found else ""
    return ">" if indent.endswith(">") else indent.expandtabs()
