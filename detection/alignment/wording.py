"""Which words of a passage are shared or swapped, and what kind of reuse that makes it."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from detection.alignment.match import Kind, Match, WordPair
from detection.alignment.passage import Passage
from detection.text.arrays import Ints

VERBATIM_SHARE = 0.95
LIGHT_EDIT_SHARE = 0.6
LONGEST_SWAP = 3
MOVE_COST = 5  # Moving a phrase or a sentence counts as changing this many words.

Run = tuple[int, int, int, int, bool]  # First and last token in the text and in the source; swapped or not.


def as_match(passage: Passage, source: str, offset: int = 0) -> Match:
    """`offset` is where the excerpt starts in its source."""
    start, end, source_start, source_end = passage.offsets()
    own, theirs = passage.tiling.chain.prose.spans, passage.tiling.chain.source.spans
    runs = np.array(sorted(_runs(passage)), np.int64).reshape(-1, 5)
    edges = (
        own[runs[:, 0], 0],
        own[runs[:, 1], 1],
        offset + theirs[runs[:, 2], 0],
        offset + theirs[runs[:, 3], 1],
    )
    pairs = tuple(map(WordPair, *(edge.tolist() for edge in edges), map(bool, runs[:, 4])))
    confidence = round(passage.confidence, 3)
    return Match(
        start, end, source, offset + source_start, offset + source_end, kind_of(passage), confidence, pairs
    )


def kind_of(passage: Passage) -> Kind:
    length = max(len(passage.own), len(passage.theirs))
    slips = np.abs(np.diff(passage.shared[:, 0] - passage.shared[:, 1]))
    unchanged = (~_changed(passage, passage.shared)).sum() - slips.clip(max=MOVE_COST).sum()
    if unchanged >= VERBATIM_SHARE * length:
        return "verbatim"
    return (
        "lightly edited" if 1 + (slips <= LONGEST_SWAP).sum() >= LIGHT_EDIT_SHARE * length else "paraphrase"
    )


def _changed(passage: Passage, pairs: Ints) -> np.ndarray:
    chain = passage.tiling.chain
    return np.asarray(chain.prose.forms[pairs[:, 0]] != chain.source.forms[pairs[:, 1]])


def _runs(passage: Passage) -> Iterator[Run]:
    """Words with one stem or a like meaning, and the few that stand between two of those on both sides."""
    pairs = np.concatenate([passage.shared, passage.paired(passage.tiling.own.kin)])
    pairs = pairs[np.argsort(pairs[:, 0])]
    changed = _changed(passage, pairs)
    opens = np.ones(len(pairs), np.bool_)
    opens[1:] = (np.diff(pairs, axis=0) != 1).any(axis=1) | changed[1:] | changed[:-1]
    firsts, lasts = pairs[opens], pairs[np.roll(opens, -1)]
    runs = np.column_stack([firsts[:, 0], lasts[:, 0], firsts[:, 1], lasts[:, 1], changed[opens]]).tolist()
    yield from map(tuple, runs)
    taken = set(pairs[:, 1].tolist())
    before = [0, passage.own.start - 1, 0, passage.theirs.start - 1]
    after = [passage.own.stop, 0, passage.theirs.stop, 0]
    for left, right in pairwise([before, *runs, after]):
        own, theirs = range(left[1] + 1, right[0]), range(left[3] + 1, right[2])
        if 0 < len(own) <= LONGEST_SWAP and 0 < len(theirs) <= LONGEST_SWAP and taken.isdisjoint(theirs):
            yield own[0], own[-1], theirs[0], theirs[-1], True
