"""The cells of a CSV file or an Excel workbook."""

import csv
import io

import anydoc

from detection.reading import UnreadableError, reasons
from detection.reading.plain import decoded, storable

Table = list[list[str]]
NOT_A_TABLE = "The file is neither CSV nor an Excel workbook. Save the roster as CSV or xlsx."


def readings(data: bytes) -> list[Table]:
    """Each sheet of a workbook, or the text cut at each usual separator. The headings tell which is right."""
    form = anydoc.format_from_bytes(data)
    if form or data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        if form not in ("xlsx", "ods", None):
            raise UnreadableError(NOT_A_TABLE)
        return _sheets(data, form or "xlsx")
    try:
        text = decoded(data)
    except UnreadableError as error:
        raise UnreadableError(NOT_A_TABLE) from error
    return [_rows(text, separator) for separator in ",;\t|"]


def _rows(text: str, separator: str) -> Table:
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return []
    if text.count('"') % 2 and rows[-1] and "\n" in rows[-1][-1].strip():
        raise UnreadableError(f"Row {len(rows)} opens a quotation mark and never closes it.")
    return rows


def _sheets(data: bytes, form: anydoc.Format) -> list[Table]:
    try:
        workbook = anydoc.to_document(data, form)
    except anydoc.EncryptedError as error:
        raise UnreadableError(reasons.LOCKED) from error
    except anydoc.ResourceLimitError as error:
        raise UnreadableError(reasons.TOO_COMPLEX) from error
    except anydoc.ConvertError as error:
        raise UnreadableError(reasons.DAMAGED) from error
    grids = (block.table.grid for block in workbook.blocks if block.table)
    return [[[_text(slot) for slot in row] for row in grid] for grid in grids]


def _text(slot: anydoc.CellSlot) -> str:
    inlines = [inline for block in slot.cell.blocks for inline in block.content or ()] if slot.cell else []
    parts = (part for inline in inlines for part in inline.content or [inline])
    return storable("".join(part.text or " " for part in parts))
