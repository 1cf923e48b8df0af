"""Reads a page column by column, however its text was drawn."""

from bisect import bisect_right
from collections import Counter
from itertools import groupby

from detection.reading.formats.lines import Line

PROSE_LINES = 4  # On either side of a gutter, at least.
PROSE_WORDS = 4
SLACK = 3  # Points.


def in_reading_order(pieces: list[Line]) -> list[Line]:
    """Programs draw text in reading order, except that some go across the columns. Only that is undone."""
    gutters = _gutters(pieces)
    ordered = []
    rows = [list(row) for _, row in groupby(pieces, lambda piece: piece.y)]
    for across, run in groupby(rows, lambda row: any(_crosses(p, gutter) for p in row for gutter in gutters)):
        band = [piece for row in run for piece in row]
        if not across:
            for piece in band:
                piece.column = bisect_right(gutters, piece.left + SLACK)
        ordered += sorted(band, key=lambda piece: piece.column)
    return _rows(ordered)


def _gutters(pieces: list[Line]) -> list[int]:
    """The left edges of the columns after the first."""
    prose = [piece for piece in pieces if piece.text.count(" ") >= PROSE_WORDS - 1]
    gutters: list[int] = []
    for edge, count in sorted(Counter(round(piece.left) for piece in prose).items()):
        if count < PROSE_LINES or (gutters and edge - gutters[-1] < 100):
            continue
        heights = [piece.y for piece in prose if round(piece.left) == edge]
        level = [piece for piece in prose if min(heights) - SLACK <= piece.y <= max(heights) + SLACK]
        beside = sum(piece.right <= edge for piece in level)
        if beside >= PROSE_LINES and sum(_crosses(piece, edge) for piece in level) < count / 2:
            gutters.append(edge)
    return gutters


def _crosses(piece: Line, gutter: int) -> bool:
    return piece.left + SLACK < gutter < piece.right + SLACK


def _rows(pieces: list[Line]) -> list[Line]:
    """Joins what stands on one row of a column: pdfium breaks a line at a raised letter, too."""
    rows: list[Line] = []
    for piece in pieces:
        row = rows[-1] if rows else None
        if (
            not row
            or row.column != piece.column
            or not row.shares_row(piece)
            or piece.left < row.right - row.size
        ):
            rows.append(piece)
            continue
        gap = (piece.left - row.right) / max(row.size, piece.size)
        if len(piece.text) > len(row.text):
            row.y, row.size, row.face = piece.y, piece.size, piece.face
        row.text += " " * (gap > 0.12) + piece.text
        row.right = piece.right
        row.gaps += gap > 2
    return rows
