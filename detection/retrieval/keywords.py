"""Searching the indexes by keywords, as one would a search engine."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from detection.reading import Document
from detection.retrieval.postings import Keys, term_keys
from detection.retrieval.scope import Scope
from detection.text import Text
from detection.text.arrays import Ints

PASSAGES_PER_HIT = 4


@dataclass(frozen=True)
class Hit:
    source: str
    score: float
    passage: str


def keyword_search(scopes: Sequence[Scope], queries: Sequence[Sequence[str]], limit: int) -> list[list[Hit]]:
    """For each query its best sources, each with the BM25 score and the text of its best passage."""
    lines = [" ".join(words) for words in queries]
    text = Text(Document("\n".join(lines)))
    keys = term_keys(text.term_ids)
    numbers = np.searchsorted(np.cumsum([len(line) + 1 for line in lines]), text.words[:, 0], "right")
    found: list[list[Hit]] = [[] for _ in queries]
    for scope in scopes:
        for hits, more in zip(found, _hits(scope, keys, numbers, len(queries), limit), strict=True):
            hits += more
    return [_best_of_each_source(hits)[:limit] for hits in found]


def _hits(scope: Scope, keys: Keys, queries: Ints, count: int, limit: int) -> list[list[Hit]]:
    with scope.search(keys, queries, count) as search:
        rankings = search.best(max(1, PASSAGES_PER_HIT * limit))
        stored = {passage.place: passage for passage in search.passages(set().union(*rankings))}
    return [
        [
            Hit(stored[at].source, round(score, 3), stored[at].text)
            for at, score in ranking.items()
            if at in stored
        ]
        for ranking in rankings
    ]


def _best_of_each_source(hits: list[Hit]) -> list[Hit]:
    best: dict[str, Hit] = {}
    for hit in sorted(hits, key=lambda hit: (-hit.score, hit.source)):
        best.setdefault(hit.source, hit)
    return list(best.values())
