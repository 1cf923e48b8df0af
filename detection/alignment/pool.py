"""The texts that one text is compared with, and how common each word is among them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from detection.alignment.prose import Prose
from detection.text.arrays import Floats, Ints, Mask, gram_ids

# Counts in a short text say little, so every text is taken to be this much longer.
UNSEEN_TOKENS = 1000
PRIOR_WEIGHT, POOL_WEIGHT = 0.4, 0.3
OWN_TEXT_WEIGHT = 0.15  # For each of the two texts.
COLLOCATION = 10  # Neighbours go together more often than their own frequencies predict.
RAREST_PAIR = 5e-5
NEAR_TOKENS, FAR_TOKENS = 15, 150


class Keys(NamedTuple):
    """What is looked up: each content term, and each two neighbouring terms of any kind."""

    ids: Ints
    tokens: Ints
    is_pair: Mask
    prior: Floats  # Its share of text in general.
    own_share: Floats  # Its share of the rest of its own text.


class Postings(NamedTuple):
    """Every key of the pool, sorted, and where the units that hold them lie."""

    ids: Ints
    units: Ints
    own_share: Floats
    unit_members: Ints
    unit_starts: Ints
    unit_ends: Ints
    # For each unit, the range of its member's units that are within FAR_TOKENS, and within NEAR_TOKENS.
    surroundings: np.ndarray


class Pool:
    def __init__(self, members: Sequence[Prose], sources: Sequence[int], of_peers: bool = False) -> None:
        """`sources` numbers the members; excerpts of one source have one number."""
        self.members = members
        self.sources = np.array(sources, np.int64)
        self.of_peers = of_peers
        self.size = sum(map(len, members))
        self.setting = np.array([of_peers, np.log(self.size), np.log(len(members))])  # As the models see it.
        self.postings = _postings(members)

    def look_up(self, keys: Keys) -> tuple[Ints, Ints, Floats]:
        """Each key's range of postings, and the chance of meeting it in text that was not copied.

        Words of the prompt or the topic are common in the pool or in the text itself, so they prove little.
        """
        order = np.argsort(keys.ids)
        firsts, lasts = np.empty((2, len(order)), np.int64)
        firsts[order] = np.searchsorted(self.postings.ids, keys.ids[order], "left")
        lasts[order] = np.searchsorted(self.postings.ids, keys.ids[order], "right")
        others = np.maximum(0, lasts - firsts - 1 - self.of_peers)  # Among peers the text is a member too.
        pool_share = others / (self.size + UNSEEN_TOKENS)
        chances = PRIOR_WEIGHT * keys.prior + POOL_WEIGHT * pool_share + OWN_TEXT_WEIGHT * keys.own_share
        return firsts, lasts, chances.astype(np.float32)


def keys_of(prose: Prose) -> Keys:
    singles, pairs = np.flatnonzero(prose.is_content), np.arange(len(prose) - 1)
    left, right = prose.frequencies[:-1], prose.frequencies[1:]
    pair_prior = np.minimum(COLLOCATION * left * right, np.minimum(left, right) / 2) + RAREST_PAIR
    ids = np.concatenate([prose.terms[singles], gram_ids(prose.terms, 2)])
    _, kinds, counts = np.unique(ids, return_inverse=True, return_counts=True)
    return Keys(
        ids=ids,
        tokens=np.concatenate([singles, pairs]),
        is_pair=np.arange(len(ids)) >= len(singles),
        prior=np.concatenate([prose.frequencies[singles], pair_prior]),
        own_share=((counts[kinds] - 1) / (len(prose) + UNSEEN_TOKENS)).astype(np.float32),
    )


def _postings(members: Sequence[Prose]) -> Postings:
    columns, unit_count = [], 0
    for number, member in enumerate(members):
        keys, cuts = keys_of(member), member.unit_cuts
        units = unit_count + np.repeat(np.arange(len(cuts) - 1), np.diff(cuts))[keys.tokens]
        columns.append((keys.ids, units, keys.own_share, np.full(len(cuts) - 1, number), cuts[:-1], cuts[1:]))
        unit_count += len(cuts) - 1
    ids, units, own_share, owners, starts, ends = map(np.concatenate, zip(*columns, strict=True))
    order = np.argsort(ids, kind="stable")
    return Postings(
        ids[order], units[order], own_share[order], owners, starts, ends, _surroundings(owners, starts, ends)
    )


def _surroundings(members: Ints, starts: Ints, ends: Ints) -> np.ndarray:
    apart = members << 32
    starts, ends = starts + apart, ends + apart
    ranges = [
        (np.searchsorted(ends, starts - reach, "right"), np.searchsorted(starts, ends + reach))
        for reach in (FAR_TOKENS, NEAR_TOKENS)
    ]
    return np.ascontiguousarray(np.transpose(ranges, (2, 0, 1)), np.uint32)
