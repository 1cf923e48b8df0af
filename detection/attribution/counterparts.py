"""Carries a part of a match over to the other text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from detection.alignment.match import Match, WordPair
from detection.spans import Span


def pairs_in(match: Match, part: Span) -> Sequence[WordPair]:
    """The pairs that overlap a part of the essay. A match keeps its pairs in the essay's order."""
    first = bisect_right(match.pairs, part.start, key=lambda pair: pair.end)
    last = bisect_left(match.pairs, part.end, key=lambda pair: pair.start)
    return match.pairs[first:last]


def in_source(match: Match, part: Span) -> Span:
    """The stretch of the source that a part of the matched passage corresponds to."""
    whole = WordPair(match.start, match.end, match.source_start, match.source_end, swapped=False)
    pairs = pairs_in(match, part) if part.overlap(match) < match.length else ()
    images = [_in_proportion(part, pair) for pair in pairs or [whole]]
    return Span(min(image.start for image in images), max(image.end for image in images))


def _in_proportion(part: Span, pair: WordPair) -> Span:
    length, source_length = pair.end - pair.start, pair.source_end - pair.source_start
    inside = (min(max(offset - pair.start, 0), length) for offset in (part.start, part.end))
    return Span(*(pair.source_start + offset * source_length // length for offset in inside))
