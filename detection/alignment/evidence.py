"""What the judge is told about a passage."""

import numpy as np
from numba import njit

from detection.alignment.edges import Extent
from detection.alignment.tiling import Side, Tiling
from detection.text.arrays import Floats, Ints

RARE = 2e-5


def evidence(tiling: Tiling, extent: Extent) -> Floats:
    chain, own, theirs = tiling.chain, extent.own, extent.theirs
    frequencies = chain.prose.frequencies[tiling.own.start :][own]
    # Classmates echo the prompt in their openings. In a source, the position means nothing.
    opening = (
        max(tiling.own.start + own.start, tiling.theirs.start + theirs.start) if chain.among_peers else 200
    )
    return np.concatenate(
        [
            chain.features,
            _coverage(tiling.own, own.start, own.stop, theirs.start, theirs.stop),
            _coverage(tiling.theirs, theirs.start, theirs.stop, own.start, own.stop),
            _wording(tiling.own.partners[own], theirs.start, theirs.stop, frequencies),
            [extent.certainty, (theirs.stop - theirs.start) / (own.stop - own.start), min(opening, 200)],
        ],
        dtype=np.float32,
    )


@njit(cache=True)
def _coverage(side: Side, first: int, last: int, other_first: int, other_last: int) -> np.ndarray:
    partners, is_content = side.partners[first:last], side.is_content[first:last]
    shared = (partners >= other_first) & (partners < other_last)
    runs, gains = side.runs[first:last] * shared, side.gains[first:last]
    kin = side.kin[first:last]
    kinship = side.kinship[first:last] * ((kin >= other_first) & (kin < other_last))
    total = np.where(shared, gains, np.minimum(gains, 0)).sum()
    return np.array(
        [
            last - first,
            total,
            total / (last - first),
            (shared & is_content).sum() / max(1, is_content.sum()),
            kinship.sum() / max(1, (is_content & ~shared).sum()),
            total + 8 * kinship.sum(),
            ((shared & is_content).sum() + (kinship > 0).sum()) / max(1, is_content.sum()),
            (runs >= 2).mean(),
            (runs >= 4).mean(),
            (runs >= 8).mean(),
            runs.max(),
            gains[runs < runs.max()].sum(),  # One stock phrase or title should not carry a passage.
            (side.breaks[first] > 0) + 1.0 * (side.breaks[last] > 0),
        ]
    )


@njit(cache=True)
def _wording(partners: Ints, other_first: int, other_last: int, frequencies: Floats) -> np.ndarray:
    """How rare the shared words are, and how far they keep the source's order."""
    shared = (partners >= other_first) & (partners < other_last)
    rarity, rare = np.maximum(0, np.log(1e-3 / frequencies)), frequencies < RARE
    steps = np.diff(partners[shared])
    slips = np.abs(steps - np.diff(np.flatnonzero(shared)))
    count = max(1, len(steps))
    return np.array(
        [
            rarity[shared].sum(),
            rarity[shared].sum() / (1 + rarity.sum()),
            rarity[shared].sum() / (1 + shared.sum()),
            (rare & shared).sum(),
            (rare & shared).sum() / (1 + rare.sum()),
            (steps > 0).sum() / count,
            (slips <= 3).sum() / count,
            ((slips <= 3) & (steps > 1)).sum(),
            np.log1p(slips).sum() / count,
        ]
    )
