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
PAIR_WEIGHT = 0.35
MISS_COST = 0.45
LEAST_GAIN = 0.7
LEAST_SCORE = 4.0
MOST_POSTINGS = 256  # Keeps the work per word flat, however large the class.
SEEDS = 8
COPY_SEEDS = 64
COPY_SCORE = 25.0
STEPS = 1 << 16  # To a nat. Totals are integers, so that equal evidence makes equal totals.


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


@njit(cache=True, nogil=True)
def _seed_rows(
    cuts: Ints, looked_up: tuple[Ints, Ints, Floats, Mask], postings: Postings, sources: Ints, barred: Mask
) -> np.ndarray:
    firsts, lasts, chances, is_pair = looked_up
    totals, kept = np.zeros((2, len(postings.unit_members) + 1), np.int32)
    touched = np.empty((np.diff(cuts).max() * MOST_POSTINGS, 2), np.uint32)
    rows, row_count = np.empty((2 * COPY_SEEDS, 6)), 0
    for unit in range(len(cuts) - 1):
        count, misses = 0, 0.0
        for key in range(cuts[unit], cuts[unit + 1]):
            first, last = firsts[key], lasts[key]
            if first < last and key > cuts[unit] and first == firsts[key - 1] and last == lasts[key - 1]:
                continue  # The unit repeats the key.
            misses += MISS_COST * (not is_pair[key] and last - first <= MOST_POSTINGS)
            found = first, min(last, first + MOST_POSTINGS)
            count += _add_key(totals, touched[count:], found, chances[key], is_pair[key], postings, barred)
        if row_count + COPY_SEEDS > len(rows):
            rows = np.concatenate((rows, rows))
        high = _take_high(totals, touched[:count], int((misses + LEAST_SCORE) * STEPS), kept)
        peaks = _peaks(high, kept, postings.unit_members)
        peak_sources = sources[postings.unit_members[peaks]]
        row_count += _write_seeds(rows[row_count:], unit, peaks, kept[peaks] / STEPS - misses, peak_sources)
        kept[high] = 0
    return rows[:row_count]


@njit(cache=True)
def _add_key(
    totals: np.ndarray,
    touched: np.ndarray,
    found: tuple[int, int],
    chance: float,
    is_pair: bool,
    postings: Postings,
    barred: Mask,
) -> int:
    """Credits the places at and around the key's postings, each once. Returns how many ranges it touched."""
    _, units, own_share, members, _, _, surroundings = postings
    same, near, far = usual = _gains(chance, is_pair)
    count, previous, repeats = 0, -1, 0.0
    far_end = near_end = np.uint32(0)  # The postings are in order, so what lies before these has its credit.
    for posting in range(*found):
        place = units[posting]
        if place == previous or barred[members[place]]:
            continue
        if own_share[posting] != repeats:
            repeats = own_share[posting]
            same, near, far = _gains(chance + OWN_TEXT_WEIGHT * repeats, is_pair) if repeats else usual
        previous = place
        totals[place] += same - near
        touched[count, 0], touched[count, 1] = place, place + 1
        if near:
            start, near_end = max(near_end, surroundings[place, 1, 0]), surroundings[place, 1, 1]
            touched[count, 0], touched[count, 1] = start, near_end
            for other in range(start, near_end):
                totals[other] += near - far
        if far:
            start, far_end = max(far_end, surroundings[place, 0, 0]), surroundings[place, 0, 1]
            touched[count, 0], touched[count, 1] = start, far_end
            for other in range(start, far_end):
                totals[other] += far
        count += 1
    return count


@njit(cache=True)
def _gains(chance: float, is_pair: bool) -> tuple[int, int, int]:
    """For the unit itself, near it and far from it. A gain too small to be worth spreading is none."""
    same = np.log1p(SAME_UNIT / chance) * (PAIR_WEIGHT if is_pair else 1)
    near, far = (same / 2, 0.0) if is_pair else (np.log1p(NEAR / chance), np.log1p(FAR / chance))
    return int(STEPS * same), int(STEPS * near) * (near > LEAST_GAIN), int(STEPS * far) * (far > LEAST_GAIN)


@njit(cache=True)
def _take_high(totals: np.ndarray, touched: np.ndarray, least: int, kept: np.ndarray) -> Ints:
    """Clears the totals, moves those that reach `least` to `kept`, and returns their places."""
    high = []
    for number in range(len(touched)):
        for place in range(touched[number, 0], touched[number, 1]):
            if totals[place] >= least:
                kept[place] = totals[place]
                high.append(np.int64(place))
            totals[place] = 0
    return np.array(high, np.int64)


@njit(cache=True)
def _peaks(places: Ints, totals: np.ndarray, members: Ints) -> Ints:
    """The best of the places that beat their neighbours, best first. Ties go by place."""
    ranks, count = np.empty(len(places), np.int64), 0
    for place in places:
        if place > 0 and totals[place - 1] >= totals[place] and members[place - 1] == members[place]:
            continue
        if totals[place + 1] > totals[place] and members[place + 1] == members[place]:
            continue
        ranks[count] = place - (np.int64(totals[place]) << 32)
        count += 1
    return np.sort(ranks[:count])[:COPY_SEEDS] & 0xFFFF_FFFF


@njit(cache=True)
def _write_seeds(rows: np.ndarray, unit: int, peaks: Ints, scores: np.ndarray, sources: Ints) -> int:
    count = min(len(peaks), SEEDS)
    while count < len(peaks) and scores[count] >= max(COPY_SCORE, 0.6 * scores[0]):
        count += 1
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
