"""Splitting a passage around the writer's own sentences, and joining the pieces of one passage."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from detection.alignment.chains import OWN_SENTENCE, Chain
from detection.alignment.passage import Passage
from detection.alignment.tiling import tiled

OWN_SHARE = 0.15  # Of the passage's evidence per token. A sentence with less owes the source nothing.
PLAIN_COPY = 2.5  # Nats per token.
FAINT = 1.0
LEAST_REMAINDER = 25.0
TOUCHING = 5
SMALL_HOLE = 60
LONGEST_HOLE = 500
LONGEST_SKIP = 400


def parts_around_own_sentences(passage: Passage) -> list[Chain]:
    """The chains on either side of the first sentence inside the passage that is the writer's own, if any."""
    chain, side, density = passage.tiling.chain, passage.tiling.own, passage.density
    if density < FAINT:
        return []
    cuts = chain.prose.sentence_cuts
    inner = cuts[slice(*np.searchsorted(cuts, [passage.own.start + 1, passage.own.stop]))]
    for first, last in pairwise(inner.tolist()):
        tokens = slice(first - side.start, last - side.start)
        if (
            last - first < OWN_SENTENCE
            or side.gains[tokens].mean() + 4 * side.kinship[tokens].mean() > OWN_SHARE * density
        ):
            continue
        before, after = chain.seeds.own[:, 1] <= first, chain.seeds.own[:, 0] >= last
        if before.any() and after.any():
            skipped = chain.seeds.theirs[after][0, 0] - chain.seeds.theirs[before][-1, 1]
            if density >= PLAIN_COPY or not _stands_for(last - first, skipped):
                return [chain.part(before), chain.part(after)]
    return []


def remainders(passage: Passage) -> list[Chain]:
    """What the edges cut off the chain, where that may be a passage of its own."""
    chain = passage.tiling.chain
    outside = chain.seeds.own[:, 1] <= passage.own.start, chain.seeds.own[:, 0] >= passage.own.stop
    return [
        chain.part(rows)
        for rows in outside
        if chain.seeds.scores[rows].sum() >= LEAST_REMAINDER and not rows.all()
    ]


def joined(passages: Iterable[Passage]) -> list[Passage]:
    groups: list[list[Passage]] = []
    for passage in sorted(passages, key=lambda passage: (passage.tiling.chain.member, passage.own.start)):
        if groups and passage.own.stop <= groups[-1][-1].own.stop and _continues(groups[-1], passage):
            continue
        if groups and _continues(groups[-1], passage):
            groups[-1].append(passage)
        else:
            groups.append([passage])
    return [_whole(group) for group in groups]


def _continues(group: list[Passage], passage: Passage) -> bool:
    last = group[-1]
    if last.tiling.chain.member != passage.tiling.chain.member:
        return False
    gap, skipped = passage.own.start - last.own.stop, passage.theirs.start - last.theirs.stop
    if gap <= TOUCHING:
        apart = max(skipped, last.theirs.start - passage.theirs.stop)
        is_loose = min(last.density, passage.density) < PLAIN_COPY
        return apart <= (LONGEST_SKIP if is_loose else OWN_SENTENCE)
    # Where the evidence is faint throughout, a stretch without any is no sign of the writer's own work.
    length = last.own.stop - group[0].own.start + len(passage.own)
    density = max(last.density, passage.density)
    if density < FAINT:
        return gap <= min(LONGEST_HOLE, length) and _stands_for(gap, skipped)
    return density < PLAIN_COPY and gap <= min(SMALL_HOLE, length / 30) and abs(skipped) <= LONGEST_SKIP


def _stands_for(gap: int, skipped: int) -> bool:
    """Whether a stretch of the text is about as long as what is passed over in the source."""
    return gap / 2 - 5 <= skipped <= 3 * gap + 20


def _whole(group: list[Passage]) -> Passage:
    if len(group) == 1:
        return group[0]
    chain = group[0].tiling.chain
    for passage in group[1:]:
        chain = chain.followed_by(passage.tiling.chain)
    own = range(group[0].own.start, group[-1].own.stop)
    theirs = range(
        min(passage.theirs.start for passage in group), max(passage.theirs.stop for passage in group)
    )
    confidence = np.average(
        [passage.confidence for passage in group], weights=[len(passage.own) for passage in group]
    )
    return Passage(tiled(chain, own, theirs), own, theirs, confidence=float(confidence))
