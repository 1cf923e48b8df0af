"""Model-written texts for tests of the web app: the demo's, and files made from them."""

import io
import zipfile
from pathlib import Path

import docx
from fpdf import FPDF

TEXTS = Path(__file__).parents[1] / "plagweb" / "serving" / "demo"


def _essay(name):
    return (TEXTS / "essays" / f"{name}.txt").read_text(encoding="utf-8")


SHADE = (TEXTS / "sources" / "Shade and the City.txt").read_text(encoding="utf-8")
HANDBOOK = (TEXTS / "sources" / "The Street Tree Handbook.txt").read_text(encoding="utf-8")
COPIES_SHADE = _essay("Birch")
PARAPHRASES_HANDBOOK = _essay("Cedar")
QUOTES_SHADE = _essay("Fir")
COLLUDING = _essay("Damson"), _essay("Elder")
HONEST = _essay("Hazel"), _essay("Juniper")


def as_docx(text):
    document, file = docx.Document(), io.BytesIO()
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(file)
    return file.getvalue()


def as_pdf(*pages, password=None):
    pdf = FPDF()
    pdf.set_font("helvetica", size=11)
    if password:
        pdf.set_encryption(owner_password=password, user_password=password)
    for text in pages:
        pdf.add_page()
        pdf.multi_cell(0, 6, text)
    return bytes(pdf.output())


def as_zip(entries):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as zipped:
        for name, content in entries.items():
            zipped.writestr(name, content)
    return file.getvalue()
