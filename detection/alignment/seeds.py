"""For each unit of a text, the places in the pool that explain its words best."""

from typing import NamedTuple

import numpy as np
from numba import njit

from detection.alignment.places import MOST_PLACES, MOST_POSTINGS, LookedUp, Scratch, best_places
from detection.alignment.pool import Pool, Postings, keys_of
from detection.alignment.prose import Prose
from detection.text.arrays import Floats, Ints, Mask

SEEDS = 8
COPY_SCORE = 25.0
COPY_SHARE = 0.6  # Of the best score.
# If a unit has over CROWDED postings, its rarest keys, up to RARE_POSTINGS, first draw up a shortlist.
CROWDED, RARE_POSTINGS = 1200, 400
SHORTLIST = 32


class Seeds(NamedTuple):
    """Sorted by member, then along the text."""

    members: Ints
    own: Ints  # The unit's range of tokens.
    theirs: Ints  # That of its counterpart in the member.
    scores: Floats
    rivals: Floats  # The best and the fourth best score of other sources for the same unit.
    sharers: Ints  # How many sources explain the unit about as well.


def find_seeds(prose: Prose, pool: Pool, barred: Mask) -> tuple[Seeds, Floats]:
    """The seeds outside the barred members, and each token's chance in text that was not copied."""
    keys = keys_of(prose)
    firsts, lasts, chances = pool.look_up(keys)
    units = np.searchsorted(prose.unit_cuts, keys.tokens, "right") - 1
    order = np.lexsort((firsts, lasts - firsts, units))
    cuts = np.searchsorted(units[order], np.arange(len(prose.unit_cuts)))
    looked_up = LookedUp(firsts[order], lasts[order], chances[order], keys.is_pair[order])
    scratch = Scratch.sized(pool.postings, np.diff(cuts).max())
    rows = _seed_rows(cuts, looked_up, pool.postings, pool.sources, barred, scratch)
    token_chances = prose.frequencies.copy()
    token_chances[keys.tokens[~keys.is_pair]] = chances[~keys.is_pair]
    return _as_seeds(rows, prose.unit_cuts, pool.postings), token_chances


def _as_seeds(rows: np.ndarray, unit_cuts: Ints, postings: Postings) -> Seeds:
    rows = rows[np.argsort(postings.unit_members[rows[:, 1].astype(np.int64)], kind="stable")]
    units, places, sharers = rows[:, :3].T.astype(np.int64, order="C")
    return Seeds(
        members=postings.unit_members[places],
        own=np.column_stack([unit_cuts[units], unit_cuts[units + 1]]),
        theirs=np.column_stack([postings.unit_starts[places], postings.unit_ends[places]]),
        scores=rows[:, 3].astype(np.float32),
        rivals=rows[:, 4:].astype(np.float32, order="C"),
        sharers=sharers,
    )


@njit(cache=True, nogil=True)
def _seed_rows(
    cuts: Ints, looked_up: LookedUp, postings: Postings, sources: Ints, barred: Mask, scratch: Scratch
) -> np.ndarray:
    rows, row_count = np.empty((2 * MOST_PLACES, 6)), 0
    for unit in range(len(cuts) - 1):
        keys = range(cuts[unit], cuts[unit + 1])
        around = _shortlist(keys, looked_up, postings, barred, scratch)
        places, scores = best_places(keys, around, looked_up, postings, barred, scratch)
        if row_count + MOST_PLACES > len(rows):
            rows = np.concatenate((rows, rows))
        row_count += _write_seeds(
            rows[row_count:], unit, places, scores, sources[postings.unit_members[places]]
        )
    return rows[:row_count]


@njit(cache=True)
def _shortlist(keys: range, looked_up: LookedUp, postings: Postings, barred: Mask, scratch: Scratch) -> Ints:
    """Where a common word should count, in a pool too large to follow it everywhere. Otherwise no place."""
    counts = looked_up.lasts[keys.start : keys.stop] - looked_up.firsts[keys.start : keys.stop]
    costs, anywhere = np.cumsum(np.minimum(counts, MOST_POSTINGS)), np.empty(0, np.int64)
    if not len(costs) or costs[-1] <= CROWDED:
        return anywhere
    rarest = range(keys.start, keys.start + np.searchsorted(costs, RARE_POSTINGS) + 1)
    places, scores = best_places(rarest, anywhere, looked_up, postings, barred, scratch)
    return np.sort(places[: _leading(scores, SHORTLIST, COPY_SCORE / 2)])


@njit(cache=True)
def _leading(scores: np.ndarray, usual: int, copy_score: float) -> int:
    """How many of the ranked places to keep: the usual number, and any more that look like copies."""
    count = min(len(scores), usual)
    while count < len(scores) and scores[count] >= max(copy_score, COPY_SHARE * scores[0]):
        count += 1
    return count


@njit(cache=True)
def _write_seeds(rows: np.ndarray, unit: int, peaks: Ints, scores: np.ndarray, sources: Ints) -> int:
    count = _leading(scores, SEEDS, COPY_SCORE)
    for seed in range(count):
        rows[seed] = 0
        rows[seed, 0], rows[seed, 1], rows[seed, 3] = unit, peaks[seed], scores[seed]
        rank, previous = 0, np.inf
        for other in range(len(peaks)):
            if sources[other] == sources[seed]:
                continue
            rows[seed, 2] += scores[other] >= 0.7 * scores[seed]
            # Equal scores come from copies of one source. They are no sign that the words are commonplace.
            if min(abs(scores[other] - scores[seed]), previous - scores[other]) > 0.03 * scores[other]:
                rank, previous = rank + 1, scores[other]
                if rank == 1 or rank == 4:
                    rows[seed, 4 + rank // 4] = scores[other]
    return count
