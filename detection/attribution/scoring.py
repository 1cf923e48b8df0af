"""Turns raw matches into the passages that count and the similarity figure."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from detection.alignment.match import Match
from detection.attribution.bibliography import find_bibliography
from detection.attribution.counterparts import in_source
from detection.attribution.credit import Credit
from detection.attribution.page import Page
from detection.attribution.remainders import evidence_in
from detection.attribution.result import Exclusion, Passage, Reason, Rules, Score
from detection.attribution.template import find_template
from detection.spans import Span
from detection.text import Text
from detection.text.arrays import runs

CLOSENESS = {"verbatim": 1.0, "lightly edited": 0.8, "paraphrase": 0.6}
MOSTLY_QUOTED = "Most of this text is marked as quotation, so quotations count like any other match."
DEFAULT_RULES = Rules()


def score(
    text: Text, matches: Iterable[Match], rules: Rules = DEFAULT_RULES, template: Text | None = None
) -> Score:
    """Each word counts once, under the best match that holds it, unless a rule leaves it out."""
    page = Page(text)
    credit, unclaimed = Credit(page), _Unclaimed(page)
    ranked = sorted(matches, key=_rank)
    excluded = unclaimed.exclude(_set_apart(text, page, rules, template))
    notes = []
    if rules.quotations and ranked:
        if credit.mostly_quoted(apart=excluded):
            notes.append(MOSTLY_QUOTED)
        else:
            excluded += unclaimed.exclude(part for match in ranked for part in credit.credited(match))

    passages = []
    for passage in _passages(page, credit, unclaimed, ranked):
        if reason := _waived(passage, page, rules):
            excluded.append(Exclusion(passage.start, passage.end, reason, passage.match))
        else:
            passages.append(passage)
    words = len(text.words)
    return Score(
        words=words,
        similarity=sum(passage.words for passage in passages) / max(1, words),
        passages=tuple(sorted(passages, key=lambda passage: passage.start)),
        excluded=tuple(sorted(excluded, key=lambda exclusion: exclusion.start)),
        notes=tuple(notes),
    )


class _Unclaimed:
    """The characters that no passage or exclusion has taken yet."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._free = np.ones(len(page.text), dtype=bool)

    def parts_of(self, span: Span) -> Iterator[Span]:
        """The free stretches of the span that hold a word. An end that was cut is trimmed to a word."""
        for start, end in (runs(self._free[span.start : span.end]) + span.start).tolist():
            if words := self._page.word_range(Span(start, end)):
                trimmed = self._page.span_of(words)
                yield Span(
                    start if start == span.start else trimmed.start,
                    end if end == span.end else min(end, trimmed.end),
                )

    def claim(self, span: Span) -> None:
        self._free[span.start : span.end] = False

    def exclude(self, exclusions: Iterable[Exclusion]) -> list[Exclusion]:
        taken = []
        for exclusion in exclusions:
            taken += [replace(exclusion, start=part.start, end=part.end) for part in self.parts_of(exclusion)]
            self.claim(exclusion)
        return taken


def _rank(match: Match) -> tuple[float, str, int, int, int]:
    """Longer, closer and surer matches come first. The rest of the key makes the order repeatable."""
    strength = match.length * CLOSENESS[match.kind] * match.confidence
    return -strength, match.source, match.start, match.source_start, match.end


def _set_apart(text: Text, page: Page, rules: Rules, template: Text | None) -> Iterator[Exclusion]:
    if rules.template and template is not None:
        yield from (Exclusion(span.start, span.end, "template") for span in find_template(text, template))
    if rules.bibliography:
        yield from (Exclusion(span.start, span.end, "bibliography") for span in find_bibliography(page))


def _passages(
    page: Page, credit: Credit, unclaimed: _Unclaimed, ranked: Sequence[Match]
) -> Iterator[Passage]:
    starts, ends = np.array([(match.start, match.end) for match in ranked]).reshape(-1, 2).T
    for match in ranked:
        for part in evidence_in(list(unclaimed.parts_of(match)), match, page):
            unclaimed.claim(part)
            rivals = compress(ranked, ((starts < part.end) & (ends > part.start)).tolist())
            origin = in_source(match, part)
            group, others = credit.group(part, match), _other_sources(part, match, rivals)
            yield Passage(
                part.start, part.end, match, group, page.words_in(part), others, origin.start, origin.end
            )


def _other_sources(part: Span, match: Match, rivals: Iterable[Match]) -> tuple[str, ...]:
    shared: Counter[str] = Counter()
    for rival in rivals:
        shared[rival.source] += rival.overlap(part)
    return tuple(source for source in shared if source != match.source and 2 * shared[source] >= part.length)


def _waived(passage: Passage, page: Page, rules: Rules) -> Reason | None:
    if page.words_in(passage.match) < rules.shorter_than:
        return "short match"
    is_cited_paraphrase = passage.match.kind == "paraphrase" and passage.group == "cited but not quoted"
    return "cited paraphrase" if rules.cited_paraphrases and is_cited_paraphrase else None
