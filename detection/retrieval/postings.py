"""Which passages hold each key, and with what impact: a sparse matrix in compressed rows."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from detection.text.arrays import Ints

ROWS = 1 << 17  # Passages in a shard. A total for each still fits in a processor's cache.
IMPACT_BITS = 8
IMPACTS = 1 << IMPACT_BITS
KEY_SHIFT = 32

Keys = NDArray[np.int32]


class Postings(NamedTuple):
    keys: Keys  # Distinct and sorted.
    starts: NDArray[np.int32]  # Of each key's entries, and one more for the end.
    entries: NDArray[np.int32]  # A passage's row, above the key's impact there.

    @classmethod
    def of(cls, triples: Ints) -> Self:
        """Sorts the triples in place."""
        triples.sort()
        keys = (triples >> KEY_SHIFT).astype(np.int32)
        starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])[: len(keys)])
        return cls(keys[starts], np.append(starts, len(keys)).astype(np.int32), triples.astype(np.int32))

    def renumbered(self, rows: Ints) -> Ints:
        """Triples, with each passage at its new row. One whose row is -1 is left out."""
        moved = rows.astype(np.int32)[self.entries >> IMPACT_BITS]
        triples = packed(np.repeat(self.keys, np.diff(self.starts)), moved, self.entries % IMPACTS)
        return np.asarray(triples[moved >= 0])

    def ranges(self, keys: Keys) -> NDArray[np.int32]:
        """Where each key's entries start and end."""
        sides = [np.searchsorted(self.keys, keys, side) for side in ("left", "right")]
        return self.starts[np.column_stack(sides)]


def packed(keys: Keys, rows: np.ndarray, impacts: np.ndarray | int) -> Ints:
    """Triples of key, row and impact, each as one integer, so that a plain sort inverts the text."""
    triples = keys.astype(np.int64)
    triples <<= KEY_SHIFT
    triples |= rows << IMPACT_BITS | impacts
    return triples


def rows_of(triples: Ints) -> Ints:
    return triples >> IMPACT_BITS & ROWS - 1


# Terms sort apart from the far more numerous fingerprints, so that looking them up touches few pages.
def term_keys(term_ids: Ints) -> Keys:
    return (term_ids & 0x7FFF_FFFF).astype(np.int32)


def fingerprint_keys(gram_ids: Ints) -> Keys:
    """From the middle bits: winnowing keeps low hashes, whose top bits say little."""
    return ~term_keys(gram_ids >> 16)
