"""What is left of a match after a cut must be evidence by itself."""

from collections.abc import Iterable, Iterator

from detection.alignment.match import Match
from detection.attribution.counterparts import pairs_in
from detection.attribution.page import Page
from detection.spans import Span

SHORTEST = 8  # Words.
SURE = 40
PAIRED_SHARE = 0.4  # Of the characters, for a remainder between those two lengths or a sentence at a cut.
LEAD_IN = 2  # Sentences.


def evidence_in(parts: Iterable[Span], match: Match, page: Page) -> Iterator[Span]:
    """The words that lead into a quotation are often inside its match without being taken from anywhere."""
    for part in parts:
        if page.words_in(part) == page.words_in(match):
            yield part
            continue
        rest = _trimmed(part, match, page)
        if page.words_in(rest) >= (SHORTEST if _is_paired(rest, match) else SURE):
            yield rest


def _trimmed(part: Span, match: Match, page: Page) -> Span:
    """Drops the sentences at a cut that share little with the source."""
    sentences = page.sentences_in(part)
    start, end = part.start, part.end
    for _ in range(LEAD_IN):
        if part.end < match.end and len(sentences) > 1 and not _is_paired(sentences[-1], match):
            sentences.pop()
            end = sentences[-1].end
        if part.start > match.start and len(sentences) > 1 and not _is_paired(sentences[0], match):
            sentences.pop(0)
            start = sentences[0].start
    return Span(start, end)


def _is_paired(part: Span, match: Match) -> bool:
    paired = sum(part.overlap(Span(pair.start, pair.end)) for pair in pairs_in(match, part))
    return not match.pairs or paired >= PAIRED_SHARE * part.length
