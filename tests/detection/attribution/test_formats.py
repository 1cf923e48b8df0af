"""Block quotations and footnotes, as the readers of real formats hand them over."""

import io

import docx
import pytest
from fpdf import FPDF

from detection.attribution import score
from detection.reading import read
from detection.text import Text
from tests.detection.attribution.essays import LINE, OWN, PARAGRAPH, copied

LEAD_IN = "Hale (2010) describes the choice like this:"


def word_file() -> bytes:
    document, file = docx.Document(), io.BytesIO()
    for paragraph in (OWN, LEAD_IN, PARAGRAPH, OWN):
        document.add_paragraph(paragraph, "Quote" if paragraph == PARAGRAPH else None)
    document.save(file)
    return file.getvalue()


def pdf_file() -> bytes:
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Times", size=12)
    for paragraph in (OWN, LEAD_IN, PARAGRAPH, OWN):
        pdf.set_x(25 if paragraph == PARAGRAPH else 10)
        pdf.multi_cell(0, 6, paragraph, new_y="NEXT")
        pdf.ln(6)
    return bytes(pdf.output())


FILES = {
    "quote.docx": word_file,
    "quote.pdf": pdf_file,
    "quote.html": f"<p>{OWN}<p>{LEAD_IN}<blockquote>{PARAGRAPH}</blockquote><p>{OWN}".encode,
    "quote.md": f"{OWN}\n\n{LEAD_IN}\n\n> {PARAGRAPH}\n\n{OWN}".encode,
    "quote.tex": f"{OWN}\n\n\\begin{{quote}}{PARAGRAPH} \\cite{{hale}}\\end{{quote}}\n\n{OWN}".encode,
    "note.md": f'{OWN} So "{LINE}."[^a]\n\n[^a]: Said on the radio.'.encode,
    "note.tex": f"{OWN} So ``{LINE}.''\\footnote{{Said on the radio.}}".encode,
}


@pytest.mark.parametrize("name", FILES)
def test_a_credited_quotation_is_left_out(name):
    text = Text(read(FILES[name](), name))
    first, last = ("A swarm", "air.") if name.startswith("quote") else ("the colony", "scouts")
    passage = text.visible[text.visible.index(first) : text.visible.index(last) + len(last)]
    result = score(text, [copied(text, passage)])
    assert (result.similarity, [part.reason for part in result.excluded]) == (0, ["quoted and cited"])
