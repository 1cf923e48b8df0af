"""What is known of words before any text is read: how common they are, and how English spells them."""

from functools import cache
from pathlib import Path

import numpy as np
from rapidfuzz.distance import OSA

from detection.text.arrays import Floats, Ints

SPELLINGS_FILE = Path(__file__).with_name("spellings.txt")
FREQUENCIES_FILE = Path(__file__).with_name("frequencies.npz")
UNLISTED_FREQUENCY = 1e-6
SHORTEST_TYPO = 5  # Shorter words are nearly all one letter away from another word.


def respelled(form: str) -> str:
    """The commonest known word one slip of the keyboard away from an unknown one, or else the form itself."""
    if len(form) < SHORTEST_TYPO or not (form.isascii() and form.isalpha()) or form in ranks():
        return form
    near = (word for key in _shortenings(form) for word in by_shortening().get(key, "").split())
    return min(
        (word for word in near if OSA.distance(form, word) == 1), key=ranks().__getitem__, default=form
    )


def frequencies(term_ids: Ints) -> Floats:
    """Each term's share of running English or Arabic text."""
    keys, shares = _frequency_table()
    rows = table_rows(keys, term_ids)
    return np.where(rows >= 0, shares[rows], np.float32(UNLISTED_FREQUENCY))


def table_rows(keys: np.ndarray, term_ids: Ints) -> Ints:
    """Where each term is among a table's sorted keys, or -1."""
    wanted = table_keys(term_ids)
    rows = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
    return np.where(keys[rows] == wanted, rows, -1)


def table_keys(term_ids: Ints) -> np.ndarray:
    return term_ids.astype(np.int32)


@cache
def _frequency_table() -> tuple[np.ndarray, Floats]:
    with np.load(FREQUENCIES_FILE) as table:
        return table["keys"], np.exp(table["log_shares"].astype(np.float32))


@cache
def ranks() -> dict[str, int]:
    return {word: rank for rank, word in enumerate(SPELLINGS_FILE.read_text("ascii").split())}


@cache
def by_shortening() -> dict[str, str]:
    """Two words one edit apart become equal when at most one letter is dropped from each."""
    words: dict[str, str] = {}  # Joined by spaces: so many lists would keep the garbage collector busy.
    for word in ranks():
        for key in _shortenings(word):
            words[key] = f"{words[key]} {word}" if key in words else word
    return words


def _shortenings(word: str) -> list[str]:
    return [word[:position] + word[position + 1 :] for position in range(len(word) + 1)]
