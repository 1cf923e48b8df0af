"""Splitting a passage around the writer's own sentences, and joining the pieces of one passage."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from detection.alignment.chains import CLOSE_COPY, OWN_SENTENCE, Chain
from detection.alignment.passage import Passage
from detection.alignment.tiling import tiled
from detection.text.arrays import Ints

OWN_SHARE = 0.15  # Of the best sentence's evidence per token. A sentence with less owes the source nothing.
EXPLAINED_SHARE = 0.5
KINSHIP_NATS = 4
LEAST_REMAINDER = 25.0
# Densities, in nats per token.
PLAIN_COPY = 2.5
FAINT = 1.0
# Lengths and distances, in tokens.
TOUCHING = 5
SMALL_HOLE = 60
LONG_PASSAGE = 200
LONGEST_SKIP = 400
LONGEST_HOLE = 500


def parts_around_own_sentences(passage: Passage) -> list[Chain]:
    """The chains between those sentences of the passage that are the writer's own, if it has any."""
    chain, seeds = passage.tiling.chain, passage.tiling.chain.seeds
    if passage.density < FAINT and len(passage.own) >= LONG_PASSAGE:
        return []
    parts, start = [], 0
    for first, last in _sentences_without_evidence(passage):
        before, after = np.searchsorted(seeds.own[:, 0], [first, last])
        if before and after < len(seeds.own):
            skipped = seeds.theirs[after, 0] - seeds.theirs[before - 1, 1]
            if passage.density >= PLAIN_COPY or not _stands_for(last - first, skipped):
                parts.append(np.arange(start, before))
                start = after
    return [chain.part(rows) for rows in [*parts, np.arange(start, len(seeds.own))] if parts and len(rows)]


def _sentences_without_evidence(passage: Passage) -> Ints:
    """The token ranges of inner sentences that have next to none, compared with the passage's best."""
    side, own, cuts = passage.tiling.own, passage.own, passage.tiling.chain.prose.sentence_cuts
    cuts = np.r_[own.start, cuts[slice(*np.searchsorted(cuts, [own.start + 1, own.stop]))], own.stop]
    totals = np.add.reduceat((side.gains + KINSHIP_NATS * side.kinship)[passage.here], cuts[:-1] - own.start)
    densities = totals / np.maximum(np.diff(cuts), OWN_SENTENCE)
    is_own = (densities < OWN_SHARE * densities.max()) & (np.diff(cuts) >= OWN_SENTENCE)
    return np.column_stack([cuts[:-1], cuts[1:]])[1:-1].compress(is_own[1:-1], axis=0)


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
    by_member = defaultdict(list)
    for passage in sorted(passages, key=lambda passage: (passage.own.start, -passage.own.stop)):
        by_member[passage.tiling.chain.member].append(passage)
    return [_whole(group) for found in by_member.values() for group in _groups(_best_explanations(found))]


def _best_explanations(passages: list[Passage]) -> list[Passage]:
    """Without the loose passages that owe most of their evidence to closer ones among them."""

    def is_explained(passage: Passage) -> bool:
        closer = [other.own for other in passages if other.density > max(CLOSE_COPY, passage.density)]
        covered = np.zeros(len(passage.own), np.bool_)
        for own in closer:
            covered[max(0, own.start - passage.own.start) : max(0, own.stop - passage.own.start)] = True
        gains = passage.tiling.own.gains[passage.here].clip(min=0)
        return bool(gains[covered].sum() > EXPLAINED_SHARE * gains.sum())

    return [passage for passage in passages if passage.density >= PLAIN_COPY or not is_explained(passage)]


def _groups(passages: list[Passage]) -> list[list[Passage]]:
    groups: list[list[Passage]] = []
    for passage in passages:
        if groups and passage.own.stop <= groups[-1][-1].own.stop and _continues(groups[-1], passage):
            continue
        if groups and _continues(groups[-1], passage):
            groups[-1].append(passage)
        else:
            groups.append([passage])
    return groups


def _continues(group: list[Passage], passage: Passage) -> bool:
    last = group[-1]
    gap, skipped = passage.own.start - last.own.stop, passage.theirs.start - last.theirs.stop
    if gap <= TOUCHING:
        apart = max(skipped, last.theirs.start - passage.theirs.stop)
        is_loose = min(last.density, passage.density) < PLAIN_COPY
        return apart <= (LONGEST_SKIP if is_loose else OWN_SENTENCE)
    # Where the evidence is faint throughout, a stretch without any is no sign of the writer's own work.
    length = last.own.stop - group[0].own.start + len(passage.own)
    density = max(last.density, passage.density)
    if density < FAINT and length >= LONG_PASSAGE:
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
