"""Compares the sentences on either side of each sentence boundary."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array

from detection.text import Text
from detection.text.arrays import Floats, Ints

CHUNK = 256  # Boundaries at a time, which keeps the table of sentence pairs small.
CODE_POINT_BITS = 21


def bags(text: Text, offsets: Ints, items: ArrayLike, weights: ArrayLike = 1.0) -> csr_array:
    """How often each item occurs in each sentence, one row for each. `offsets` places the items."""
    rows = np.maximum(np.searchsorted(text.sentences[:, 0], offsets, "right") - 1, 0)
    distinct, columns = np.unique(items, return_inverse=True)
    counts = np.broadcast_to(np.asarray(weights, np.float64), len(rows))
    return csr_array((counts, (rows, columns)), shape=(len(text.sentences), max(1, len(distinct))))


def trigram_bags(text: Text) -> csr_array:
    """Character trigrams. Any run of white space counts as one space, so that layout is not style."""
    sentences = [f" {' '.join(text.visible[start:end].split())} " for start, end in text.sentences.tolist()]
    encoded = "".join(sentences).encode("utf-32-le", "surrogatepass")
    codes = np.frombuffer(encoded, np.uint32).astype(np.int64)
    trigrams = (codes[:-2] << CODE_POINT_BITS | codes[1:-1]) << CODE_POINT_BITS | codes[2:]
    owners = np.repeat(text.sentences[:, 0], [len(sentence) for sentence in sentences])
    inside = owners[:-2] == owners[2:]
    return bags(text, owners[2:][inside], trigrams[inside])


def cosines(sentences: csr_array, windows: Sequence[tuple[int, int]]) -> Floats:
    """A row for each boundary, and a column for each window: so many sentences before and after it."""
    count, reach = sentences.shape[0], np.max(windows)
    before, after = np.transpose(windows)
    chunks = []
    for first in range(1, count, CHUNK):
        low, high = max(0, first - reach), min(count, first + CHUNK + reach)
        middle = np.arange(first, min(count, first + CHUNK))[:, None] - low
        left, right = np.maximum(middle - before, 0), np.minimum(middle + after, high - low)
        chunks.append(_cosines(sentences[low:high], left, middle, right))
    return np.vstack(chunks).astype(np.float32)


def _cosines(sentences: csr_array, left: Ints, middle: Ints, right: Ints) -> np.ndarray:
    """The product of two windows is a rectangle in the table of sentence products."""
    sums = np.pad((sentences @ sentences.T).toarray().cumsum(axis=0).cumsum(axis=1), (1, 0))

    def product(top: Ints, bottom: Ints, start: Ints, end: Ints) -> np.ndarray:
        return np.asarray(sums[bottom, end] - sums[top, end] - sums[bottom, start] + sums[top, start])

    norms = product(left, middle, left, middle) * product(middle, right, middle, right)
    return np.asarray(product(left, middle, middle, right) / np.sqrt(np.maximum(norms, 1e-6)))
