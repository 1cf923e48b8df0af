"""Boosted decision trees as plain arrays. Using them needs neither scikit-learn nor pickle."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import ArrayLike


class Trees(NamedTuple):
    """The nodes of all trees in one list. A leaf is its own child, so every row takes the same steps."""

    roots: np.ndarray
    depths: np.ndarray
    features: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray  # Two for each node: for values up to the threshold, and above it.
    values: np.ndarray

    @classmethod
    def load(cls, path: Path) -> "Trees":
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **self._asdict())

    def scores(self, rows: ArrayLike) -> np.ndarray:
        """Log odds for each row of features. Features must not be NaN."""
        matrix = np.ascontiguousarray(rows, np.float32)
        if matrix.ndim != 2 or matrix.shape[1] <= self.features.max():
            raise ValueError("These are not the features that the trees were trained on.")
        return _walk(self, matrix)

    def probabilities(self, rows: ArrayLike) -> np.ndarray:
        odds = np.exp(self.scores(rows))
        return np.asarray(odds / (1 + odds))


@njit(cache=True, nogil=True)
def _walk(trees: Trees, rows: np.ndarray) -> np.ndarray:
    scores, nodes = np.zeros(len(rows)), np.empty(len(rows), np.uint32)
    _, _, features, thresholds, children, values = trees
    for first in range(0, len(rows), 64):  # Rows step together, so the processor overlaps their look-ups.
        block = range(first, min(first + 64, len(rows)))
        for tree in range(len(trees.roots)):
            nodes[first : first + 64] = trees.roots[tree]
            for _step in range(trees.depths[tree]):
                for row in block:
                    node = nodes[row]
                    nodes[row] = children[node, np.uint8(rows[row, features[node]] > thresholds[node])]
            for row in block:
                scores[row] += values[nodes[row]]
    return scores
