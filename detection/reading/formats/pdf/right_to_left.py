"""Puts Arabic and Hebrew lines into logical order, from where their glyphs stand.

pdfium does this too, but it turns ligatures round and breaks words at their vowel signs.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import regex

from detection.reading.formats.pdf.glyphs import Glyphs

RIGHT_TO_LEFT = regex.compile(r"[\u05d0-\u05ea\u0620-\u064a\u066e-\u06d3\ufb1d-\ufdc7\ufe70-\ufefc]")
_LAM_ALEF = regex.compile("\u0644[\u0622\u0623\u0625\u0627]")
# One letter for each glyph: Right to left, Left to right, Digit, Space or Neutral.
_EMBEDDED = {True: regex.compile(r"L(?:[LDNS]*[LD])?|D(?:N?D)*"), False: regex.compile(r"R(?:[RNS]*R)?")}
# Programs disagree on whether a bracket is stored as it is meant or as it looks.
_BRACKETS = regex.compile(r"(?<!\S)[()]([^()]+)[()](?!\w)")
COLUMN_GAP = 1.5  # In ems.
WORD_GAP = 0.15


@dataclass
class _Glyph:
    text: str
    left: float
    right: float
    by_space: bool = False  # In the order in which the glyphs were drawn.


def is_right_to_left(text: str) -> bool:
    return bool(RIGHT_TO_LEFT.search(text)) and 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(
        map(str.isalpha, text)
    )


def in_logical_order(
    glyphs: Glyphs, printed: list[str], start: int, end: int, size: float, mirrored: bool
) -> Iterator[tuple[str, float, float]]:
    """The text, left edge and right edge of each piece of the row between wide gaps."""
    pieces: list[list[_Glyph]] = []
    for glyph in _left_to_right(glyphs, printed, start, end):
        gap = glyph.left - pieces[-1][-1].right if pieces else float("inf")
        if gap > COLUMN_GAP * size:
            pieces.append([])
        elif gap > WORD_GAP * size * (1 if glyph.by_space or pieces[-1][-1].by_space else 2):
            pieces[-1].append(_Glyph(" ", glyph.left, glyph.left))
        pieces[-1].append(glyph)
    for piece in pieces[::-1] if mirrored else pieces:
        if text := " ".join(_logical(piece, mirrored).split()):
            yield _BRACKETS.sub(r"(\1)", text), piece[0].left, piece[-1].right


def _left_to_right(glyphs: Glyphs, printed: list[str], start: int, end: int) -> list[_Glyph]:
    letters: list[_Glyph] = []
    signs: list[_Glyph] = []
    for (left, right), same_place in groupby(range(start, end), glyphs.extent):
        indices = list(same_place)
        by_space = " " in glyphs.text[max(indices[0] - 1, 0) : indices[-1] + 2]
        glyph = _Glyph(_turned_back("".join(printed[index] for index in indices)), left, right, by_space)
        if all(map(unicodedata.combining, glyph.text)):
            signs.append(glyph)
        elif right > left or not glyph.text.isspace():  # A space of no width is pdfium's own guess.
            letters.append(glyph)
    letters.sort(key=lambda glyph: glyph.left + glyph.right)
    bearers = [letter for letter in letters if RIGHT_TO_LEFT.match(letter.text)]
    for sign in signs if bearers else ():
        middle = (sign.left + sign.right) / 2
        min(bearers, key=lambda letter: max(letter.left - middle, middle - letter.right)).text += sign.text
    return letters


def _turned_back(glyph: str) -> str:
    """A ligature's letters. Lam-alef arrives in either order, depending on how the font names it."""
    return glyph[::-1] if all(map(RIGHT_TO_LEFT.match, glyph)) and not _LAM_ALEF.fullmatch(glyph) else glyph


def _logical(piece: list[_Glyph], mirrored: bool) -> str:
    texts = [glyph.text for glyph in piece]
    for run in _EMBEDDED[mirrored].finditer("".join(map(_direction, texts))):
        texts[run.start() : run.end()] = texts[run.start() : run.end()][::-1]
    return "".join(texts[::-1] if mirrored else texts)


def _direction(text: str) -> str:
    if RIGHT_TO_LEFT.search(text):
        return "R"
    return "L" if text.isalpha() else "D" if text.isdigit() else "S" if text.isspace() else "N"
