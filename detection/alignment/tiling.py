"""Pairing the words around a chain with the source's, one to one."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numba import njit

from detection.alignment.chains import Chain
from detection.alignment.kin import pair_kin, term_vectors, vector_rows
from detection.alignment.linking import LONGEST_JUMP
from detection.alignment.places import MISS_COST, SAME_UNIT
from detection.alignment.prose import Prose
from detection.text.arrays import Floats, Ints, Mask

MARGIN = 80  # How far beyond its seeds a passage may turn out to reach.
WIDEST_MARGIN = 400
OPTIONS = 6  # A word is tried against this many of its nearest occurrences in the source.
STRAY = 25  # At this distance from where it is expected, a word proves half as much.


class Side(NamedTuple):
    """A window of one of the two texts. Positions count tokens from the window's start."""

    start: int  # Of the window in its text.
    core: tuple[int, int]  # What the seeds span.
    partners: Ints  # The position of each token's counterpart on the other side, or -1.
    runs: Ints  # The length of the unbroken shared run that the token is in.
    gains: Floats  # Nats for, or against, the token having been reused.
    kin: Ints  # For a token without a partner, the position of a word of like meaning, or -1.
    kinship: Floats
    is_content: Mask
    breaks: Ints


@dataclass(frozen=True)
class Tiling:
    chain: Chain
    own: Side
    theirs: Side


def tiled(chain: Chain, own_tokens: range | None = None, their_tokens: range | None = None) -> Tiling:
    """The windows reach beyond the given tokens, by default those that the seeds span."""
    own_core, their_core = _core(chain.seeds.own, own_tokens), _core(chain.seeds.theirs, their_tokens)
    # A summary draws on far more of the source than the sentences that it keeps.
    excess = (their_core[1] - their_core[0]) - (own_core[1] - own_core[0])
    here = _window(chain.prose, own_core, MARGIN)
    there = _window(chain.source, their_core, min(WIDEST_MARGIN, max(MARGIN, excess)))
    expected = _expected(
        chain.seeds.own - here.start, chain.seeds.theirs - there.start, here.stop - here.start
    )
    own, theirs = _paired(
        chain.prose.terms[here],
        chain.source.terms[there],
        expected,
        chain.chances[here],
        chain.prose.is_content[here],
    )
    rows = vector_rows(chain.prose.terms[here]), vector_rows(chain.source.terms[there])
    kin, their_kin = pair_kin(*rows, own[0], theirs[0], own[2], expected, term_vectors())
    return Tiling(
        chain,
        _side(chain.prose, here, own_core, *own, *kin),
        _side(chain.source, there, their_core, *theirs, *their_kin),
    )


def _core(seeds: Ints, tokens: range | None) -> tuple[int, int]:
    return (tokens.start, tokens.stop) if tokens else (int(seeds.min()), int(seeds.max()))


def _window(prose: Prose, core: tuple[int, int], margin: int) -> slice:
    return slice(max(0, core[0] - margin), min(len(prose), core[1] + margin))


def _side(
    prose: Prose,
    window: slice,
    core: tuple[int, int],
    partners: Ints,
    runs: Ints,
    gains: Floats,
    kin: Ints,
    kinship: Floats,
) -> Side:
    start, is_content = window.start, prose.is_content[window]
    gains[is_content & (partners < 0)] = -MISS_COST
    breaks = prose.breaks[start : window.stop + 1]
    return Side(
        start, (core[0] - start, core[1] - start), partners, runs, gains, kin, kinship, is_content, breaks
    )


@njit(cache=True)
def _expected(own: Ints, theirs: Ints, length: int) -> Ints:
    """Where each token's counterpart should be, going by the nearest seed."""
    expected, seed = np.empty(length, np.int64), 0
    for token in range(length):
        while seed + 1 < len(own) and 2 * token >= own[seed, 1] + own[seed + 1, 0]:
            seed += 1
        expected[token] = token + (theirs[seed, 0] + theirs[seed, 1] - own[seed, 0] - own[seed, 1]) // 2
    return expected


@njit(cache=True)
def _paired(
    own: Ints, theirs: Ints, expected: Ints, chances: Floats, is_content: Mask
) -> tuple[tuple[Ints, Ints, Floats], tuple[Ints, Ints, Floats]]:
    """Greedy string tiling: long runs and near ones choose first."""
    partners, runs = np.full(len(own), -1), np.zeros(len(own), np.int64)
    their_partners, their_runs = np.full(len(theirs), -1), np.zeros(len(theirs), np.int64)
    gains, their_gains = np.zeros(len(own), np.float32), np.zeros(len(theirs), np.float32)
    shared = _shared_runs(own, theirs, expected, is_content)
    priorities = np.array([np.log1p(abs(there - expected[here]) / STRAY) - n for here, there, n in shared])
    for choice in np.argsort(priorities, kind="mergesort"):
        here, there, length = shared[choice]
        free = [
            step for step in range(length) if partners[here + step] < 0 and their_partners[there + step] < 0
        ]
        nearness = SAME_UNIT / (1 + (abs(there - expected[here]) / STRAY) ** 1.5 / max(1, len(free)) ** 2)
        for step in free:
            token, partner = here + step, there + step
            partners[token], their_partners[partner] = partner, token
            runs[token] = their_runs[partner] = len(free)
            gain = np.log1p(nearness / chances[token]) - MISS_COST * is_content[token]
            gains[token] = their_gains[partner] = gain + 0.5 * min(2, len(free) - 1)
    return (partners, runs, gains), (their_partners, their_runs, their_gains)


@njit(cache=True)
def _shared_runs(own: Ints, theirs: Ints, expected: Ints, is_content: Mask) -> list[tuple[int, int, int]]:
    """Start, start in the source and length. Function words alone count only where they are expected."""
    shared = []
    reached = np.zeros(len(own) + len(theirs), np.int64)  # On each diagonal, where the last run ended.
    for here in range(len(own)):
        options, centre = 0, min(max(expected[here], 0), len(theirs) - 1)
        for turn in range(2 * min(LONGEST_JUMP, max(centre + 1, len(theirs) - centre))):
            there = centre + (turn + 1) // 2 * (1 if turn % 2 else -1)
            if not 0 <= there < len(theirs) or own[here] != theirs[there]:
                continue
            diagonal = here - there + len(theirs)
            if reached[diagonal] <= here:
                length = 1
                while here + length < len(own) and there + length < len(theirs):
                    if own[here + length] != theirs[there + length]:
                        break
                    length += 1
                reached[diagonal] = here + length
                if is_content[here : here + length].any() or abs(there - expected[here]) <= 4 * length**2:
                    shared.append((here, there, length))
            options += 1
            if options == OPTIONS:
                break
    return shared
