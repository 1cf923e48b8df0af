"""The part of an index that one check may see, and ranked searches in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from detection.retrieval.index import Index
from detection.retrieval.listing import Opened
from detection.retrieval.passages import IMPACT_STEPS
from detection.retrieval.postings import ROWS, Keys
from detection.retrieval.ranking import Best, Clauses, count_allowed, rank
from detection.retrieval.shards import Passage, Shard, ids_of
from detection.text.arrays import Ints, Mask

# A query takes its rarest keys until their postings reach this number, so that its cost stays flat as the
# index grows. The commoner keys would add little to a score.
POSTINGS = 200_000
FEWEST_KEYS = 6
RARITY_STEPS = 64

Ranking = dict[int, float]  # The BM25 scores of passages by their places, best first.


@dataclass(frozen=True)
class Scope:
    """A hit has one of the labels in `require`, if any are given, and none of those in `forbid`.

    Ranking is as if the index held nothing else, so a class's order of arrival cannot change a result.
    """

    index: Index
    require: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    confirm: Callable[[set[str]], set[str]] | None = None  # Of these keys, those that are not stale.

    @contextmanager
    def search(self, keys: Keys, queries: Ints, count: int) -> Iterator["Search"]:
        """For `count` queries at once. `queries` has the number of the query that each key is in."""
        with self.index.opened() as shards:
            yield Search(self, shards, keys, queries, count)


class Search:
    def __init__(self, scope: Scope, shards: list[Opened], keys: Keys, queries: Ints, count: int) -> None:
        self._scope, self._shards = scope, shards
        self._allowed = [_allowed(opened, scope) for opened in shards]
        self.size = sum(map(np.count_nonzero, self._allowed))  # In passages.
        distinct, numbers = np.unique(keys, return_inverse=True)
        self._ranges: list[np.ndarray] = []
        counts = np.zeros(len(distinct), np.int64)
        for shard, allowed in self._visits():
            self._ranges.append(shard.postings.ranges(distinct))
            counts += _counts(shard, self._ranges[-1], allowed)
        rarities = np.log((self.size + 1) / (counts + 0.5))
        queries, numbers = _by_rarity(queries, numbers, counts)
        self.full_scores = np.bincount(queries, rarities[numbers], count)  # Of a passage with each key once.
        queries, numbers = _affordable(queries, numbers, counts)
        weights = np.ceil(RARITY_STEPS * rarities[numbers]).astype(np.int64)
        self._clauses = queries, numbers, weights

    def best(self, limit: int, queries: Mask | None = None, only: Sequence[str] = ()) -> list[Ranking]:
        """For each query, or for the marked ones. `only` narrows the search to some sources."""
        count = len(self.full_scores)
        numbers, keys, weights = self._clauses
        asked = slice(None) if queries is None else queries[numbers]
        clauses = Clauses(np.searchsorted(numbers[asked], np.arange(count + 1)), keys[asked], weights[asked])
        best, only_ids = Best(*np.zeros((2, count, limit), np.int64)), ids_of(only)
        for (shard, allowed), ranges in zip(self._visits(), self._ranges, strict=True):
            within = allowed & _by_row(shard, shard.keyed(only_ids)) if only else allowed
            if within.any():
                rank(shard.postings.entries, ranges, shard.places, within, clauses, best)
        scores, hits = best.scores / (RARITY_STEPS * IMPACT_STEPS), np.count_nonzero(best.scores, axis=1)
        return [
            dict(zip(best.places[query, :found].tolist(), scores[query, :found].tolist(), strict=True))
            for query, found in enumerate(hits.tolist())
        ]

    def passages(self, places: Iterable[int]) -> list[Passage]:
        """Those at the places that the scope allows and confirms, by source and then in reading order."""
        wanted = np.unique(np.fromiter(places, np.int64))
        found = [
            passage for shard, allowed in self._visits() for passage in shard.passages_at(wanted, allowed)
        ]
        keys = {passage.source for passage in found}
        confirmed = self._scope.confirm(keys) if self._scope.confirm and keys else keys
        return sorted(passage for passage in found if passage.source in confirmed)

    def _visits(self) -> Iterator[tuple[Shard, Mask]]:
        """One shard is in memory at a time, however large the index."""
        for opened, allowed in zip(self._shards, self._allowed, strict=True):
            yield opened.shard, allowed
            opened.release()


def _allowed(opened: Opened, scope: Scope) -> Mask:
    allowed = ~opened.shard.labelled(ids_of(scope.forbid))
    if scope.require:
        allowed &= opened.shard.labelled(ids_of(scope.require))
    allowed[opened.removed] = False
    return _by_row(opened.shard, allowed)


def _by_row(shard: Shard, of_sources: Mask) -> Mask:
    of_passages = np.zeros(ROWS, np.bool_)
    of_passages[: len(shard.owners)] = of_sources.all() or of_sources[shard.owners]
    return of_passages


def _counts(shard: Shard, ranges: np.ndarray, allowed: Mask) -> np.ndarray:
    if np.count_nonzero(allowed) == len(shard.places):
        return np.diff(ranges).ravel()
    return count_allowed(shard.postings.entries, ranges, allowed)


def _by_rarity(queries: Ints, keys: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Each query's keys once, the rarest first."""
    order = np.argsort(counts, kind="stable")
    queries, ranks = np.divmod(np.unique(queries * len(order) + np.argsort(order)[keys]), max(1, len(order)))
    return queries, order[ranks]


def _affordable(queries: Ints, keys: Ints, counts: Ints) -> tuple[Ints, Ints]:
    present = counts[keys] > 0
    queries, keys = queries[present], keys[present]
    firsts, totals = np.searchsorted(queries, queries), np.append(0, np.cumsum(counts[keys]))
    kept = (totals[1:] - totals[firsts] <= POSTINGS) | (np.arange(len(keys)) - firsts < FEWEST_KEYS)
    return queries[kept], keys[kept]
