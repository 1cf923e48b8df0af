"""Local alignment over seeds, at two scales."""

import numpy as np
from numba import njit

from detection.alignment.places import LEAST_SCORE
from detection.text.arrays import Floats, Ints

# What a link between two seeds costs, in nats.
GAP_COST = 0.1  # For each token of the text that it skips.
JUMP_COST = 3.3  # For each factor of e by which it strays from the source's order.
STRAY_COST = 0.18  # For each token of the seeds, if it strays far: a free choice of place flatters any unit.
FREE_GAP = 20  # Across a longer gap, a link must keep to the source's order.
LONGEST_GAP = 150
LONGEST_JUMP = 1000
LEAST_CHAIN_SCORE = 4.0

# A long passage in heavy disguise leaves weak seeds far apart. They must keep pace with the source.
FAINT_SEED_COST = 2.5
FAINT_SEED_CAP = 10.0
FAINT_GAP_COST = 0.03
FAINT_JUMP_COST = 2.5
LONGEST_FAINT_GAP = 400
LEAST_FAINT_SCORE = 22.0


@njit(cache=True)
def best_chains(members: Ints, own: Ints, theirs: Ints, scores: Floats, is_faint: bool) -> list[Ints]:
    """The seeds of each chain, best chain first. A unit joins one chain for each member."""
    totals, links = _linked(members, own, theirs, scores, is_faint)
    units = np.zeros(len(scores), np.int64)  # One number for the seeds of one unit and member.
    for seed in range(1, len(scores)):
        units[seed] = units[seed - 1] + (
            members[seed] != members[seed - 1] or own[seed, 0] != own[seed - 1, 0]
        )
    taken, least = np.zeros(len(scores), np.bool_), LEAST_FAINT_SCORE if is_faint else LEAST_CHAIN_SCORE
    chains = []
    for last in np.argsort(-totals, kind="mergesort"):
        if totals[last] < least:
            break
        rows, seed = [], last
        while seed >= 0 and not taken[units[seed]]:
            rows.append(seed)
            seed = links[seed]
        if rows and totals[last] - (totals[seed] if seed >= 0 else 0) >= least:
            chains.append(np.array(rows[::-1]))
            for row in rows:
                taken[units[row]] = True
    return chains


@njit(cache=True)
def _linked(
    members: Ints, own: Ints, theirs: Ints, scores: Floats, is_faint: bool
) -> tuple[np.ndarray, Ints]:
    """For each seed, the score of the best chain that ends in it, and the seed before it there."""
    totals, links = np.zeros(len(scores)), np.full(len(scores), -1)
    for seed in range(len(scores)):
        for before in range(seed - 1, -1, -1):
            gap, skipped = own[seed, 0] - own[before, 1], theirs[seed, 0] - theirs[before, 1]
            if members[before] != members[seed] or gap > (LONGEST_FAINT_GAP if is_faint else LONGEST_GAP):
                break
            if gap >= 0:
                cost = (
                    _faint_cost(gap, skipped)
                    if is_faint
                    else _cost(gap, skipped, own[seed, 1] - own[before, 0])
                )
                if totals[before] - cost > totals[seed]:
                    totals[seed], links[seed] = totals[before] - cost, before
        totals[seed] += (
            min(scores[seed], FAINT_SEED_CAP) - FAINT_SEED_COST if is_faint else scores[seed] - LEAST_SCORE
        )
    return totals, links


@njit(cache=True)
def _cost(gap: int, skipped: int, tokens: int) -> float:
    jump = abs(skipped - gap)
    if jump > (LONGEST_JUMP if gap <= FREE_GAP else 30 + gap):
        return np.inf
    stray = jump / (jump + 24 + 0.75 * gap)
    return float(GAP_COST * gap + JUMP_COST * np.log1p(jump / 20) + STRAY_COST * stray * tokens / 2)


@njit(cache=True)
def _faint_cost(gap: int, skipped: int) -> float:
    jump = max(0.8 * gap - skipped, skipped - 1.4 * gap, 0.0)
    if jump > 60 + gap:
        return np.inf
    return float(FAINT_GAP_COST * gap + FAINT_JUMP_COST * np.log1p(jump / (20 + gap / 4)))
