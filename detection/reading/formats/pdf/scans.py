"""Lines from what a page shows: all of it, or a picture of prose among typed text."""

from dataclasses import replace
from functools import cached_property

import pypdfium2 as pdfium
from PIL.Image import Image

from detection.reading.formats.lines import Line
from detection.reading.formats.ocr import Reader
from detection.reading.formats.pdf.contents import Box
from detection.reading.formats.pictures import FEWEST_LINES, shows_prose

OCR_SCALE = 300 / 72
OCR_PIXELS = 4200  # Along the longer side, at most.
GLANCE = 0.4  # Of that scale.
NARROWEST, LOWEST = 120, 15  # Points. A smaller picture has no room for prose.


class Scan:
    def __init__(self, page: pdfium.PdfPage, number: int, ocr: Reader) -> None:
        self.page, self.number, self.ocr = page, number, ocr
        self.scale = min(OCR_SCALE, OCR_PIXELS / max(*page.get_size(), 1))

    def lines(self) -> list[Line]:
        return self.ocr.lines(lambda: self._sharp.to_pil(), "Page", self.number, self.scale)

    def with_picture(self, typed: list[Line], box: Box, placed: Box) -> list[Line]:
        """The typed lines, and any that the picture shows in their place among them."""
        left, top, right, bottom = placed
        if right - left < NARROWEST or bottom - top < LOWEST:
            return typed
        above = [at for at, line in enumerate(typed) if line.left < right and line.y <= top]
        over = [line for line in typed if line.left < right and line.right > left and top < line.y < bottom]
        is_backdrop = len(over) >= FEWEST_LINES
        if is_backdrop or not shows_prose(self._cut(self._glance, box)):
            return typed
        shown = self.ocr.lines(lambda: self._cut(self._sharp, box), "Part of page", self.number, self.scale)
        moved = [replace(s, left=left + s.left, right=left + s.right, y=top + s.y) for s in shown]
        at = max(above, default=-1) + 1
        return typed[:at] + moved + typed[at:]

    @cached_property
    def _glance(self) -> pdfium.PdfBitmap:
        return self.page.render(scale=GLANCE * self.scale, grayscale=True)

    @cached_property
    def _sharp(self) -> pdfium.PdfBitmap:
        return self.page.render(scale=self.scale, grayscale=True)

    def _cut(self, bitmap: pdfium.PdfBitmap, box: Box) -> Image:
        """As much of the box as lies on the page."""
        corners = [bitmap.get_posconv(self.page).to_bitmap(*corner) for corner in (box[:2], box[2:])]
        left, right = sorted(min(max(x, 0), bitmap.width - 1) for x, _ in corners)
        top, bottom = sorted(min(max(y, 0), bitmap.height - 1) for _, y in corners)
        whole: Image = bitmap.to_pil()
        return whole.crop((left, top, right + 1, bottom + 1))
