"""Runs the planned queries against the local indexes and merges their result lists."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

import numpy as np

from detection.reading import Document
from detection.retrieval.keywords import Hit, keyword_search
from detection.retrieval.planning import in_search_order
from detection.retrieval.scope import Scope
from detection.retrieval.segments import Found, Query, Segment
from detection.text import Text
from detection.text.arrays import Ints, gram_ids

HITS_PER_QUERY = 16
SOURCES_PER_SEGMENT = 64
SOURCES_PER_DOCUMENT = 300
SOURCES_SHOWN = 3  # For each query.
COPY_SHARE = 0.5  # Of word pairs. Two copies of a page are not always cut into the same passages.
COPY_SCORE = 1.5  # A passage that scores far higher differs just where it matters.
CHANCE_RANK = 4
COMMON_WORD = 5.0  # A word, or a pair, is evidence only as far as its rarity exceeds these.
COMMON_PAIR = 8.0


@dataclass(frozen=True)
class _Result:
    hit: Hit
    terms: set[int]
    pairs: set[int]  # Hashes of neighbouring terms.

    def copies(self, other: "_Result") -> bool:
        alike = len(self.pairs & other.pairs) > COPY_SHARE * min(len(self.pairs), len(other.pairs))
        return alike and self.hit.score <= COPY_SCORE * other.hit.score


def search_segments(
    text: Text, segments: Sequence[Segment], scopes: Sequence[Scope], method: str | None = None
) -> tuple[tuple[Segment, ...], tuple[str, ...]]:
    """The segments with what each found, and the keys of the best sources for the whole text.

    `soleman` adds up BM25 scores. The default adds up how far each result stands out from its list.
    """
    queries = in_search_order(segments)
    hits = dict(zip(queries, keyword_search(scopes, [q.words for q in queries], HITS_PER_QUERY), strict=True))
    found = {
        query: _by_bm25(results) if method == "soleman" else _by_lead(text, query, results)
        for query, results in _without_copies(hits).items()
    }
    searched = tuple(_with_results(segment, found) for segment in segments)
    leads = _merged((segment.found for segment in searched), SOURCES_PER_DOCUMENT)
    return searched, tuple(lead.source for lead in leads)


def _without_copies(hits: dict[Query, list[Hit]]) -> dict[Query, list[_Result]]:
    """Of sources with the same passage, the one that scores best over all queries stands for the others."""
    totals = _totals(Found(hit.source, hit.score) for listed in hits.values() for hit in listed)
    distinct: dict[Query, list[_Result]] = {query: [] for query in hits}
    for query, listed in hits.items():
        for result in _results(sorted(listed, key=lambda hit: (-totals[hit.source], hit.source))):
            if not any(map(result.copies, distinct[query])):
                distinct[query].append(result)
    return distinct


def _results(hits: Sequence[Hit]) -> Iterator[_Result]:
    """The passages are read as one text, since each text has a cost of its own."""
    passages = Text(Document(" ".join(hit.passage for hit in hits)))
    starts = list(accumulate((len(hit.passage) + 1 for hit in hits), initial=0))
    cuts = np.searchsorted(passages.words[:, 0], starts).tolist()
    terms, pairs = passages.term_ids.tolist(), gram_ids(passages.term_ids, 2).tolist()
    for hit, (first, last) in zip(hits, pairwise(cuts), strict=True):
        yield _Result(hit, set(terms[first:last]), set(pairs[first : max(first, last - 1)]))


def _by_bm25(results: Sequence[_Result]) -> list[Found]:
    return _ranked(Found(result.hit.source, result.hit.score) for result in results)


def _by_lead(text: Text, query: Query, results: Sequence[_Result]) -> list[Found]:
    """Summed as they are, scores favour a long book that every query hits by chance."""
    rows = text.words_in(query)
    terms, rarities = text.term_ids[rows], -np.log(text.frequencies[rows])
    words = _telling(terms, rarities - COMMON_WORD)
    pairs = _telling(gram_ids(terms, 2), rarities[:-1] + rarities[1:] - COMMON_PAIR)

    def evidence(result: _Result) -> float:
        of_words = sum(words[term] for term in words if term in result.terms)
        of_pairs = sum(pairs[pair] for pair in pairs if pair in result.pairs)
        return result.hit.score + of_words + of_pairs / 2

    ranked = _ranked(Found(result.hit.source, evidence(result)) for result in results)
    chance = ranked[CHANCE_RANK - 1].score if len(ranked) >= CHANCE_RANK else 0.0
    return [
        Found(found.source, max(0, found.score - chance) ** 2 + 1 / rank)
        for rank, found in enumerate(ranked, 1)
    ]


def _telling(ids: Ints, worths: np.ndarray) -> dict[int, float]:
    return dict(zip(ids[worths > 0].tolist(), worths[worths > 0].tolist(), strict=True))


def _with_results(segment: Segment, found: dict[Query, list[Found]]) -> Segment:
    queries = tuple(
        replace(query, sources=tuple(best.source for best in found[query][:SOURCES_SHOWN]))
        for query in segment.queries
    )
    merged = _merged((found[query] for query in segment.queries), SOURCES_PER_SEGMENT)
    return replace(segment, queries=queries, found=merged)


def _merged(lists: Iterable[Sequence[Found]], limit: int) -> tuple[Found, ...]:
    totals = _totals(found for listed in lists for found in listed)
    return tuple(_ranked(Found(source, round(score, 3)) for source, score in totals.items())[:limit])


def _totals(founds: Iterable[Found]) -> dict[str, float]:
    totals: dict[str, float] = defaultdict(float)
    for found in founds:
        totals[found.source] += found.score
    return totals


def _ranked(founds: Iterable[Found]) -> list[Found]:
    return sorted(founds, key=lambda found: (-found.score, found.source))
