"""Carries a part of a match over to the other text."""

from detection.alignment.match import Match
from detection.spans import Span


def in_source(match: Match, part: Span) -> Span:
    """The stretch of the source that a part of the matched passage corresponds to."""
    links = [(Span(*pair[:2]), Span(*pair[2:4])) for pair in match.pairs]
    return _carried(part, match, Span(match.source_start, match.source_end), links)


def in_essay(match: Match, part: Span) -> Span:
    """The stretch of the essay that a part of the source passage corresponds to."""
    links = [(Span(*pair[2:4]), Span(*pair[:2])) for pair in match.pairs]
    return _carried(part, Span(match.source_start, match.source_end), match, links)


def _carried(part: Span, here: Span, there: Span, links: list[tuple[Span, Span]]) -> Span:
    if part.overlap(here) == here.length:
        return Span(there.start, there.end)
    touched = [link for link in links if link[0].overlap(part)] or [(here, there)]
    images = [_in_proportion(part, *link) for link in touched]
    return Span(min(image.start for image in images), max(image.end for image in images))


def _in_proportion(part: Span, here: Span, there: Span) -> Span:
    start, end = (min(max(offset - here.start, 0), here.length) for offset in (part.start, part.end))
    return Span(
        there.start + start * there.length // here.length, there.start + end * there.length // here.length
    )
