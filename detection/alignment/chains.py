"""Joining seeds into candidate passages."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numba import njit

from detection.alignment.pool import Pool
from detection.alignment.prose import Prose
from detection.alignment.seeds import LEAST_SCORE, Seeds, find_seeds
from detection.text.arrays import Floats, Ints, Mask

# What a link between two seeds costs, in nats.
GAP_COST = 0.1  # For each token of the text that it skips.
JUMP_COST = 3.3  # For each factor of e by which it strays from the source's order.
STRAY_COST = 0.18  # For each token of the seeds, if it strays far: a free choice of place flatters any unit.
FREE_GAP = 20  # Across a longer gap, a link must keep to the source's order.
LONGEST_GAP = 150
LONGEST_JUMP = 1000
LEAST_CHAIN_SCORE = 4.0
CLOSE_COPY = 1.8  # Nats per token.
OWN_SENTENCE = 12
OTHER_PASSAGE = 100
FEATURE_COUNT = 17

Gate = Callable[[Floats], Mask]  # Which chains to keep, given their features.


@dataclass(frozen=True)
class Chain:
    """Units of a text, in order, and their likely counterparts in one member of a pool."""

    prose: Prose
    pool: Pool
    seeds: Seeds
    chances: Floats  # For each token of the text, its chance in text that was not copied.

    @property
    def member(self) -> int:
        return int(self.seeds.members[0])

    @property
    def source(self) -> Prose:
        return self.pool.members[self.member]

    @cached_property
    def features(self) -> Floats:
        return _features(self.seeds, np.arange(len(self.seeds.scores)), self.pool.setting)

    def part(self, rows: Ints | Mask) -> "Chain":
        return Chain(self.prose, self.pool, Seeds(*(column[rows] for column in self.seeds)), self.chances)

    def followed_by(self, other: "Chain") -> "Chain":
        joined = replace(self, seeds=Seeds(*map(np.concatenate, zip(self.seeds, other.seeds, strict=True))))
        return joined.part(np.unique(joined.seeds.own[:, 0], return_index=True)[1])


def find_chains(prose: Prose, pool: Pool, barred: Mask, gate: Gate) -> list[Chain]:
    seeds, chances = find_seeds(prose, pool, barred)
    rows, cuts, features = _candidates(seeds, pool.setting)
    everything = Chain(prose, pool, seeds, chances)
    return [
        everything.part(rows[cuts[number] : cuts[number + 1]]) for number in np.flatnonzero(gate(features))
    ]


@njit(cache=True)
def _candidates(seeds: Seeds, setting: np.ndarray) -> tuple[Ints, Ints, Floats]:
    """The seeds of all chains in a row, where each chain begins among them, and each chain's features."""
    rows, cuts = np.empty(len(seeds.scores), np.int64), [0]
    for linked in _best_chains(seeds.members, seeds.own, seeds.theirs, seeds.scores):
        first = cuts[-1]
        rows[first : first + len(linked)] = linked
        for cut in _clean_breaks(seeds.own[linked], seeds.theirs[linked], seeds.scores[linked]):
            cuts.append(first + cut)
        cuts.append(first + len(linked))
    features = np.empty((len(cuts) - 1, FEATURE_COUNT), np.float32)
    for number in range(len(features)):
        features[number] = _features(seeds, rows[cuts[number] : cuts[number + 1]], setting)
    return rows, np.array(cuts), features


@njit(cache=True)
def _best_chains(members: Ints, own: Ints, theirs: Ints, scores: Floats) -> list[Ints]:
    """Local alignment over the seeds, best chain first. A unit joins one chain for each member."""
    totals, links = _linked(members, own, theirs, scores)
    taken = {(-1, -1)}
    chains = []
    for last in np.argsort(-totals, kind="mergesort"):
        rows, seed = [], last
        while seed >= 0 and (members[seed], own[seed, 0]) not in taken:
            rows.append(seed)
            seed = links[seed]
        if rows and totals[last] - (totals[seed] if seed >= 0 else 0) >= LEAST_CHAIN_SCORE:
            chains.append(np.array(rows[::-1]))
            for row in rows:
                taken.add((members[row], own[row, 0]))
    return chains


@njit(cache=True)
def _linked(members: Ints, own: Ints, theirs: Ints, scores: Floats) -> tuple[np.ndarray, Ints]:
    """For each seed, the score of the best chain that ends in it, and the seed before it there."""
    totals, links = np.zeros(len(scores)), np.full(len(scores), -1)
    for seed in range(len(scores)):
        for before in range(seed - 1, -1, -1):
            gap = own[seed, 0] - own[before, 1]
            if members[before] != members[seed] or gap > LONGEST_GAP:
                break
            jump = abs(theirs[seed, 0] - theirs[before, 1] - gap)
            if gap >= 0 and jump <= (LONGEST_JUMP if gap <= FREE_GAP else 30 + gap):
                tokens, stray = (own[seed, 1] - own[before, 0]) / 2, jump / (jump + 24 + 0.75 * gap)
                cost = GAP_COST * gap + JUMP_COST * np.log1p(jump / 20) + STRAY_COST * stray * tokens
                if totals[before] - cost > totals[seed]:
                    totals[seed], links[seed] = totals[before] - cost, before
        totals[seed] += scores[seed] - LEAST_SCORE
    return totals, links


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
def _features(seeds: Seeds, rows: Ints, setting: np.ndarray) -> Floats:
    own, theirs, scores = seeds.own[rows], seeds.theirs[rows], seeds.scores[rows]
    rivals, sharers = seeds.rivals[rows], seeds.sharers[rows]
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
    return np.append(np.array(features), setting).astype(np.float32)
