"""How well the places in a pool explain the words of one unit.

A score is a log-likelihood ratio, in nats: the unit's words drawn from around that place, against drawn by
chance. Words count in any order and from the neighbouring sentences too, so shuffling, splitting and merging
leave a score standing.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from detection.alignment.pool import OWN_TEXT_WEIGHT, Postings
from detection.text.arrays import Floats, Ints, Mask

# The chance that a word of a reused unit is one given word of the source: in its counterpart, near or far.
SAME_UNIT, NEAR, FAR = 0.02, 0.005, 0.0006
PAIR_WEIGHT = 0.35
MISS_COST = 0.45
LEAST_GAIN = 0.7
LEAST_SCORE = 4.0
MOST_POSTINGS = 256  # Keeps the work per word flat, however large the class.
MOST_PLACES = 64
STEPS = 1 << 16  # To a nat. Totals are integers, so that equal evidence makes equal totals.


class LookedUp(NamedTuple):
    """A text's keys, unit by unit and the rarest first."""

    firsts: Ints  # The range of each key's postings.
    lasts: Ints
    chances: Floats
    is_pair: Mask


class Scratch(NamedTuple):
    """Room to work in, which a whole text shares. Both tallies are zero between calls."""

    totals: np.ndarray
    kept: np.ndarray
    touched: np.ndarray
    followed: Ints

    @classmethod
    def sized(cls, postings: Postings, most_keys: int) -> "Scratch":
        totals, kept = np.zeros((2, len(postings.unit_members) + 1), np.int32)
        touched = np.empty((most_keys * MOST_POSTINGS, 2), np.uint32)
        return cls(totals, kept, touched, np.empty(MOST_POSTINGS, np.int64))


@njit(cache=True)
def best_places(
    keys: range, around: Ints, looked_up: LookedUp, postings: Postings, barred: Mask, scratch: Scratch
) -> tuple[Ints, np.ndarray]:
    """The places and their scores, best first. `around` narrows the search to some places, if it has any."""
    firsts, lasts, chances, is_pair = looked_up
    totals, kept, touched, followed = scratch
    count, misses = 0, 0.0
    for key in keys:
        first, last = firsts[key], lasts[key]
        if first < last and key > keys.start and first == firsts[key - 1] and last == lasts[key - 1]:
            continue  # The unit repeats the key.
        misses += MISS_COST * (not is_pair[key] and last - first <= MOST_POSTINGS)
        found = followed[: _follow(followed, first, last, around, postings)]
        count += _add_key(totals, touched[count:], found, chances[key], is_pair[key], postings, barred)
    high = _take_high(totals, touched[:count], int((misses + LEAST_SCORE) * STEPS), kept)
    peaks = _peaks(high, kept, postings.unit_members)
    scores = kept[peaks] / STEPS - misses
    kept[high] = 0
    return peaks, scores


@njit(cache=True)
def _follow(followed: Ints, first: int, last: int, around: Ints, postings: Postings) -> int:
    """Lists the postings that lie around the sorted places, or else the first ones. Returns how many."""
    count = 0 if len(around) else min(last - first, len(followed))
    for number in range(count):
        followed[number] = first + number
    for place in around:
        start, end = postings.surroundings[place, 0]
        first += int(np.searchsorted(postings.units[first:last], start))
        while first < last and postings.units[first] < end and count < len(followed):
            followed[count] = first
            count, first = count + 1, first + 1
    return count


@njit(cache=True)
def _add_key(
    totals: np.ndarray,
    touched: np.ndarray,
    found: Ints,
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
    for posting in found:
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
    return np.sort(ranks[:count])[:MOST_PLACES] & 0xFFFF_FFFF
