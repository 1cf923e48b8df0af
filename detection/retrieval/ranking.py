"""The hot loops of a search, on one shard at a time. Scores are integers, so their sums are exact."""

from typing import NamedTuple

import numpy as np
from numba import njit

from detection.retrieval.postings import IMPACT_BITS, IMPACTS, ROWS
from detection.text.arrays import Ints, Mask


class Clauses(NamedTuple):
    """The keys of many queries in a row."""

    cuts: Ints  # Where each query's begin.
    keys: Ints  # Numbers among the distinct keys.
    weights: Ints


class Best(NamedTuple):
    """One row for each query, best first. A score of zero is no hit."""

    scores: Ints
    places: Ints


@njit(cache=True)
def count_allowed(entries: np.ndarray, ranges: np.ndarray, allowed: Mask) -> Ints:
    counts = np.zeros(len(ranges), np.int64)
    for key, (first, last) in enumerate(ranges):
        for entry in entries[first:last]:
            counts[key] += allowed[_row(entry)]
    return counts


@njit(cache=True)
def rank(
    entries: np.ndarray, ranges: np.ndarray, places: Ints, allowed: Mask, clauses: Clauses, best: Best
) -> None:
    """Enters this shard's passages among the best so far. `allowed` has ROWS entries, whatever the shard."""
    totals = np.zeros(ROWS, np.int32)
    for query in range(len(clauses.cuts) - 1):
        asked = range(clauses.cuts[query], clauses.cuts[query + 1])
        least = max(1, best.scores[query, -1])
        for clause in asked:
            first, last = ranges[clauses.keys[clause]]
            weight = clauses.weights[clause]
            for entry in entries[first:last]:
                totals[_row(entry)] += weight * (entry & IMPACTS - 1)
        for clause in asked:  # The rarest keys come first, and raise the bar for the rest.
            first, last = ranges[clauses.keys[clause]]
            for entry in entries[first:last]:
                row = _row(entry)
                total, totals[row] = totals[row], 0
                if total >= least and allowed[row]:
                    _enter(best.scores[query], best.places[query], total, places[row])
                    least = max(1, best.scores[query, -1])


@njit(cache=True, inline="always")
def _row(entry: int) -> np.uint64:
    return np.uint64(entry >> IMPACT_BITS & ROWS - 1)


@njit(cache=True)
def _enter(scores: Ints, places: Ints, score: int, place: int) -> None:
    """Ties go by place, not by order of indexing. Two sources may share a place, which takes one rank."""
    for held in range(len(places)):
        if places[held] == place:
            scores, places = scores[: held + 1], places[: held + 1]
            break
    rank = len(scores)
    while rank and (score > scores[rank - 1] or (score == scores[rank - 1] and place < places[rank - 1])):
        rank -= 1
        if rank + 1 < len(scores):
            scores[rank + 1], places[rank + 1] = scores[rank], places[rank]
    if rank < len(scores):
        scores[rank], places[rank] = score, place
