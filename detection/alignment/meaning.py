"""What sentence vectors say about a passage that its words leave in doubt."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from detection.alignment.passage import Passage
from detection.alignment.prose import Prose
from detection.alignment.tiling import Side
from detection.text.arrays import Floats, Ints, Mask, unit_rows
from detection.text.vectors import sentence_vectors

CONTEXT = (
    45  # Tokens on either side. They show where the likeness ends, and how alike the topic alone makes them.
)
MOST_TOKENS = 300  # A longer passage has words enough to be judged by.


class Units(NamedTuple):
    cuts: Ints
    vectors: Floats

    def inside(self, tokens: range) -> Floats:
        """How many of each unit's tokens are in the range."""
        return np.diff(np.clip(self.cuts, tokens.start, tokens.stop)).astype(np.float32)


class Meaning(NamedTuple):
    own: Units
    theirs: Units


def has_meaning(passage: Passage) -> bool:
    chain = passage.tiling.chain
    is_english = chain.prose.text.language == chain.source.text.language == "en"
    return is_english and max(len(passage.own), len(passage.theirs)) <= MOST_TOKENS


def meaning_of(passage: Passage) -> Meaning:
    chain = passage.tiling.chain
    return Meaning(_units(chain.prose, passage.own), _units(chain.source, passage.theirs))


def edge_signals(passage: Passage, meaning: Meaning) -> tuple[Floats, Floats]:
    """For each token of the two windows: its unit's best likeness, and how that compares with the rivals'."""
    own, theirs = meaning
    return _signals(passage.tiling.own, own, theirs), _signals(passage.tiling.theirs, theirs, own)


def meaning_evidence(passage: Passage, meaning: Meaning) -> Floats:
    own, theirs = meaning
    weights, their_weights = own.inside(passage.own), theirs.inside(passage.theirs)
    whole, their_whole = unit_rows(weights @ own.vectors), unit_rows(their_weights @ theirs.vectors)
    likeness = own.vectors @ theirs.vectors.T
    sides = (
        _side_evidence(likeness, weights, their_weights > 0),
        _side_evidence(likeness.T, their_weights, weights > 0),
    )
    context = [
        (theirs.vectors[their_weights == 0] @ whole).max(initial=0),
        (own.vectors[weights == 0] @ their_whole).max(initial=0),
    ]
    return np.array(
        [whole @ their_whole, whole @ their_whole - max(context), *sides[0], *sides[1]], np.float32
    )


def _units(prose: Prose, tokens: range) -> Units:
    first, last = np.searchsorted(prose.unit_cuts, [tokens.start - CONTEXT, tokens.stop + CONTEXT], "right")
    cuts = prose.unit_cuts[max(0, first - 1) : last + 1]
    spans = np.array([prose.offsets(*unit) for unit in pairwise(cuts)])
    return Units(cuts, sentence_vectors(prose.text, spans))


def _signals(side: Side, units: Units, others: Units) -> Floats:
    likeness = units.vectors @ others.vectors.T
    merged = unit_rows(others.vectors[1:] + others.vectors[:-1])  # For a sentence that was made of two.
    best = np.maximum(likeness.max(axis=1), (units.vectors @ merged.T).max(axis=1, initial=0))
    lead = (likeness - likeness.max(axis=0) / 2).max(axis=1)
    signals = np.zeros((2, len(side.gains)), np.float32)
    cuts = np.clip(units.cuts - side.start, 0, len(side.gains))
    signals[:, cuts[0] : cuts[-1]] = np.repeat([best, lead], np.diff(cuts), axis=1)
    return signals


def _side_evidence(likeness: Floats, weights: Floats, in_passage: Mask) -> list[float]:
    shares, inner = weights / max(1, weights.sum()), likeness[:, in_passage]
    best = inner.max(axis=1, initial=0)
    elsewhere = likeness[:, ~in_passage].max(axis=1, initial=0)
    return [
        shares @ best,
        shares @ (best - elsewhere),
        shares @ (best - likeness.mean(axis=1)),
        shares @ (best > 0.55),
        weights @ np.maximum(0, best - 0.45),
        best[weights > 0].min(initial=1),
    ]
