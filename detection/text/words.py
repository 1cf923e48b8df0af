"""Where the words of a text are."""

from functools import cache

import numpy as np
import regex

from detection.text.arrays import Ints, code_points

GAP, LETTER, UNSPACED, MARK, INVISIBLE, APOSTROPHE = range(6)

# Scripts written without spaces have no word edges to find, so each character counts as a word.
UNSPACED_LETTER = regex.compile(
    r"[[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}ー]&&\p{L}]", regex.V1
)
CLASSES = (
    (INVISIBLE, regex.compile(r"\p{Default_Ignorable_Code_Point}")),
    (MARK, regex.compile(r"[\p{M}\N{ARABIC TATWEEL}]")),
    (APOSTROPHE, regex.compile("['’ʼ]")),
    (UNSPACED, UNSPACED_LETTER),
    (LETTER, regex.compile(r"[\p{Alphabetic}\p{Nd}]")),
)


def find_words(text: str) -> Ints:
    """The start and end of each word. Accents, invisible characters and apostrophes do not split one."""
    classes = _classes(text)
    bases = np.flatnonzero((classes != MARK) & (classes != INVISIBLE))
    kind = np.pad(classes[bases], 1)
    letter, unspaced = kind == LETTER, kind[1:-1] == UNSPACED
    letter[1:-1] |= (kind[1:-1] == APOSTROPHE) & letter[:-2] & letter[2:]
    first = np.flatnonzero(unspaced | letter[1:-1] & ~letter[:-2])
    last = np.flatnonzero(unspaced | letter[1:-1] & ~letter[2:])
    return np.column_stack([bases[first], np.append(bases, len(text))[last + 1]])


def _classes(text: str) -> np.ndarray:
    codes = code_points(text)
    counts = np.bincount(codes)
    present = np.flatnonzero(counts)
    table = np.zeros(len(counts), np.uint8)
    table[present] = [_class_of(code) for code in present.tolist()]
    return table[codes]


@cache
def _class_of(code: int) -> int:
    return next((name for name, pattern in CLASSES if pattern.match(chr(code))), GAP)
