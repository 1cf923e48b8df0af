"""What is known of each word of a text, as arrays. Only a spelling not met before takes a step in Python."""

import numpy as np
from numba import njit

from detection.text.arrays import Ints, code_points
from detection.text.normalising import Facts, analysed

SLOTS = 1 << 19
ROW = np.dtype([("hash", np.uint64), *Facts.__annotations__.items()], align=True)

# A spelling has one slot, by its hash, and takes it from whichever spelling was there.
_table = np.zeros(SLOTS, ROW)


def facts_of(text: str, words: Ints) -> np.ndarray:
    """A row for each word, with the fields of `Facts`."""
    hashes = _hashes(code_points(text), words)
    rows, missed = _look_up(_table, hashes)
    if len(missed):
        new, firsts, kinds = np.unique(hashes[missed], return_index=True, return_inverse=True)
        found = zip(new.tolist(), words[missed[firsts]].tolist(), strict=True)
        fresh = np.array([(key, *analysed(text[start:end]).facts) for key, (start, end) in found], ROW)
        _store(_table, fresh)
        rows[missed] = fresh[kinds]
    return rows


def forget() -> None:
    """For when the lexicon has changed."""
    analysed.cache_clear()
    _table["hash"] = 0


@njit(cache=True)
def _hashes(codes: np.ndarray, words: Ints) -> np.ndarray:
    hashes = np.empty(len(words), np.uint64)
    for word in range(len(words)):
        mixed = np.uint64(1)
        for position in range(words[word, 0], words[word, 1]):
            mixed = (mixed ^ codes[position]) * np.uint64(0x9E3779B97F4A7C15)
            mixed ^= mixed >> np.uint64(29)
        hashes[word] = mixed
    return hashes


# These two hold the interpreter's lock, which NumPy's indexing may not, so no thread sees half a row.
@njit(cache=True)
def _look_up(table: np.ndarray, hashes: np.ndarray) -> tuple[np.ndarray, Ints]:
    rows = np.empty(len(hashes), table.dtype)
    for word, key in enumerate(hashes):
        rows[word] = table[key % np.uint64(SLOTS)]
    return rows, np.flatnonzero(rows["hash"] != hashes)


@njit(cache=True)
def _store(table: np.ndarray, rows: np.ndarray) -> None:
    for row in rows:
        table[row["hash"] % np.uint64(SLOTS)] = row
