"""What the two networks see of each gap between sentences, and of each candidate passage."""

import numpy as np

from detection.intrinsic.affinity import TYPICAL_SENTENCE, Affinity, Runs
from detection.text.arrays import Floats, Ints

# What a gap lies between.
OWN, ENTERING, LEAVING, FOREIGN = range(4)
FEWEST_WORDS = 30
LARGEST_SHARE = 0.45  # Beyond this, nothing tells the passage from the author's own text.
EDGES = 0.3  # The share of gaps that are tried as a start, and as an end.


def gap_evidence(affinity: Affinity) -> Floats:
    """One row for each gap, the two ends of the text included."""
    gaps = np.arange(affinity.count + 1)

    def run(start: int, end: int) -> Runs:
        return _clipped(affinity, gaps + start, gaps + end)

    columns = [_overall(affinity, len(gaps)), np.minimum(np.column_stack([gaps, gaps[::-1]]), 4)]
    columns += [affinity.breaks[np.clip(gaps[:, None] + [-1, 0, 1], 0, affinity.count)]]
    for size in (1, 3, 8):
        before, after = run(-size, 0), run(0, size)
        columns += [affinity.between(before, after)]
        for side in (before, after):
            columns += [affinity.between(side, *_outside(affinity, run(-8, 8)))]
            columns += [affinity.mean(affinity.measures, side), np.log1p(affinity.mass_of(side))[:, None]]
    # Across a foreign passage, the author's text picks up the thread again.
    for size, near, far in ((1, 1, 6), (3, 3, 10), (4, 10, 24)):
        for side in (run(-size, 0), run(0, size)):
            columns += [affinity.between(side, run(-far, -near)), affinity.between(side, run(near, far))]
    columns += [affinity.between(side, side) for side in (run(-4, 0), run(0, 4))]
    return np.hstack(columns, dtype=np.float32)


def candidates(affinity: Affinity, gaps: Floats) -> Runs:
    """The likeliest passages, given the chances of each kind of gap."""
    tried = int(EDGES * len(gaps)) + 2
    starts, ends = (np.argsort(-gaps[:, kind], kind="stable")[:tried] for kind in (ENTERING, LEAVING))
    starts, ends = (grid.ravel() for grid in np.meshgrid(starts, ends))
    mass = affinity.mass_of((starts, ends))
    fits = (mass * TYPICAL_SENTENCE >= FEWEST_WORDS) & (mass <= LARGEST_SHARE * affinity.mass.sum())
    starts, ends = starts[fits], ends[fits]
    inside = affinity.mean(np.log(foreignness(gaps) + 1e-3)[:, None], (starts, ends))[:, 0]
    promise = np.log(gaps[starts, ENTERING] * gaps[ends, LEAVING] + 1e-12) + 2 * inside
    promise -= 0.7 * np.log(ends - starts)  # There are far more long candidates than long passages.
    best = np.argsort(-promise, kind="stable")[: 20 + affinity.count * 2 // 3]
    return starts[best], ends[best]


def foreignness(gaps: Floats) -> Floats:
    """Each sentence's chance of being foreign, as the gaps on either side of it have it."""
    before, after = gaps[:-1, [ENTERING, FOREIGN]], gaps[1:, [LEAVING, FOREIGN]]
    return np.asarray((before + after).sum(axis=1) / 2)


def passage_evidence(affinity: Affinity, gaps: Floats, passage: Runs) -> Floats:
    """One row for each candidate."""
    starts, ends = passage
    middles = (starts + ends) // 2
    rest = _outside(affinity, passage)
    mass = affinity.mass_of(passage)
    log_gaps = np.log(gaps + 1e-5)
    columns = [
        _overall(affinity, len(starts)),
        np.column_stack([np.log(mass), np.log(ends - starts), mass / affinity.mass.sum()]),
        np.minimum(np.column_stack([starts, affinity.count - ends]), 3),
        np.column_stack([affinity.breaks[starts], affinity.breaks[ends]]),
        log_gaps[starts],
        log_gaps[ends],
        _strongest_inside(log_gaps, passage),
        affinity.between(passage, passage),
        affinity.between(passage, *rest),
        affinity.between((starts, middles), (middles, ends)),
        affinity.mean(affinity.measures, passage),
        np.abs(affinity.mean(affinity.measures, passage)),
    ]
    allegiance = _allegiance(affinity, gaps)
    columns.append(affinity.mean(allegiance, passage))
    for size in (1, 3, 10):
        before, after = _clipped(affinity, starts - size, starts), _clipped(affinity, ends, ends + size)
        columns += [affinity.between(before, after)]
        columns += [affinity.between(side, passage) for side in (before, after)]
        columns += [affinity.mean(allegiance[:, :2], side) for side in (before, after)]
    for size in (1, 3):
        head_end, tail_start = np.minimum(starts + size, middles), np.maximum(ends - size, middles)
        columns += [affinity.between((starts, head_end), (head_end, ends))]
        columns += [affinity.between((tail_start, ends), (starts, tail_start))]
        columns += [affinity.between(side, *rest) for side in ((starts, head_end), (tail_start, ends))]
    return np.hstack(columns, dtype=np.float32)


def _allegiance(affinity: Affinity, gaps: Floats) -> Floats:
    """For each sentence: its links to distant sentences that seem the author's own, and that seem not."""
    foreign = foreignness(gaps)
    numbers = np.arange(affinity.count)
    distant = np.abs(numbers - numbers[:, None]) > 6
    columns = [np.column_stack([foreign, np.log(foreign + 1e-3)])]
    for side in ((1 - foreign) ** 2, foreign**2):
        weights = distant * side
        found = np.einsum("vij,ij->iv", affinity.links, weights)
        columns.append(affinity.surprise(found, affinity.mass * (weights @ affinity.mass)))
    columns.append(np.tile([foreign.mean(), np.log(foreign.mean() + 1e-4)], (affinity.count, 1)))
    return np.hstack(columns, dtype=np.float32)


def _strongest_inside(log_gaps: Floats, passage: Runs) -> Floats:
    numbers = np.arange(len(log_gaps))
    inside = (passage[0][:, None] < numbers) & (numbers < passage[1][:, None])
    return np.asarray(np.where(inside[:, :, None], log_gaps, -8).max(axis=1))


def _overall(affinity: Affinity, rows: int) -> Floats:
    return np.tile(np.log([affinity.mass.sum(), affinity.mass.mean(), affinity.density[0] + 0.1]), (rows, 1))


def _clipped(affinity: Affinity, starts: Ints, ends: Ints) -> Runs:
    return np.clip(starts, 0, affinity.count), np.clip(ends, 0, affinity.count)


def _outside(affinity: Affinity, runs: Runs) -> tuple[Runs, Runs]:
    return (np.zeros_like(runs[0]), runs[0]), (runs[1], np.full_like(runs[1], affinity.count))
