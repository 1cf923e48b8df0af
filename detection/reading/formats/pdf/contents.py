"""What is drawn on a page, and which of its text cannot be seen."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import median_low
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from detection.reading.formats.looks import TINY, Colour, Look

Handle = Any  # pdfium's pointer to an object on a page.
Box = tuple[float, float, float, float]  # Left, bottom, right, top.

PALE = 200  # Only ink this light is worth comparing with its ground.
SCAN = 0.6  # The share of a page that a scan covers, at least.
OVERRUN = 300  # Points. A long address or line of code may run this far off the page.
RENDER_PIXELS = 900
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_OUTLINED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE)


@dataclass(frozen=True)
class Contents:
    hidden: dict[int, Look]  # By the address of the text object.
    pictures: list[Box]
    pictured: float  # The share of the page under pictures.
    shapes: int
    ocr_layer: bool


@dataclass(frozen=True)
class _Suspect:
    handle: Handle
    box: Box
    look: Look


def address(handle: Handle) -> int:
    return ctypes.addressof(handle.contents) if handle else 0


def survey(page: pdfium.PdfPage) -> Contents:
    inspector = _Inspector(page.get_bbox())
    pictures, suspects, shapes, texts = [], [], 0, 0
    for handle, kind, matrix in _objects(page.raw, None):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            texts += 1
            if suspect := inspector.suspect(handle, matrix):
                suspects.append(suspect)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            pictures.append(inspector.box(handle, matrix))
        else:
            shapes += 1
    pictured = sum(map(_area, pictures)) / max(_area(inspector.page), 1)
    layer = {address(s.handle) for s in suspects if s.look.hidden and any(_meet(s.box, p) for p in pictures)}
    if (pictured >= SCAN and 2 * len(suspects) > texts) or 2 * len(layer) > texts:
        return Contents({}, pictures, pictured, shapes, ocr_layer=True)
    suspects = [suspect for suspect in suspects if address(suspect.handle) not in layer]
    looks = {address(suspect.handle): suspect.look for suspect in _on_their_ground(page, suspects)}
    return Contents(
        {key: look for key, look in looks.items() if look.mark(1)},
        pictures,
        pictured,
        shapes,
        ocr_layer=False,
    )


def _objects(holder: Handle, matrix: pdfium.PdfMatrix | None) -> Iterator[tuple[Handle, int, Any]]:
    """Every object, with the matrix of the forms that it lies in. The page itself has none."""
    count, get = raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject
    if matrix is None:
        count, get = raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject
    for index in range(count(holder)):
        handle = get(holder, index)
        kind = raw.FPDFPageObj_GetType(handle)
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(handle, _placed(handle, matrix))
        else:
            yield handle, kind, matrix


def _placed(handle: Handle, outer: pdfium.PdfMatrix | None) -> pdfium.PdfMatrix:
    own = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(handle, own)
    matrix = pdfium.PdfMatrix.from_raw(own)
    return matrix if outer is None else matrix.multiply(outer)


class _Inspector:
    """Holds pdfium's output arguments, since some files have an object for every letter."""

    def __init__(self, page: Box) -> None:
        self.page = page
        self.reach = (page[0] - OVERRUN, page[1], page[2] + OVERRUN, page[3])
        self.sides = [ctypes.c_float() for _ in range(4)]
        self.channels = [ctypes.c_uint() for _ in range(4)]
        self.font_size = ctypes.c_float()

    def box(self, handle: Handle, matrix: pdfium.PdfMatrix | None) -> Box:
        raw.FPDFPageObj_GetBounds(handle, *self.sides)
        left, bottom, right, top = self.sides
        box = left.value, bottom.value, right.value, top.value
        return box if matrix is None else matrix.on_rect(*box)

    def suspect(self, handle: Handle, matrix: pdfium.PdfMatrix | None) -> _Suspect | None:
        box = self.box(handle, matrix)
        if not _meet(box, self.reach):
            return _Suspect(handle, box, Look(size=0))
        mode = raw.FPDFTextObj_GetTextRenderMode(handle)
        get_colour = raw.FPDFPageObj_GetStrokeColor if mode in _OUTLINED else raw.FPDFPageObj_GetFillColor
        painted = get_colour(handle, *self.channels)
        red, green, blue, opacity = self.channels
        if mode in _UNPAINTED or (painted and opacity.value < 10):
            return _Suspect(handle, box, Look(hidden=True))
        if box[3] - box[1] < 1.3 * TINY and (size := self.size(handle, matrix)) < TINY:
            return _Suspect(handle, box, Look(size=size))
        if painted and red.value > PALE and green.value > PALE and blue.value > PALE:
            return _Suspect(handle, box, Look(ink=(red.value, green.value, blue.value)))
        return None

    def size(self, handle: Handle, matrix: pdfium.PdfMatrix | None) -> float:
        # Fonts drawn as bitmaps state no true size, but their letters do not fit into it.
        raw.FPDFTextObj_GetFontSize(handle, self.font_size)
        placed = _placed(handle, matrix)
        size = abs(self.font_size.value * complex(placed.c, placed.d))
        return size if has_outlines(raw.FPDFTextObj_GetFont(handle)) else TINY


def has_outlines(font: Handle) -> bool:
    return bool(raw.FPDFFont_GetBaseFontName(font, None, 0) > 1)


def _on_their_ground(page: pdfium.PdfPage, suspects: list[_Suspect]) -> list[_Suspect]:
    """Draws the page without its pale text, to see what lies beneath it."""
    pale = [suspect for suspect in suspects if suspect.look.ink]
    if not pale:
        return suspects
    for suspect in pale:
        raw.FPDFPageObj_SetIsActive(suspect.handle, False)
    scale = RENDER_PIXELS / max(*page.get_size(), 1)
    bitmap = page.render(scale=scale, rev_byteorder=True, draw_annots=False)
    for suspect in pale:
        raw.FPDFPageObj_SetIsActive(suspect.handle, True)
    return [
        replace(s, look=replace(s.look, ground=_ground(page, bitmap, s.box))) if s.look.ink else s
        for s in suspects
    ]


def _ground(page: pdfium.PdfPage, bitmap: pdfium.PdfBitmap, box: Box) -> Colour:
    samples = []
    for across, up in ((0.1, 0.5), (0.3, 0.2), (0.5, 0.5), (0.7, 0.8), (0.9, 0.5)):
        point = box[0] + across * (box[2] - box[0]), box[1] + up * (box[3] - box[1])
        x, y = bitmap.get_posconv(page).to_bitmap(*point)
        x, y = min(max(x, 0), bitmap.width - 1), min(max(y, 0), bitmap.height - 1)
        at = y * bitmap.stride + x * bitmap.n_channels
        samples.append(bitmap.buffer[at : at + 3])
    red, green, blue = map(median_low, zip(*samples, strict=True))
    return red, green, blue


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def _meet(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]
