"""PDF: lines from the text layer or from OCR, put in reading order and joined into paragraphs."""

from dataclasses import replace

import pypdfium2 as pdfium

from detection.reading import limits, reasons
from detection.reading.document import Document, Flag, UnreadableError
from detection.reading.flags import NOT_LANGUAGE
from detection.reading.formats.lines import Line
from detection.reading.formats.ocr import Reader
from detection.reading.formats.paragraphs import assemble, is_hidden
from detection.reading.formats.pdf.columns import in_reading_order
from detection.reading.formats.pdf.contents import Contents, survey
from detection.reading.formats.pdf.flow import paragraphs
from detection.reading.formats.pdf.margins import split_footnotes, without_running_lines
from detection.reading.formats.pdf.scans import Scan
from detection.reading.formats.pdf.text_layer import TextLayer
from detection.reading.gibberish import gibberish
from detection.spans import Span, merged


def parse(data: bytes, max_words: int) -> Document:
    try:
        return _Parser(max_words).parse(pdfium.PdfDocument(data))
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise UnreadableError(reasons.LOCKED if locked else reasons.DAMAGED) from error


class _Parser:
    def __init__(self, max_words: int) -> None:
        self.max_words = max_words
        self.words = 0
        self.ocr = Reader()
        self.garbled: list[int] = []  # Pages whose text layer was set aside for what the page shows.

    def parse(self, pdf: pdfium.PdfDocument) -> Document:
        pages = [self.page(pdf, number) for number in range(1, len(pdf) + 1)]
        body, notes = split_footnotes([in_reading_order(lines) for lines in without_running_lines(pages)])
        document = assemble(paragraphs(body, notes, len(pages)), self.ocr.unread())
        bounds = (*document.page_starts, len(document.text))
        spans = merged(Span(bounds[number - 1], bounds[number]) for number in self.garbled)
        flags = (Flag(span.start, span.end, NOT_LANGUAGE) for span in spans)
        return replace(document, flags=(*document.flags, *flags))

    def page(self, pdf: pdfium.PdfDocument, number: int) -> list[Line]:
        try:
            page = pdf[number - 1]
        except pdfium.PdfiumError:
            self.ocr.failures["Page", "the file is damaged there"].add(number)
            return []
        lines = self.lines(page, number)
        page.close()
        for line in lines:
            line.page = number
        self.words += sum(len(line.text.split()) for line in lines)
        # With room for running headers and broken words; the exact count comes later.
        limits.check_words(int(0.9 * self.words), self.max_words)
        return lines

    def lines(self, page: pdfium.PdfPage, number: int) -> list[Line]:
        contents = survey(page)
        layer, scan = TextLayer(page, contents.hidden), Scan(page, number, self.ocr)
        lines = layer.lines()
        text = " ".join(line.text for line in lines if not is_hidden(line.text))
        if sum(span.length for span in gibberish(text)) > len(text) / 2:
            if shown := scan.lines():
                self.garbled.append(number)
            return shown or lines
        if _is_picture(contents, len(text)):
            shown = scan.lines()
            is_more = sum(len(line.text) for line in shown) > 1.2 * len(text)
            return shown + [line for line in lines if is_hidden(line.text)] if is_more else lines
        for box in contents.pictures:
            lines = scan.with_picture(lines, box, layer.placed(box))
        return lines


def _is_picture(contents: Contents, letters: int) -> bool:
    """A scan may carry a stamp or a page number, and some programs draw each letter as a shape."""
    if contents.ocr_layer:
        return False
    return (letters < 200 and contents.pictured > 0.5) or (
        letters < 20 and (contents.pictured > 0.03 or contents.shapes > 20)
    )
