"""What the judge is told about a passage."""

import numpy as np
from numba import njit

from detection.alignment.passage import Passage
from detection.alignment.tiling import Side
from detection.alignment.wording import kind_of
from detection.text.arrays import Floats, Ints

COMMON, RARE = 1e-3, 2e-5
OPENING = 200
# A close copy counts whatever the judge says, if it is distinctive and is no echo of a prompt.
COPIED_TOKENS = 11
COPIED_RARITY = 14.0
LONGER_THAN_A_PROMPT = 60
PROMPT_OPENING = 40


def evidence(passage: Passage) -> Floats:
    tiling, here, there = passage.tiling, passage.here, passage.there
    frequencies = tiling.chain.prose.frequencies[passage.own.start : passage.own.stop]
    return np.concatenate(
        [
            tiling.chain.features,
            _coverage(tiling.own, here.start, here.stop, there.start, there.stop),
            _coverage(tiling.theirs, there.start, there.stop, here.start, here.stop),
            _wording(tiling.own.partners[here], there.start, there.stop, frequencies),
            [passage.certainty, len(passage.theirs) / len(passage.own), _depth(passage)],
        ],
        dtype=np.float32,
    )


def is_plain_copy(passage: Passage) -> bool:
    chain, shared = passage.tiling.chain, passage.shared[:, 0]
    if len(shared) < COPIED_TOKENS or kind_of(passage) == "paraphrase":
        return False
    if _rarity(chain.prose.frequencies[shared]).sum() < COPIED_RARITY:
        return False
    is_echo = (
        np.average(chain.seeds.sharers, weights=chain.seeds.scores) >= 2 or _depth(passage) < PROMPT_OPENING
    )
    return len(passage.own) >= LONGER_THAN_A_PROMPT or not is_echo


def _depth(passage: Passage) -> int:
    """How far into both essays the passage starts. Classmates echo the prompt in their openings."""
    if not passage.tiling.chain.pool.of_peers:
        return OPENING
    return min(OPENING, max(passage.own.start, passage.theirs.start))


@njit(cache=True)
def _rarity(frequencies: Floats) -> np.ndarray:
    return np.maximum(0, np.log(COMMON / frequencies))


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
    rarity, rare = _rarity(frequencies), frequencies < RARE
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
