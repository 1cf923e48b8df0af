"""Pairing words that differ in spelling but are close in meaning, such as "hazard" and "danger"."""

from functools import cache
from pathlib import Path

import numpy as np
from numba import njit

from detection.text.arrays import Floats, Ints, unit_rows
from detection.text.lexicon import table_rows

VECTORS_FILE = Path(__file__).with_name("weights") / "term_vectors.npz"
LEAST_LIKENESS = 0.4
REACH = 25  # How far from its expected place a word may have moved.
ANCHOR_GAIN = 2.0
ANCHOR_REACH = 12

Kin = tuple[Ints, Floats]


@cache
def _table() -> tuple[np.ndarray, Floats]:
    with np.load(VECTORS_FILE) as table:
        return table["keys"], unit_rows(table["vectors"].astype(np.float32))


def term_vectors() -> Floats:
    return _table()[1]


def vector_rows(terms: Ints) -> Ints:
    """Each term's row in `term_vectors`, or -1. Only English content words have one."""
    return table_rows(_table()[0], terms)


@njit(cache=True)
def pair_kin(
    rows: Ints,
    their_rows: Ints,
    partners: Ints,
    their_partners: Ints,
    gains: Floats,
    expected: Ints,
    vectors: Floats,
) -> tuple[Kin, Kin]:
    """For each side, the counterpart of each word without a partner, and by how much they are alike."""
    options = []
    for here in np.flatnonzero((rows >= 0) & (partners < 0)):
        centre = _anchored(int(here), partners, gains, expected)
        for there in range(max(0, centre - REACH), min(len(their_rows), centre + REACH + 1)):
            if their_rows[there] >= 0 and their_partners[there] < 0 and rows[here] != their_rows[there]:
                likeness = _cosine(vectors[rows[here]], vectors[their_rows[there]])
                kinship = likeness - LEAST_LIKENESS - 0.04 * np.log1p(abs(there - centre))
                if kinship > 0:
                    options.append((-kinship, here, there))
    kin, their_kin = np.full(len(rows), -1), np.full(len(their_rows), -1)
    kinships, their_kinships = np.zeros(len(rows), np.float32), np.zeros(len(their_rows), np.float32)
    for rank, here, there in sorted(options):
        if kin[here] < 0 and their_kin[there] < 0:
            kin[here], their_kin[there] = there, here
            kinships[here] = their_kinships[there] = -rank
    return (kin, kinships), (their_kin, their_kinships)


@njit(cache=True)
def _anchored(token: int, partners: Ints, gains: Floats, expected: Ints) -> int:
    """Where the nearest telling shared word puts the token's counterpart."""
    for distance in range(1, ANCHOR_REACH):
        for near in (token - distance, token + distance):
            if 0 <= near < len(gains) and gains[near] >= ANCHOR_GAIN:
                return int(partners[near] + token - near)
    return int(expected[token])


@njit(cache=True, fastmath=True)
def _cosine(vector: Floats, other: Floats) -> float:
    total = np.float32(0)
    for dimension in range(len(vector)):
        total += vector[dimension] * other[dimension]
    return float(total)
