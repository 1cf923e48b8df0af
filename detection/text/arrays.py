"""Array types and the few array idioms that every stage needs."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def runs(mask: Mask) -> Ints:
    """The half-open index ranges, one per row, in which the mask is true."""
    return np.flatnonzero(np.diff(mask, prepend=False, append=False)).reshape(-1, 2)


def spread(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every index of the half-open ranges, in order, and the number of the range that it is from."""
    lengths = ends - starts
    owners = np.repeat(np.arange(len(starts)), lengths)
    return np.arange(len(owners)) + (ends - np.cumsum(lengths))[owners], owners


def unit_rows(matrix: Floats) -> Floats:
    scaled: Floats = matrix / np.maximum(np.linalg.norm(matrix, axis=-1, keepdims=True), 1e-9)
    return scaled


def gram_ids(ids: Ints, length: int) -> Ints:
    """A hash of each run of `length` ids, at the index of its first."""
    count = max(0, len(ids) - length + 1)
    grams = np.zeros(count, np.int64)
    for shift in range(length):
        grams = (grams ^ grams >> 29) * 0x2545F4914F6CDD1D + ids[shift : shift + count] + 1
    return grams
