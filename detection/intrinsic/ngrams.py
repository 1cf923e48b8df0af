"""Character n-grams as integers, so that counting them never loops in Python."""

import numpy as np
from numpy.typing import NDArray

from detection.text.arrays import Ints, Mask

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def characters(string: str) -> NDArray[np.str_]:
    return np.array([string + " "]).view("U1")[:-1]  # NumPy drops trailing NULs, so end on something else.


def ngram_hashes(symbols: NDArray[np.integer], n: int) -> Ints:
    """A well-mixed, non-negative hash of the `n` symbols that start at each position."""
    count = max(0, len(symbols) - n + 1)
    hashes = np.zeros(count, np.uint64)
    for shift in range(n):
        hashes = (hashes + symbols[shift : shift + count].astype(np.uint64) + np.uint64(1)) * _MULTIPLIER
        hashes ^= hashes >> np.uint64(32)
    return (hashes >> np.uint64(1)).astype(np.int64)


def ngram_ids(string: str, n: int) -> Ints:
    """The n-gram that starts at each position, numbered from 0, with upper and lower case alike."""
    lower = np.strings.lower(characters(string)).view(np.uint32)
    return np.unique(ngram_hashes(lower, n), return_inverse=True)[1]


def ngrams_holding(marked: Mask, n: int) -> Mask:
    """For the n-gram at each position: whether one of its characters is marked."""
    running = np.concatenate([[0], np.cumsum(marked)])
    return np.asarray(running[n:] > running[:-n])
