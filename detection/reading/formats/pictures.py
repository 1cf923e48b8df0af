"""Telling a picture of prose from a photograph or a chart, at a small share of the cost of reading it."""

import io
import re

from PIL import Image, ImageChops

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
GLANCE_PIXELS = 800  # Across. Print stays sharp enough, and the glance is quick.
LEAST_GROUND, GROUND_SHADES = 0.5, 24  # This share of the pixels lies within so many shades of grey.
STROKE_CONTRAST = 32  # Of 255, between neighbouring pixels.
LEAST_STROKES = 0.25  # The share of a full line's pixels that lie at the edge of a stroke.
INKED, CALM = 0.55, 0.3  # A row's strokes, against the busiest row's.
LINE_SHAPE = 25  # A line of prose is this many times as wide as its small letters are high, at least.
FEWEST_LINES = 2

_LINE = re.compile("(?<= )-*(#[-#]+#)-*(?= )")


def in_grey(data: bytes) -> Image.Image | None:
    """As it looks on white paper. None for anything else that a file embeds."""
    try:
        picture = Image.open(io.BytesIO(data), formats=FORMATS)
        picture.draft("L", picture.size)
        if not picture.has_transparency_data:
            return picture.convert("L")
        paper = Image.new("RGBA", picture.size, "white")
        return Image.alpha_composite(paper, picture.convert("RGBA")).convert("L")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return None


def shows_prose(picture: Image.Image) -> bool:
    """Lines of print are flat bands full of strokes, with calm rows between them, on a plain ground."""
    small = picture.reduce(max(1, round(picture.width / GLANCE_PIXELS)))
    if _ground_share(small) < LEAST_GROUND:
        return False
    steps = ImageChops.difference(small, ImageChops.offset(small, 1, 0))
    strokes = steps.point(lambda step: 255 * (step > STROKE_CONTRAST))
    rows = strokes.resize((1, small.height), Image.Resampling.BOX).tobytes()
    busiest = max(*rows, 255 * LEAST_STROKES)
    profile = "".join("#" if row > INKED * busiest else "-" if row > CALM * busiest else " " for row in rows)
    return sum(LINE_SHAPE * len(line) < small.width for line in _LINE.findall(f" {profile} ")) >= FEWEST_LINES


def _ground_share(picture: Image.Image) -> float:
    counts = picture.histogram()
    return max(sum(counts[shade : shade + GROUND_SHADES]) for shade in range(len(counts))) / sum(counts)
