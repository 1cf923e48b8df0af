"""Where each character of a page's text layer stands, and in what type."""

import ctypes
import re
from statistics import mode

import pypdfium2 as pdfium
from pypdfium2 import raw

from detection.reading.formats.lines import Face
from detection.reading.formats.pdf.contents import address

HYPHEN = "\ufffe"  # pdfium's sign for a hyphen that ends a line. No line break follows it.
_BOLD = re.compile(rb"bold|black|demi|medi$|cmbx|sfbx", re.IGNORECASE)
_MONO = re.compile(rb"mono(?!type)|courier|consol|menlo|cmtt|sftt", re.IGNORECASE)


class Glyphs:
    """Positions are turned so that the page's text runs along x, with y growing downwards."""

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.layer = page.get_textpage()
        self.handle = self.layer.raw
        self.text = self._text()
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._font_name = ctypes.create_string_buffer(128)
        samples = [i for i in range(0, len(self.text), len(self.text) // 9 + 1) if self.text[i].isalnum()]
        self.turn = mode([self._turn(index) for index in samples] or [1])

    def _text(self) -> str:
        """One character for each of pdfium's indices."""
        count = self.layer.count_chars()
        text: str = self.layer.get_text_range(errors="replace")
        if len(text) == count:
            return text
        codes = (raw.FPDFText_GetUnicode(self.handle, index) for index in range(count))
        return "".join(
            HYPHEN if code == 2 else chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes
        )

    def _turn(self, index: int) -> complex:
        raw.FPDFText_GetMatrix(self.handle, index, self._matrix)
        along = complex(self._matrix.a, -self._matrix.b)
        return max((1, 1j, -1, -1j), key=lambda turn: (along / turn).real)

    def extent(self, index: int) -> tuple[float, float]:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self.handle, index, box)
        if self.turn == 1:
            return box.left, box.right
        ends = [(complex(x, y) * self.turn).real for x, y in ((box.left, box.bottom), (box.right, box.top))]
        return min(ends), max(ends)

    def origin(self, index: int) -> complex:
        raw.FPDFText_GetCharOrigin(self.handle, index, self._x, self._y)
        return (complex(self._x.value, self._y.value) * self.turn).conjugate()

    def size(self, index: int) -> float:
        raw.FPDFText_GetMatrix(self.handle, index, self._matrix)
        size: float = abs(
            raw.FPDFText_GetFontSize(self.handle, index) * complex(self._matrix.c, self._matrix.d)
        )
        return (
            size if size >= 3 else 10
        )  # Bitmap fonts state no true size, and tiny text has no say in layout.

    def face(self, index: int) -> Face:
        self._font_name.value = b""
        raw.FPDFText_GetFontInfo(self.handle, index, self._font_name, len(self._font_name), None)
        name = self._font_name.value
        return "mono" if _MONO.search(name) else "bold" if _BOLD.search(name) else ""

    def owner(self, index: int) -> int:
        return address(raw.FPDFText_GetTextObject(self.handle, index))

    def is_generated(self, index: int) -> bool:
        return bool(raw.FPDFText_IsGenerated(self.handle, index))
