"""Whether a reader would see a run of text, in any format."""

import re
from dataclasses import dataclass

from detection.reading.formats.paragraphs import BLANK, GONE, SHOWN

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
TINY = 3.0  # Points.
FAINT = 32  # No channel of the ink differs from the ground by more.

_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
_RGB = re.compile(r"rgba?\( *(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3})")
_LENGTH = re.compile(r"(-?(?:\d{1,6}(?:\.\d*)?|\.\d+)) *([a-z%]*)")
_POINTS = {"pt": 1, "px": 0.75, "": 0.75, "pc": 12, "in": 72, "cm": 28.35, "mm": 2.835, "rem": 12}


@dataclass(frozen=True)
class Look:
    ink: Colour | None = None  # None: automatic, which always stands out.
    ground: Colour | None = WHITE  # None: a picture or a shape, which may be dark.
    size: float = 12
    hidden: bool = False

    def marked(self, text: str) -> str:
        """The text, between marks if it cannot be seen."""
        mark = self.mark(len(text))
        return mark + text + SHOWN if mark and text.strip() else text

    def mark(self, letters: int) -> str:
        if self.hidden:
            return GONE
        if self.size < TINY:  # A few tiny letters in a row are as wide as a space.
            return GONE if letters * self.size < TINY else BLANK
        if (
            self.ink
            and self.ground
            and all(abs(a - b) <= FAINT for a, b in zip(self.ink, self.ground, strict=True))
        ):
            return BLANK
        return ""


def colour(value: str | None) -> Colour | None:
    value = (value or "").strip().lower()
    value = {"white": "fff", "black": "000"}.get(value, value)
    if found := _HEX.fullmatch(value):
        red, green, blue = bytes.fromhex(found[1] if len(found[1]) == 6 else "".join(2 * c for c in found[1]))
        return red, green, blue
    found = _RGB.match(value)
    return (int(found[1]), int(found[2]), int(found[3])) if found else None


def points(value: str | None, em: float = 12) -> float | None:
    """A length as CSS and OpenDocument write it."""
    found = _LENGTH.fullmatch((value or "").strip().lower())
    unit = {**_POINTS, "em": em, "%": em / 100}.get(found[2]) if found else None
    return float(found[1]) * unit if found and unit is not None else None
