"""What the judge is told about a passage."""

import numpy as np
from numba import njit

from detection.alignment.passage import Passage
from detection.alignment.tiling import Side
from detection.text.arrays import Floats, Ints

COMMON, RARE = 1e-3, 2e-5
OPENING = 200


def evidence(passage: Passage) -> Floats:
    tiling, here, there = passage.tiling, passage.here, passage.there
    frequencies = tiling.chain.prose.frequencies[passage.own.start : passage.own.stop]
    # Classmates echo the prompt in their openings. In a source, the position means nothing.
    depth = min(OPENING, passage.depth) if tiling.chain.pool.of_peers else OPENING
    return np.concatenate(
        [
            tiling.chain.features,
            _coverage(tiling.own, here.start, here.stop, there.start, there.stop),
            _coverage(tiling.theirs, there.start, there.stop, here.start, here.stop),
            _wording(tiling.own.partners[here], there.start, there.stop, frequencies),
            [passage.certainty, len(passage.theirs) / len(passage.own), depth],
        ],
        dtype=np.float32,
    )


@njit(cache=True)
def rarities(frequencies: Floats) -> np.ndarray:
    """In nats. Common words have none."""
    return np.asarray(np.maximum(0, np.log(COMMON / frequencies)))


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
    rarity, rare = rarities(frequencies), frequencies < RARE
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
