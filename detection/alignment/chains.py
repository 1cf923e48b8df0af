"""Joining seeds into candidate passages."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numba import njit

from detection.alignment.linking import best_chains
from detection.alignment.pool import Pool
from detection.alignment.prose import Prose
from detection.alignment.seeds import Seeds, find_seeds
from detection.text.arrays import Floats, Ints, Mask

# Densities, in nats per token.
CLOSE_COPY = 1.8
WEAK = 0.7
FAINT_DENSITY = 0.8
# Shares of a chain's evidence that close copies provide.
MOSTLY_COPIED = 0.6
FAINT_COPIED_SHARE = 0.35
# Lengths and distances, in tokens.
OWN_SENTENCE = 12
STRAYING = 25
OTHER_PASSAGE = 100
FAINT_TOKENS = 250

FAINT_SEEDS = 8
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
        return Chain(self.prose, self.pool, Seeds._make(column[rows] for column in self.seeds), self.chances)

    def followed_by(self, other: "Chain") -> "Chain":
        joined = replace(
            self, seeds=Seeds._make(np.r_[a, b] for a, b in zip(self.seeds, other.seeds, strict=True))
        )
        return joined.part(np.unique(joined.seeds.own[:, 0], return_index=True)[1])


def find_chains(prose: Prose, pool: Pool, barred: Mask, gate: Gate) -> list[Chain]:
    seeds, chances = find_seeds(prose, pool, barred)
    rows, cuts, features = _candidates(seeds, pool.setting, pool.of_peers)
    everything = Chain(prose, pool, seeds, chances)
    return [
        everything.part(rows[cuts[number] : cuts[number + 1]]) for number in np.flatnonzero(gate(features))
    ]


@njit(cache=True, nogil=True)
def _candidates(seeds: Seeds, setting: np.ndarray, of_peers: bool) -> tuple[Ints, Ints, Floats]:
    """The seeds of all chains in a row, where each chain begins among them, and each chain's features."""
    rows, cuts = np.empty(2 * len(seeds.scores), np.int64), [0]
    for is_faint in (False, True):
        if is_faint and of_peers:  # Essays on one prompt often take the same points in the same order.
            break
        for chain in best_chains(seeds.members, seeds.own, seeds.theirs, seeds.scores, is_faint):
            linked, first = chain[_belongs(seeds.own[chain], seeds.theirs[chain], seeds.scores[chain])], 0
            for last in _part_ends(seeds.own[linked], seeds.theirs[linked], seeds.scores[linked]):
                part, first = linked[first:last], last
                if not is_faint or _is_faint_throughout(seeds.own[part], seeds.scores[part]):
                    rows[cuts[-1] : cuts[-1] + len(part)] = part
                    cuts.append(cuts[-1] + len(part))
    features = np.empty((len(cuts) - 1, FEATURE_COUNT), np.float32)
    for number in range(len(features)):
        features[number] = _features(seeds, rows[cuts[number] : cuts[number + 1]], setting)
    return rows, np.array(cuts), features


@njit(cache=True)
def _belongs(own: Ints, theirs: Ints, scores: Floats) -> Mask:
    """Beside a close copy, a weak seed that is out of step with it only shows that the topic is the same."""
    if _copied_share(own, scores) < MOSTLY_COPIED:
        return np.ones(len(scores), np.bool_)
    shift, weak = 0, scores < WEAK * (own[:, 1] - own[:, 0])
    in_step = np.zeros(len(scores), np.bool_)
    for step in (1, -1):
        anchored = False
        for seed in np.arange(len(scores))[::step]:
            if not weak[seed]:
                shift, anchored = theirs[seed].sum() - own[seed].sum(), True
            in_step[seed] |= anchored and abs(theirs[seed].sum() - own[seed].sum() - shift) <= STRAYING
    return in_step


@njit(cache=True)
def _copied_share(own: Ints, scores: Floats) -> float:
    """The share of the evidence that comes from close copies."""
    copied = 0.0
    for seed, score in enumerate(scores):
        copied += score * (score >= CLOSE_COPY * max(OWN_SENTENCE, own[seed, 1] - own[seed, 0]))
    return float(copied / scores.sum())


@njit(cache=True)
def _is_faint_throughout(own: Ints, scores: Floats) -> bool:
    """Not a few strong passages with the writer's own text between them."""
    length = own[-1, 1] - own[0, 0]
    if len(scores) < FAINT_SEEDS or length < FAINT_TOKENS or scores.sum() > FAINT_DENSITY * length:
        return False
    if _copied_share(own, scores) > FAINT_COPIED_SHARE:
        return False
    return bool((own[1:, 0] - own[:-1, 1]).max() <= length / 4)


@njit(cache=True)
def _part_ends(own: Ints, theirs: Ints, scores: Floats) -> list[int]:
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
    cuts.append(len(own))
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
