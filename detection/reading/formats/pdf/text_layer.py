"""The lines of a page's text layer, cut wherever a gap could part two columns."""

import re
from collections.abc import Iterator
from itertools import groupby
from statistics import median_high

import pypdfium2 as pdfium

from detection.reading.formats.lines import Line
from detection.reading.formats.looks import Look
from detection.reading.formats.paragraphs import BLANK, GONE, SHOWN, note_mark
from detection.reading.formats.pdf.contents import Box
from detection.reading.formats.pdf.glyphs import HYPHEN, Glyphs
from detection.reading.formats.pdf.right_to_left import RIGHT_TO_LEFT, in_logical_order, is_right_to_left

GAP = 0.9  # In ems: the narrowest gutter in use.
_ROW = re.compile(rf"[^\s{HYPHEN}](?:[^\r\n{HYPHEN}]*[^\s{HYPHEN}])?{HYPHEN}?")
_WORD = re.compile(r"\S+")
_NUMBER = re.compile(r"(?<![0-9])[0-9]{1,3}(?![0-9])")
_RESERVED = re.compile("[\ufdd0-\ufdef\x01-\x08\x0e-\x1f]")


class TextLayer:
    def __init__(self, page: pdfium.PdfPage, hidden: dict[int, Look]) -> None:
        self.glyphs = Glyphs(page)
        self.text = _RESERVED.sub("\ufffd", self.glyphs.text)
        self.printed = list(self.text)  # What stands for each character in the result, marks included.
        self.mirrored = is_right_to_left(self.text)
        self._raise_note_marks()
        if hidden:
            self._mark_hidden(hidden)

    def lines(self) -> list[Line]:
        lines = [line for row in _ROW.finditer(self.text) for line in self._pieces(*row.span())]
        if self.mirrored:
            for line in lines:
                line.left, line.right = -line.right, -line.left
        return lines

    def placed(self, box: Box) -> Box:
        """In the measures of the lines: left, top, right and bottom."""
        corners = [(complex(*corner) * self.glyphs.turn).conjugate() for corner in (box[:2], box[2:])]
        left, right = sorted(-corner.real if self.mirrored else corner.real for corner in corners)
        top, bottom = sorted(corner.imag for corner in corners)
        return left, top, right, bottom

    def _pieces(self, start: int, end: int) -> Iterator[Line]:
        words = [word.span() for word in _WORD.finditer(self.text, start, end)]
        samples = [words[len(words) * quarter // 4][0] for quarter in (1, 2, 3)]
        size, typical = median_high([(self.glyphs.size(index), index) for index in samples])
        y = self.glyphs.origin(typical).imag
        if RIGHT_TO_LEFT.search(self.text, start, end):
            for text, left, right in in_logical_order(
                self.glyphs, self.printed, start, end, size, self.mirrored
            ):
                yield Line(_paired(text), left, right, y, size)
            return
        extent = self.glyphs.extent
        first, left, last, right = start, extent(start)[0], start, float("inf")
        for word_start, word_end in words:
            word_left = extent(word_start)[0]
            if word_left - right > GAP * size:
                yield self._line(first, last, left, right, y, size)
                first, left = word_start, word_left
            last, right = word_end, extent(word_end - 1)[1]
        yield self._line(first, last, left, right, y, size)

    def _line(self, start: int, end: int, left: float, right: float, y: float, size: float) -> Line:
        face = self.glyphs.face(start)
        if face and face != self.glyphs.face(end - 1):
            face = ""
        return Line(_paired("".join(self.printed[start:end])), left, right, y, size, face)

    def _raise_note_marks(self) -> None:
        for number in _NUMBER.finditer(self.text):
            start, end = number.span()
            before = len(self.text[max(start - 4, 0) : start].rstrip()) + max(start - 4, 0) - 1
            after = end + len(self.text[end : end + 4]) - len(self.text[end : end + 4].lstrip())
            if any(self._is_raised(start, other) for other in (before, after) if 0 <= other < len(self.text)):
                self.printed[start:end] = note_mark(number[0])

    def _is_raised(self, index: int, neighbour: int) -> bool:
        size = self.glyphs.size(neighbour)
        if self.glyphs.size(index) > 0.9 * size:
            return False
        return 0.15 * size < (self.glyphs.origin(neighbour) - self.glyphs.origin(index)).imag < 0.7 * size

    def _mark_hidden(self, hidden: dict[int, Look]) -> None:
        letters = (index for index, letter in enumerate(self.text) if not letter.isspace())
        for look, run in groupby(letters, lambda index: hidden.get(self.glyphs.owner(index))):
            if look:
                indices = list(run)
                # Unpainted text keeps its width, as white text does.
                mark = BLANK if look.hidden else look.mark(len(indices))
                for index in indices:
                    self.printed[index] = mark + self.printed[index] + SHOWN


def _paired(text: str) -> str:
    """pdfium counts in UTF-16, so a letter may have come in halves, each between marks of its own."""
    if text.isascii():
        return text
    text = re.sub(f"{SHOWN}( *)[{BLANK}{GONE}]", r"\1", text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
