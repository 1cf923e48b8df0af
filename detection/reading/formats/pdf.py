"""PDF."""

from itertools import accumulate

import pypdfium2 as pdfium

from detection.reading import reasons
from detection.reading.document import Document, UnreadableError
from detection.reading.plain import storable


def parse(data: bytes, max_words: int) -> Document:
    try:
        texts = [page.get_textpage().get_text_range() for page in pdfium.PdfDocument(data)]
    except pdfium.PdfiumError as error:
        locked = error.err_code == pdfium.raw.FPDF_ERR_PASSWORD
        raise UnreadableError(reasons.LOCKED if locked else reasons.DAMAGED) from error
    pages = [storable(text).replace("\r\n", "\n").replace("\ufffe", "") + "\n" for text in texts]
    return Document("".join(pages), page_starts=tuple(accumulate(map(len, pages[:-1]), initial=0)))
