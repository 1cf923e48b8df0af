"""Turns authorship segments into keyword queries."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeVar

import numpy as np

from detection.reading import unmasked
from detection.retrieval.segments import Query, Segment
from detection.spans import Span
from detection.text import Text
from detection.text.arrays import Mask

WORDS_PER_QUERY = 50
MAX_QUERIES = 400
QUERY_WORDS = 10
TOP_WORDS = 15
FEWEST_QUERY_WORDS = 3
RAREST = 12.0  # Beyond this, a word is as likely a slip or a paraphraser's own as a clue.
NAME_WEIGHT = 1.3  # Names outlast rewording.
SUSPECT_SHARE = 2 / 3  # Of a short budget. The rest still samples the whole text.

T = TypeVar("T")


def plan_searches(
    text: Text,
    borders: Sequence[int],
    suspect: Sequence[Span] = (),
    method: str | None = None,
    limit: int = MAX_QUERIES,
    usable: Mask | None = None,
) -> tuple[Segment, ...]:
    """The segments between the borders, with at most one query per 50 words of text and `limit` in all.

    By default a segment is cut into stretches, each with its top words as one query. `soleman` slides a
    window over the top words of the whole segment. `usable` marks the words that may appear in a query.
    """
    if not len(text.words):
        return ()
    spans = [Span(*ends) for ends in pairwise(sorted({0, *borders, len(text.visible)}))]
    keywords = _Keywords(text, usable)
    queries_of = _sliding_queries if method == "soleman" else _stretch_queries
    planned = [
        [replace(query, suspect=_touches(query, suspect)) for query in queries_of(keywords, span)]
        for span in spans
    ]
    limit = min(limit, max(1, len(text.words) // WORDS_PER_QUERY))
    kept = _within_limit([query for queries in planned for query in queries], limit)
    return tuple(
        Segment(span.start, span.end, tuple(q for q in queries if q in kept), suspect=_touches(span, suspect))
        for span, queries in zip(spans, planned, strict=True)
    )


def in_search_order(segments: Sequence[Segment]) -> list[Query]:
    queries = (query for segment in segments for query in segment.queries)
    return sorted(queries, key=lambda query: not query.suspect)


class _Keywords:
    def __init__(self, text: Text, usable: Mask | None) -> None:
        self.text = text
        self._usable = text.is_content if usable is None else text.is_content & usable
        self._idf = _idf(text)

    def top(self, span: Span, count: int) -> tuple[str, ...]:
        """The span's best words by tf-idf, one for each stem."""
        inside = self.text.words_in(span)
        rows = inside.start + np.flatnonzero(self._usable[inside])
        _, firsts, frequencies = np.unique(self.text.term_ids[rows], return_index=True, return_counts=True)
        weights = (1 + np.log(frequencies)) * self._idf[rows[firsts]]
        best = rows[firsts[np.lexsort((firsts, -weights))[:count]]]
        return tuple(self._spelling(*word) for word in self.text.words[best].tolist())

    def _spelling(self, start: int, end: int) -> str:
        """With its accents, which a search engine may need; in lower case, so that none is an operator."""
        return unmasked(self.text.visible[start:end]).lower().replace("’", "'").removesuffix("'s")


def _idf(text: Text) -> np.ndarray:
    """Lower for a word that runs through the essay: its own subject, or any language's function word."""
    _, terms, counts = np.unique(text.term_ids, return_inverse=True, return_counts=True)
    in_essay = np.log1p(len(terms) / WORDS_PER_QUERY / counts[terms])
    in_general = np.minimum(-np.log(text.frequencies), RAREST)
    names = np.array([text.visible[start].isupper() for start in text.words[:, 0].tolist()])
    names[text.sentence_words[:, 0]] = False
    return np.asarray(in_general * np.sqrt(in_essay) * np.where(names, NAME_WEIGHT, 1))


def _sliding_queries(keywords: _Keywords, segment: Span) -> Iterator[Query]:
    words = keywords.top(segment, TOP_WORDS)
    if len(words) >= FEWEST_QUERY_WORDS:
        for first in range(max(0, len(words) - QUERY_WORDS) + 1):
            yield Query(segment.start, segment.end, words[first : first + QUERY_WORDS])


def _stretch_queries(keywords: _Keywords, segment: Span) -> Iterator[Query]:
    for stretch in _stretches(keywords.text, segment):
        words = keywords.top(stretch, TOP_WORDS)
        if len(words) >= FEWEST_QUERY_WORDS:
            yield Query(stretch.start, stretch.end, words)


def _stretches(text: Text, segment: Span) -> list[Span]:
    """Even parts of the segment, each cut moved to a sentence's start if one is near."""
    rows = text.words_in(segment)
    count = max(1, (rows.stop - rows.start) // WORDS_PER_QUERY)
    cuts = np.linspace(rows.start, rows.stop, count + 1)[1:-1].astype(np.int64)
    first, end = text.sentence_words[np.searchsorted(text.sentence_words[:, 1], cuts, "right")].T
    nearest = np.where(cuts - first <= end - cuts, first, end)
    cuts = np.where(np.abs(nearest - cuts) < WORDS_PER_QUERY // 2, nearest, cuts)
    return [Span(*ends) for ends in pairwise([segment.start, *text.words[cuts, 0].tolist(), segment.end])]


def _touches(span: Span, others: Sequence[Span]) -> bool:
    return any(map(span.overlap, others))


def _within_limit(queries: Sequence[Query], limit: int) -> set[Query]:
    suspect = [query for query in queries if query.suspect]
    others = [query for query in queries if not query.suspect]
    first = _evenly(suspect, max(round(limit * SUSPECT_SHARE), limit - len(others)))
    return {*first, *_evenly(others, limit - len(first))}


def _evenly(items: Sequence[T], count: int) -> list[T]:
    count = min(count, len(items))
    return [items[(2 * step + 1) * len(items) // (2 * count)] for step in range(count)]
