"""A text as its reader sees it."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from detection.reading.document import Role
from detection.spans import Span, merged, without
from detection.text import Text
from detection.text.arrays import Ints

WRAPPED_LINE = 140  # Characters. A longer line is a whole paragraph.

_LINE = re.compile(r"^.*\S", re.MULTILINE)
_PARAGRAPH_BREAK = re.compile(rf"\n(?:\s*\n|(?<=.{{{WRAPPED_LINE}}}\n))")


class Page:
    """Hidden text is blank here, so that white quotation marks, citations and headings earn no credit."""

    def __init__(self, text: Text) -> None:
        self.text = text.visible
        self.whole = Span(0, len(self.text))
        self._text = text
        # Searching a column in place would copy it on every call.
        self._word_starts, self._word_ends = text.words.T.copy()

    @cached_property
    def lines(self) -> list[Span]:
        """The lines that are not blank, with their indent and without trailing space."""
        return [Span(*found.span()) for found in _LINE.finditer(self.text)]

    def paragraphs_in(self, span: Span) -> list[Span]:
        breaks = _PARAGRAPH_BREAK.finditer(self.text, span.start, span.end)
        return without(span, (Span(*found.span()) for found in breaks))

    def sentences_in(self, span: Span) -> list[Span]:
        """The sentences that overlap the span, cut to it."""
        starts, ends = self._sentences
        rows = slice(ends.searchsorted(span.start, "right"), starts.searchsorted(span.end))
        edges = zip(starts[rows].tolist(), ends[rows].tolist(), strict=True)
        return [Span(max(start, span.start), min(end, span.end)) for start, end in edges]

    @cached_property
    def _sentences(self) -> Ints:
        return self._text.sentences.T.copy()

    def blocks(self, role: Role) -> list[Span]:
        return [Span(block.start, block.end) for block in self._text.document.blocks if block.role == role]

    def joined(self, spans: Iterable[Span]) -> list[Span]:
        """The union of the spans, bridging gaps that are only space."""
        union = merged(spans)
        gaps = (Span(one.end, other.start) for one, other in pairwise(union))
        return merged([*union, *(gap for gap in gaps if gap.of(self.text).isspace())])

    def word_range(self, span: Span) -> range:
        """The numbers of the words that start in the span."""
        return range(self._word_starts.searchsorted(span.start), self._word_starts.searchsorted(span.end))

    def words_in(self, span: Span) -> int:
        return len(self.word_range(span))

    def span_of(self, words: range) -> Span:
        return Span(int(self._word_starts[words[0]]), int(self._word_ends[words[-1]]))
