"""Joining seeds into candidate passages."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numba import njit

from detection.alignment.pool import Pool
from detection.alignment.prose import Prose
from detection.alignment.seeds import LEAST_SCORE, find_seeds
from detection.text.arrays import Floats, Ints, Mask

GAP_COST = 0.08  # For each token of the text that a link skips.
JUMP_COST = 1.5  # For each factor of e by which a link strays from the source's order.
FREE_GAP = 50  # Across a longer gap, a link must keep to the source's order.
LONGEST_GAP = 200
LONGEST_JUMP = 1000
LEAST_CHAIN_SCORE = 7.0
CLOSE_COPY = 1.8  # Nats per token.
OWN_SENTENCE = 20
OTHER_PASSAGE = 100


@dataclass(frozen=True)
class Chain:
    """Units of a text and their likely counterparts in one member of a pool, as ranges of tokens."""

    prose: Prose
    source: Prose
    member: int
    among_peers: bool
    own: Ints
    theirs: Ints
    chances: Floats
    features: Floats


def find_chains(prose: Prose, pool: Pool, barred: Mask) -> list[Chain]:
    seeds = find_seeds(prose, pool, barred)
    members = pool.postings.unit_members[seeds.places]
    own = np.column_stack([prose.unit_cuts[seeds.units], prose.unit_cuts[seeds.units + 1]])
    theirs = np.column_stack([pool.postings.unit_starts[seeds.places], pool.postings.unit_ends[seeds.places]])
    setting = np.array([pool.of_peers, np.log(pool.size), np.log(len(pool.members))])
    chains = []
    for linked in _best_chains(np.argsort(members, kind="stable"), members, own, theirs, seeds.scores):
        for rows in _parts(linked, own, theirs, seeds.scores):
            ranges, member = (own[rows], theirs[rows]), int(members[rows[0]])
            features = _features(
                *ranges, seeds.scores[rows], seeds.rivals[rows], seeds.sharers[rows], setting
            )
            chains.append(
                Chain(prose, pool.members[member], member, pool.of_peers, *ranges, seeds.chances, features)
            )
    return chains


@njit(cache=True)
def _best_chains(order: Ints, members: Ints, own: Ints, theirs: Ints, scores: Floats) -> list[Ints]:
    """Local alignment over the seeds, best chain first. A unit joins one chain for each member."""
    totals, links = _linked(order, members, own, theirs, scores)
    taken = {(-1, -1)}
    chains = []
    for last in np.argsort(-totals, kind="mergesort"):
        rows, seed = [], last
        while seed >= 0 and (members[seed], own[seed, 0]) not in taken:
            rows.append(seed)
            seed = links[seed]
        if rows and totals[last] - (totals[seed] if seed >= 0 else 0) >= LEAST_CHAIN_SCORE - LEAST_SCORE:
            chains.append(np.array(rows[::-1]))
            for row in rows:
                taken.add((members[row], own[row, 0]))
    return chains


@njit(cache=True)
def _linked(order: Ints, members: Ints, own: Ints, theirs: Ints, scores: Floats) -> tuple[np.ndarray, Ints]:
    totals, links = np.zeros(len(order)), np.full(len(order), -1)
    for position, seed in enumerate(order):
        for before in order[:position][::-1]:
            gap = own[seed, 0] - own[before, 1]
            if members[before] != members[seed] or gap > LONGEST_GAP:
                break
            jump = abs(theirs[seed, 0] - theirs[before, 1] - gap)
            if gap >= 0 and jump <= (LONGEST_JUMP if gap <= FREE_GAP else 30 + gap):
                total = totals[before] - GAP_COST * gap - JUMP_COST * np.log1p(jump / 20)
                if total > totals[seed]:
                    totals[seed], links[seed] = total, before
        totals[seed] += scores[seed] - LEAST_SCORE
    return totals, links


def _parts(rows: Ints, own: Ints, theirs: Ints, scores: Floats) -> Iterator[Ints]:
    cuts = _clean_breaks(own[rows], theirs[rows], scores[rows]) if len(rows) > 1 else []
    return (rows[first:last] for first, last in pairwise([0, *cuts, len(rows)]))


@njit(cache=True)
def _clean_breaks(own: Ints, theirs: Ints, scores: Floats) -> list[int]:
    """Where one passage ends and another begins. In loose paraphrase, gaps and jumps are to be expected."""
    cuts, first = [], 0
    for cut in range(1, len(own)):
        left, right = slice(max(first, cut - 6), cut), slice(cut, cut + 6)
        gap = own[cut, 0] - own[cut - 1, 1]
        if gap < OWN_SENTENCE and abs(theirs[cut, 0] - theirs[cut - 1, 1]) < OTHER_PASSAGE:
            continue
        density = [scores[side].sum() / (own[side, 1] - own[side, 0]).sum() for side in (left, right)]
        apart = max(
            theirs[cut:, 0].min() - theirs[first:cut, 1].max(),
            theirs[first:cut, 0].min() - theirs[cut:, 1].max(),
        )
        in_order = _in_order(own[left], theirs[left]) or _in_order(own[right], theirs[right])
        if (gap >= OWN_SENTENCE and max(density) >= CLOSE_COPY) or (apart >= OTHER_PASSAGE and in_order):
            cuts.append(cut)
            first = cut
    return cuts


@njit(cache=True)
def _in_order(own: Ints, theirs: Ints) -> bool:
    """Whether the seeds are enough for a passage of their own, and keep close together in the source."""
    length = own[-1, 1] - own[0, 0]
    return bool(len(own) > 1 and length >= 45 and theirs.max() - theirs.min() <= 1.5 * length)


@njit(cache=True)
def _features(
    own: Ints, theirs: Ints, scores: Floats, rivals: Floats, sharers: Ints, setting: np.ndarray
) -> Floats:
    length, total = own[-1, 1] - own[0, 0], scores.sum()
    features = [
        total,
        total / length,
        scores.max(),
        total - scores.max(),
        total - rivals[:, 0].sum(),
        total - rivals[:, 1].sum(),
        rivals[:, 0].sum() / total,
        rivals[:, 1].sum() / total,
        (sharers * scores).sum() / total,
        len(scores),
        length,
        (own[:, 1] - own[:, 0]).sum() / length,
        (theirs.max() - theirs.min()) / length,
        np.log1p(np.abs(theirs[1:, 0] - theirs[:-1, 1])).sum() / max(1, len(scores) - 1),
    ]
    return np.concatenate((np.array(features), setting)).astype(np.float32)
