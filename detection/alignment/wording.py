"""Which words of a passage are shared or swapped, and what kind of reuse that makes it."""

from collections.abc import Iterator

import numpy as np

from detection.alignment.edges import Extent
from detection.alignment.match import Kind, WordPair
from detection.alignment.tiling import Tiling
from detection.text.arrays import Ints

VERBATIM_SHARE = 0.95
LIGHT_EDIT_SHARE = 0.65
LONGEST_SWAP = 3


def token_pairs(tiling: Tiling, extent: Extent) -> Ints:
    """One row for each shared token of the passage: its number in the text and in the source."""
    partners = tiling.own.partners[extent.own]
    inside = np.flatnonzero((partners >= extent.theirs.start) & (partners < extent.theirs.stop))
    return np.column_stack(
        [inside + extent.own.start + tiling.own.start, partners[inside] + tiling.theirs.start]
    )


def kind_of(tiling: Tiling, extent: Extent) -> Kind:
    own, theirs = token_pairs(tiling, extent).T
    length = max(side.stop - side.start for side in (extent.own, extent.theirs))
    same = tiling.chain.prose.forms[own] == tiling.chain.source.forms[theirs]
    steps, their_steps = np.diff(own), np.diff(theirs)
    if same.sum() - (their_steps != steps).sum() >= VERBATIM_SHARE * length:
        return "verbatim"
    kept_in_place = 1 + (np.abs(their_steps - steps) <= LONGEST_SWAP).sum()
    return "lightly edited" if kept_in_place >= LIGHT_EDIT_SHARE * length else "paraphrase"


def word_pairs(tiling: Tiling, extent: Extent, offset: int) -> tuple[WordPair, ...]:
    """In the text's order. A few words between two shared ones, on both sides, stand in for each other."""
    own, theirs = tiling.chain.prose.spans, tiling.chain.source.spans + offset
    return tuple(
        WordPair(
            int(own[first, 0]),
            int(own[last, 1]),
            int(theirs[their_first, 0]),
            int(theirs[their_last, 1]),
            swapped,
        )
        for first, last, their_first, their_last, swapped in _token_runs(tiling, token_pairs(tiling, extent))
    )


def _token_runs(tiling: Tiling, pairs: Ints) -> Iterator[tuple[int, int, int, int, bool]]:
    if not len(pairs):
        return
    changed = tiling.chain.prose.forms[pairs[:, 0]] != tiling.chain.source.forms[pairs[:, 1]]
    ends = np.flatnonzero((np.diff(pairs, axis=0) != 1).any(axis=1) | changed[1:] | changed[:-1])
    firsts, lasts = np.append(0, ends + 1), np.append(ends, len(pairs) - 1)
    taken = set(pairs[:, 1].tolist())
    before = their_before = -LONGEST_SWAP - 2
    for (first, their_first), (last, their_last), swapped in zip(
        pairs[firsts].tolist(), pairs[lasts].tolist(), changed[firsts].tolist(), strict=True
    ):
        between = range(their_before + 1, their_first)
        if (
            0 < first - before - 1 <= LONGEST_SWAP
            and 0 < len(between) <= LONGEST_SWAP
            and taken.isdisjoint(between)
        ):
            yield before + 1, first - 1, between[0], between[-1], True
        yield first, last, their_first, their_last, swapped
        before, their_before = last, their_last
