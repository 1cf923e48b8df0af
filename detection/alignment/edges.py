"""Choosing where a passage starts and ends, in the text and in the source.

Every sentence edge and every edge of a shared run is an option. One model scores starts; an end is a start
of the window read backwards.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from detection.alignment.passage import Passage
from detection.alignment.tiling import Side, Tiling
from detection.text.arrays import Floats, Ints
from detection.text.trees import Trees

REACHES = (3, 8, 20, 50)
DEEPEST = 400  # An edge lies no further inside the seeds than this.


class Options(NamedTuple):
    positions: Ints
    features: Floats


def best_passage(tiling: Tiling, options: list[Options], model: Trees) -> Passage:
    chances = model.probabilities(np.concatenate([option.features for option in options]))
    edges, certainties = [], []
    for positions, _ in options:
        weights, chances = chances[: len(positions)], chances[len(positions) :]
        totals = np.cumsum(weights)
        median = np.searchsorted(totals, totals[-1] / 2)  # Of all choices it is wrong by the fewest words.
        edges.append(int(positions[median]))
        certainties.append(weights[np.abs(positions - positions[median]) <= 3].sum() / totals[-1])
    here, there = tiling.own.start, tiling.theirs.start
    own, theirs = range(here + edges[0], here + edges[1]), range(there + edges[2], there + edges[3])
    return Passage(tiling, own, theirs, float(min(certainties)))


def edge_options(tiling: Tiling, meanings: tuple[Floats, Floats] | None = None) -> list[Options]:
    """The options for the start and the end in the text, then for those in the source."""
    options = []
    for number, (side, other) in enumerate(((tiling.own, tiling.theirs), (tiling.theirs, tiling.own))):
        meaning = meanings[number] if meanings else np.empty((0, len(side.gains)), np.float32)
        options += [
            Options(*_options(side, other, meaning, number, backwards)) for backwards in (False, True)
        ]
    return options


@njit(cache=True)
def _options(
    side: Side, other: Side, meaning: Floats, is_source: int, backwards: bool
) -> tuple[Ints, Floats]:
    length = len(side.gains)
    if backwards:
        side, other = _reversed(side, len(other.gains)), _reversed(other, length)
        meaning = meaning[:, ::-1].copy()
    sums = _running_sums(side, meaning)
    first, last = side.core
    means = (sums[:, last] - sums[:, first]) / (last - first)
    other_length = other.core[1] - other.core[0]
    whole = np.append(means, np.array([is_source, backwards, last - first, other_length], np.float64))
    slopes = [sums[0] - share * means[0] * np.arange(length + 1) for share in (0.0, 0.2, 0.5)]
    lowest = [slope[:last].min() for slope in slopes]
    positions = np.array([cut for cut in range(min(last, first + DEEPEST)) if _is_option(side, cut)])
    rows = np.empty((len(positions), len(whole) + len(sums) * 2 * (len(REACHES) + 1) + 19), np.float32)
    for row, cut in enumerate(positions):
        before, after = _to_break(side.breaks, cut, -1), _to_break(side.breaks, cut, 1)
        values = list(whole)
        for running in sums:
            for outer, inner in [(reach, reach) for reach in REACHES] + [(before, after)]:
                values.append((running[cut] - running[max(0, cut - outer)]) / max(1, outer))
                values.append((running[min(length, cut + inner)] - running[cut]) / inner)
        for number, slope in enumerate(
            slopes
        ):  # What moving the edge would win: anywhere, outwards, inwards.
            values.append(slope[cut] - lowest[number])
            values.append(slope[cut] - slope[max(0, cut - 100) : cut + 1].min())
            values.append(slope[cut] - slope[cut : min(last, cut + 100)].min())
        lead, their_lead, their_place = _lead_in(side, other, cut)
        for value in (
            side.breaks[cut],
            before,
            after,
            cut - first,
            min(cut, 60),
            lead,
            their_lead,
            their_place,
        ):
            values.append(value)
        values.append(lead - their_lead)
        values.append((last - cut) / other_length)
        rows[row] = np.array(values)
    return length - positions if backwards else positions, rows


@njit(cache=True)
def _reversed(side: Side, other_length: int) -> Side:
    length = len(side.gains)
    partners = np.where(side.partners < 0, -1, other_length - 1 - side.partners)
    return Side(
        side.start,
        (length - side.core[1], length - side.core[0]),
        partners[::-1].copy(),
        side.runs[::-1].copy(),
        side.gains[::-1].copy(),
        side.kin,  # Edges do not look at it.
        side.kinship[::-1].copy(),
        side.is_content[::-1].copy(),
        side.breaks[::-1].copy(),
    )


@njit(cache=True)
def _running_sums(side: Side, meaning: Floats) -> np.ndarray:
    sums = np.zeros((5 + len(meaning), len(side.gains) + 1))
    for token, run in enumerate(side.runs):
        sums[0, token + 1] = sums[0, token] + side.gains[token]
        for row, shortest in enumerate((1, 2, 4)):
            sums[row + 1, token + 1] = sums[row + 1, token] + (run >= shortest)
        sums[4, token + 1] = sums[4, token] + side.kinship[token]
        for row in range(len(meaning)):
            sums[row + 5, token + 1] = sums[row + 5, token] + meaning[row, token]
    return sums


@njit(cache=True)
def _is_option(side: Side, cut: int) -> bool:
    if side.breaks[cut] or cut == side.core[0] or cut == 0:
        return True
    opens_run = side.partners[cut] >= 0 and (side.runs[cut - 1] == 0 or side.runs[cut] > side.runs[cut - 1])
    return bool(
        opens_run
        and (side.runs[cut] >= 2 or side.gains[cut] > 3)
        and side.gains[max(0, cut - 5) : cut].sum() < 5
    )


@njit(cache=True)
def _to_break(breaks: Ints, cut: int, step: int) -> int:
    """The number of tokens from the cut to the next break in that direction."""
    position = cut + step
    while 0 < position < len(breaks) - 1 and not breaks[position] and abs(position - cut) < 60:
        position += step
    return abs(max(0, position) - cut)


@njit(cache=True)
def _lead_in(side: Side, other: Side, cut: int) -> tuple[int, int, int]:
    """How far in the first telling word is, how far its partner is into its sentence, and where that is."""
    for token in range(cut, min(cut + 60, len(side.gains))):
        if side.gains[token] > 2.5:
            partner = side.partners[token]
            their_lead = 0 if other.breaks[partner] else _to_break(other.breaks, partner, -1)
            return token - cut, their_lead, partner - other.core[0]
    return 60, 0, 0
