"""Finds the assignment's own wording in an essay."""

from collections.abc import Iterator, Sequence

from detection.attribution.page import Page
from detection.spans import Span, merged
from detection.text import Text

SHINGLE = 4  # Words in a row that must agree.
GAP = 2  # Words that a student may change or fill in between two shingles.
SHORTEST = 7  # Words. A shorter run is a phrase that anybody might use.


def find_template(text: Text, template: Text) -> list[Span]:
    page = Page(text)
    echoes = [page.span_of(words) for words in _echoes(text.forms, template.forms)]
    # Headings and form labels are too short for a run, but they stand on lines of their own.
    labels = {words for _, words in _short_lines(template)}
    return merged(echoes + [line for line, words in _short_lines(text) if words in labels])


def _echoes(forms: Sequence[str], template: Sequence[str]) -> list[range]:
    known = set(_shingles(template))
    hits = (Span(at, at + SHINGLE) for at, shingle in enumerate(_shingles(forms)) if shingle in known)
    shortest = min(SHORTEST, len(template))
    return [range(run.start, run.end) for run in merged(hits, gap=GAP) if run.length >= shortest]


def _shingles(forms: Sequence[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(forms[skip:] for skip in range(SHINGLE)), strict=False)


def _short_lines(text: Text) -> Iterator[tuple[Span, tuple[str, ...]]]:
    page = Page(text)
    for line in page.lines:
        words = page.word_range(line)
        if 0 < len(words) < SHORTEST:
            yield line, tuple(text.forms[words.start : words.stop])
