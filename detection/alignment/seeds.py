"""For each unit of a text, the places in the pool that explain its words best.

A score is a log-likelihood ratio, in nats: the unit's words drawn from around that place, against drawn by
chance. Words count in any order and from the neighbouring sentences too, so shuffling, splitting and merging
leave a seed standing.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from detection.alignment.pool import OWN_TEXT_WEIGHT, Pool, Postings, keys_of
from detection.alignment.prose import Prose
from detection.text.arrays import Floats, Ints, Mask

# The chance that a word of a reused unit is one given word of the source: in its counterpart, near or far.
SAME_UNIT, NEAR, FAR = 0.02, 0.005, 0.0006
NEAR_TOKENS, FAR_TOKENS = 15, 150
PAIR_WEIGHT = 0.35
MISS_COST = 0.45
LEAST_GAIN = 0.7
LEAST_SCORE = 4.0
MOST_POSTINGS = 256  # Keeps the work per word flat, however large the class.
SEEDS = 8
COPY_SEEDS = 64
COPY_SCORE = 25.0


class Seeds(NamedTuple):
    """Sorted by member, then along the text."""

    members: Ints
    own: Ints  # The unit's range of tokens.
    theirs: Ints  # That of its counterpart in the member.
    scores: Floats
    rivals: Floats  # The best and the fourth best score of other sources for the same unit.
    sharers: Ints  # How many sources explain the unit about as well.


class Tally(NamedTuple):
    """Working space with one entry for each unit of the pool."""

    totals: np.ndarray
    given: np.ndarray  # What the latest key to reach the place gave it.
    givers: Ints
    touched: Ints  # The places with a total, packed at the front.


def find_seeds(prose: Prose, pool: Pool, barred: Mask) -> tuple[Seeds, Floats]:
    """The seeds outside the barred members, and each token's chance in text that was not copied."""
    keys = keys_of(prose)
    firsts, lasts, chances = pool.look_up(keys)
    units = np.searchsorted(prose.unit_cuts, keys.tokens, "right") - 1
    order = np.lexsort((firsts, lasts, units))
    cuts = np.searchsorted(units[order], np.arange(len(prose.unit_cuts)))
    looked_up = firsts[order], lasts[order], chances[order], keys.is_pair[order]
    rows = _seed_rows(cuts, looked_up, pool.postings, pool.sources, barred)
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


@njit(cache=True)
def _seed_rows(
    cuts: Ints, looked_up: tuple[Ints, Ints, Floats, Mask], postings: Postings, sources: Ints, barred: Mask
) -> np.ndarray:
    firsts, lasts, chances, is_pair = looked_up
    size = len(postings.unit_members)
    tally = Tally(np.zeros(size + 1), np.zeros(size), np.full(size, -1), np.empty(size, np.int64))
    rows, row_count = np.empty((2 * COPY_SEEDS, 6)), 0
    for unit in range(len(cuts) - 1):
        count, misses = 0, 0.0
        for key in range(cuts[unit], cuts[unit + 1]):
            first, last = firsts[key], lasts[key]
            if first < last and key > cuts[unit] and first == firsts[key - 1] and last == lasts[key - 1]:
                continue  # The unit repeats the key.
            misses += MISS_COST * (not is_pair[key] and last - first <= MOST_POSTINGS)
            found = first, min(last, first + MOST_POSTINGS)
            count = _add_key(tally, count, key, found, chances[key], is_pair[key], postings, barred)
        if row_count + COPY_SEEDS > len(rows):
            rows = np.concatenate((rows, rows))
        peaks = _peaks(tally.touched[:count], tally.totals, misses + LEAST_SCORE, postings.unit_members)
        peak_sources = sources[postings.unit_members[peaks]]
        row_count += _write_seeds(rows[row_count:], unit, peaks, tally.totals[peaks] - misses, peak_sources)
        tally.totals[tally.touched[:count]] = 0
    return rows[:row_count]


@njit(cache=True)
def _add_key(
    tally: Tally,
    count: int,
    key: int,
    found: tuple[int, int],
    chance: float,
    is_pair: bool,
    postings: Postings,
    barred: Mask,
) -> int:
    """Credits the places at and around the key's postings, each once. Returns how many are now touched."""
    totals, given, givers, touched = tally
    members, starts, ends = postings.unit_members, postings.unit_starts, postings.unit_ends
    usual = _gains(chance, is_pair)
    for posting in range(*found):
        place, repeats = postings.units[posting], OWN_TEXT_WEIGHT * postings.own_share[posting]
        if barred[members[place]]:
            continue
        same, near, far = _gains(chance + repeats, is_pair) if repeats else usual
        reach = FAR_TOKENS if far > LEAST_GAIN else NEAR_TOKENS if near > LEAST_GAIN else 0
        other = place
        while other > 0 and members[other - 1] == members[place] and starts[place] - ends[other - 1] < reach:
            other -= 1
        while (
            other < len(members) and members[other] == members[place] and starts[other] - ends[place] < reach
        ):
            gap = max(starts[place] - ends[other], starts[other] - ends[place])
            gain = same if other == place else near if gap < NEAR_TOKENS else far
            already = given[other] if givers[other] == key else 0.0
            if gain > already:
                if totals[other] == 0:
                    touched[count] = other
                    count += 1
                totals[other] += gain - already
                given[other], givers[other] = gain, key
            other += 1
    return count


@njit(cache=True)
def _gains(chance: float, is_pair: bool) -> tuple[float, float, float]:
    if is_pair:
        same = PAIR_WEIGHT * np.log1p(SAME_UNIT / chance)
        return same, same / 2, 0.0
    return np.log1p(SAME_UNIT / chance), np.log1p(NEAR / chance), np.log1p(FAR / chance)


@njit(cache=True)
def _peaks(touched: Ints, totals: np.ndarray, least: float, members: Ints) -> Ints:
    """The places that beat their neighbours, best first."""
    peaks, count = np.empty(len(touched), np.int64), 0
    for place in touched:
        if totals[place] < least:
            continue
        if place > 0 and totals[place - 1] >= totals[place] and members[place - 1] == members[place]:
            continue
        if totals[place + 1] > totals[place] and members[place + 1] == members[place]:
            continue
        peaks[count] = place
        count += 1
    return peaks[np.argsort(-totals[peaks[:count]], kind="mergesort")]


@njit(cache=True)
def _write_seeds(rows: np.ndarray, unit: int, peaks: Ints, scores: np.ndarray, sources: Ints) -> int:
    count = min(len(peaks), SEEDS)
    while count < min(len(peaks), COPY_SEEDS) and scores[count] >= max(COPY_SCORE, 0.6 * scores[0]):
        count += 1
    for seed in range(count):
        rows[seed] = 0
        rows[seed, 0], rows[seed, 1], rows[seed, 3] = unit, peaks[seed], scores[seed]
        rank, previous = 0, np.inf
        for other in range(min(len(peaks), COPY_SEEDS)):
            if sources[other] == sources[seed]:
                continue
            rows[seed, 2] += scores[other] >= 0.7 * scores[seed]
            # Equal scores come from copies of one source. They are no sign that the words are commonplace.
            if min(abs(scores[other] - scores[seed]), previous - scores[other]) > 0.03 * scores[other]:
                rank, previous = rank + 1, scores[other]
                if rank == 1 or rank == 4:
                    rows[seed, 4 + rank // 4] = scores[other]
    return count
