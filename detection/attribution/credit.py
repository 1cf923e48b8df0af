"""Judges how an essay credits the passages that it shares with a source."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from detection.alignment.match import Match
from detection.attribution.bibliography import find_bibliography
from detection.attribution.citations import Citation, Citations
from detection.attribution.counterparts import in_source, pairs_in
from detection.attribution.page import Page
from detection.attribution.quotations import find_quotations
from detection.attribution.result import Exclusion, Group
from detection.spans import Span
from detection.text import Text
from detection.text.arrays import Ints

# All in words.
OWN_FRAME = 20  # More matched words than this around the quotations, and the frame was copied too.
SHORTEST_LINE = 6  # Fewer in quotation marks are a term or a title.
LONGEST_LINE = 150  # More are not a line that two students happened to pick.
SHORT_ANSWER = 100  # An answer may fairly be dominated by a quotation no longer than this.
CLOSING_MARKS = 3  # Characters.

_GROUPS: dict[tuple[bool, bool], Group] = {
    (False, False): "neither quoted nor cited",
    (False, True): "cited but not quoted",
    (True, False): "quoted but not cited",
    (True, True): "quoted and cited",
}


class Credit:
    """The quotations and citations of one text, found on first need."""

    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def _quotations(self) -> list[Span]:
        return find_quotations(self._page)

    @cached_property
    def _quoted_before(self) -> Ints:
        """For each word, how many of the words before it are in quotations."""
        quoted = np.zeros(self._page.words_in(self._page.whole) + 1, np.int64)
        for words in map(self._page.word_range, self._quotations):
            quoted[words.start + 1 : words.stop + 1] = 1
        return quoted.cumsum()

    @cached_property
    def _citations(self) -> Citations:
        return Citations(self._page.text)

    def mostly_quoted(self, apart: Iterable[Span] = ()) -> bool:
        """Whether quotations hold most of the words, not counting the parts set apart from the body."""
        apart = list(apart)
        body = self._page.words_in(self._page.whole) - sum(map(self._page.words_in, apart))
        quoted = self._quoted_words(self._page.whole) - sum(map(self._quoted_words, apart))
        return quoted > body * (0.5 if quoted > SHORT_ANSWER else 0.8)

    def group(self, passage: Span, match: Match) -> Group:
        quoted = 2 * self._quoted_words(passage) > self._page.words_in(passage)
        if quoted:
            return _GROUPS[True, any(self._is_cited(part, match) for part in self._quotations_in(passage))]
        # A citation speaks for its own paragraph, however far the match runs on.
        paragraphs = self._page.paragraphs_in(passage)
        cited = [part for part in paragraphs if self._any_own(self._citations.of(part), match)]
        return _GROUPS[False, _mostly_within(passage, cited)]

    def credited(self, match: Match) -> Iterator[Exclusion]:
        """The parts of a match that are properly marked as somebody else's words."""
        for quotation in self._quotations_in(match):
            part = _common(quotation, match)
            words = self._page.words_in(quotation)
            if not self._page.words_in(part) or (words < SHORTEST_LINE and self._frame_is_copied(match)):
                continue
            if self._is_cited(quotation, match):
                yield Exclusion(part.start, part.end, "quoted and cited", match)
            elif words <= LONGEST_LINE and _mostly_within(part, match.quoted_in_source):
                yield Exclusion(part.start, part.end, "quoted by both", match)

    def marked_in(self, match: Match) -> Match:
        """Adds to a match with this text as its source the parts that this text puts in quotation marks."""
        quotations = self._quotations_in(Span(match.source_start, match.source_end))
        if not quotations:
            return match
        mirrored = match.mirrored(match.source)
        return replace(match, quoted_in_source=tuple(in_source(mirrored, part) for part in quotations))

    def _quotations_in(self, span: Span) -> list[Span]:
        first = bisect_right(self._quotations, span.start, key=lambda quotation: quotation.end)
        last = bisect_left(self._quotations, span.end, key=lambda quotation: quotation.start)
        return self._quotations[first:last]

    def _quoted_words(self, span: Span) -> int:
        words = self._page.word_range(span)
        return int(self._quoted_before[words.stop] - self._quoted_before[words.start])

    def _frame_is_copied(self, match: Match) -> bool:
        return self._page.words_in(match) - self._quoted_words(match) > OWN_FRAME

    def _is_cited(self, quotation: Span, match: Match) -> bool:
        """A citation in the middle of a quotation is part of what is quoted."""
        middle = Span(quotation.start, quotation.end - CLOSING_MARKS)
        near = self._citations.of(quotation)
        return self._any_own([one for one in near if one.overlap(middle) < one.length], match)

    def _any_own(self, citations: Iterable[Citation], match: Match) -> bool:
        return any(not self._came_along(citation, match) for citation in citations)

    def _came_along(self, citation: Citation, match: Match) -> bool:
        """A citation that was copied with the sentences around it gives their writer no credit."""
        if not citation.overlap(match) or not self._frame_is_copied(match):
            return False
        shared = [Span(pair.start, pair.end) for pair in pairs_in(match, citation) if not pair.swapped]
        return _mostly_within(citation, shared)


def marked_as_borrowed(text: Text) -> list[Span]:
    """Quotations and references: wording that the writer does not present as their own."""
    page = Page(text)
    return [*find_quotations(page), *find_bibliography(page)]


def with_shared_quotations(
    matches: Mapping[str, list[Match]], texts: Mapping[str, Text]
) -> dict[str, list[Match]]:
    """Notes in each match between classmates what the other one puts in quotation marks."""
    credits = {key: Credit(Page(text)) for key, text in texts.items()}
    return {key: [credits[match.source].marked_in(match) for match in own] for key, own in matches.items()}


def _common(span: Span, other: Span) -> Span:
    return Span(max(span.start, other.start), min(span.end, other.end))


def _mostly_within(span: Span, others: Sequence[Span]) -> bool:
    return 2 * sum(map(span.overlap, others)) > span.length
