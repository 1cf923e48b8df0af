"""Finds text that is no language: what a font with shuffled or missing letter codes leaves behind."""

import re
from itertools import pairwise
from string import ascii_lowercase

from detection.spans import Span, merged

WINDOW = 400  # Characters.
# The share of common letters plus the share of changes between vowel and consonant, less the share of
# unspeakable words. Languages in the Latin script reach 1.1 to 1.5; shuffled letters seldom reach 1.
LEAST_FLUENCY = 1.05
_UNMAPPED = re.compile("[\x01-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff]")
_WORD = re.compile(r"(?<!\S)[A-Za-z][a-z]{2,19}(?=[.,;:!?]?(?:\s|$))")
_VOWELS = re.compile("[aeiouy]|(?<![aeiouy])w(?![aeiouy])")  # Between consonants, w is Welsh.
_UNSPEAKABLE = re.compile(r"^[^*]+$|q(?!\*)")
_COMMON = b"aeilnorstu"
_LETTERS = ascii_lowercase.encode()


def gibberish(text: str) -> list[Span]:
    starts = [*range(0, len(text) - WINDOW, WINDOW), max(len(text) - WINDOW, 0)]
    windows = (Span(start, min(start + WINDOW, len(text))) for start in starts)
    return merged((window for window in windows if _is_gibberish(window.of(text))), WINDOW)


def _is_gibberish(text: str) -> bool:
    if len(text) < 60:
        return False
    if not text.isprintable() and len(_UNMAPPED.findall(text)) > 0.4 * len(text):
        return True
    plain = text.encode("ascii", "ignore")
    letters, common = (len(plain) - len(plain.translate(None, kind)) for kind in (_LETTERS, _COMMON))
    if common >= 0.6 * letters or letters < len(text) / 2:
        return False
    words = _WORD.findall(text)
    # Code, formulas and gene sequences have few words, or few different letters.
    if len(words) < max(12, len(text.split()) / 2) or len(set("".join(words))) < 15:
        return False
    shapes = [_VOWELS.sub("*", word.lower()) for word in words]
    pairs = [pair for shape in shapes for pair in pairwise(shape)]
    unspeakable = sum(bool(_UNSPEAKABLE.search(word)) for word in shapes) / len(shapes)
    alternating = sum(pair.count("*") == 1 for pair in pairs) / len(pairs)
    return common / letters + alternating - unspeakable < LEAST_FLUENCY
