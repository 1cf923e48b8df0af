"""A text as its reader sees it."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from detection.reading.document import Role
from detection.spans import Span, merged
from detection.text import Text

WRAPPED_LINE = 140  # Characters. A longer line is a whole paragraph.

_LINE = re.compile(r"^.*\S", re.MULTILINE)


class Page:
    """Hidden text is blank here, so that white quotation marks, citations and headings earn no credit."""

    def __init__(self, text: Text) -> None:
        self.text = text.visible
        self.whole = Span(0, len(self.text))
        self._blocks = text.document.blocks
        # Searching a column in place would copy it on every call.
        self._word_starts, self._word_ends = text.words.T.copy()

    @cached_property
    def lines(self) -> list[Span]:
        """The lines that are not blank, with their indent and without trailing space."""
        return [Span(*found.span()) for found in _LINE.finditer(self.text)]

    def blocks(self, role: Role) -> list[Span]:
        return [Span(block.start, block.end) for block in self._blocks if block.role == role]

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
