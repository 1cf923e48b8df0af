"""Makes the files that the tests and the reading benchmark read."""

import io
import struct
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import docx
import pypdfium2
from docx.shared import Pt, RGBColor
from fpdf import FPDF

from tests import programs

PASSAGE = (
    "The harbour at Veldt froze over in the third week of January, and the fishing fleet stayed in port "
    "until the thaw. Merchants who had borrowed against the winter catch sold their nets to the ropeworks, "
    "which picked them apart for caulking. By spring only eleven boats were fit to sail."
)
OTHER = (
    "Nobody in the council wanted to pay for a new lighthouse, although every member agreed that the old one "
    "leaned further each year and that its lamp could hardly be seen from the outer bank in any weather."
)
WHITE = (255, 255, 255)


@dataclass(frozen=True)
class Run:
    text: str
    colour: tuple[int, int, int] = (0, 0, 0)
    size: float = 11
    hidden: bool = False
    mid_word: bool = False


def zipped(entries: dict[str, str | bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return saved.getvalue()


def saved_docx(document) -> bytes:
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def docx_of(runs: Sequence[Run]) -> bytes:
    document = docx.Document()
    paragraph = document.add_paragraph()
    for run in runs:
        font = paragraph.add_run(run.text).font
        font.color.rgb, font.size, font.hidden = RGBColor(*run.colour), Pt(run.size), run.hidden
    return saved_docx(document)


def new_pdf(kind: type[FPDF] = FPDF, font: str = "") -> FPDF:
    """A PDF with one empty page. Other scripts than Latin need a `font` of the DejaVu family."""
    pdf = kind(unit="pt")
    pdf.set_margins(72, 72)
    pdf.set_auto_page_break(True, 72)
    if font:
        pdf.add_font(font, fname=programs.font(font))
    pdf.set_font(font or "helvetica", size=11)
    pdf.add_page()
    return pdf


def add_paragraph(pdf: FPDF, text: str, indent: float = 0) -> None:
    pdf.set_x(pdf.l_margin + indent)
    pdf.multi_cell(pdf.epw - indent, 14, text, align="L")
    pdf.ln(10)


def pdf_of(runs: Sequence[Run], font: str = "") -> bytes:
    """Breaks lines early, so that no word in several runs is ever cut."""
    pdf = new_pdf(font=font)
    for run in runs:
        pdf.set_font_size(run.size)
        pdf.set_text_color(*run.colour)
        pdf.text_mode = "INVISIBLE" if run.hidden else "FILL"
        if not run.mid_word and pdf.x > pdf.w - pdf.r_margin - 100:
            pdf.ln(14)
        pdf.write(14, run.text)
    return bytes(pdf.output())


def picture_of(text: str):
    return pypdfium2.PdfDocument(pdf_of([Run(text)]))[0].render(scale=2.5, crop=(0, 600, 0, 0)).to_pil()


def odt_of(body: str, styles: str = "") -> bytes:
    prefix = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{prefix}:{name}:1.0"' for name in ("office", "text", "style"))
    content = (
        f'<office:document-content {spaces} xmlns:fo="{prefix}:xsl-fo-compatible:1.0">'
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:text>{body}</office:text></office:body></office:document-content>"
    )
    return zipped({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def epub_of(body: str) -> bytes:
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
            '<rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
            "book.opf": '<package xmlns="http://www.idpf.org/2007/opf"><manifest><item id="a" href="a.xhtml" '
            'media-type="application/xhtml+xml"/></manifest><spine><itemref idref="a"/></spine></package>',
            "a.xhtml": f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>',
        }
    )


def pptx_of(text: str) -> bytes:
    root = "http://schemas.openxmlformats.org"
    related = f"{root}/officeDocument/2006/relationships"
    spaces = (
        f'xmlns:p="{root}/presentationml/2006/main" xmlns:a="{root}/drawingml/2006/main" xmlns:r="{related}"'
    )
    link = (
        f'<Relationships xmlns="{root}/package/2006/relationships"><Relationship Id="a" Type="{related}/%s" '
    )
    link += 'Target="%s"/></Relationships>'
    return zipped(
        {
            "_rels/.rels": link % ("officeDocument", "ppt/presentation.xml"),
            "ppt/_rels/presentation.xml.rels": link % ("slide", "slides/slide1.xml"),
            "ppt/presentation.xml": f'<p:presentation {spaces}><p:sldIdLst><p:sldId id="256" r:id="a"/>'
            "</p:sldIdLst></p:presentation>",
            "ppt/slides/slide1.xml": f"<p:sld {spaces}><p:cSld><p:spTree><p:sp><p:txBody><a:p><a:r>"
            f"<a:t>{escape(text)}</a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld></p:sld>",
        }
    )


def doc_of(paragraphs: Sequence[tuple[str, int]], deleted: str) -> bytes:
    """The least that [MS-DOC] allows: paragraphs with their indents in twips, and one tracked deletion."""
    text = "".join(f"{paragraph}\r" for paragraph, _ in paragraphs)
    start, end, cut = 1024, 1024 + len(text), 1024 + text.index(deleted)
    stream, table = bytearray(4096), bytearray(4096)
    struct.pack_into("<HH", stream, 0, 0xA5EC, 0xC1)
    for at, value in ((0x20, 14), (0x3E, 22), (0x4C, len(text)), (0x98, 93)):
        struct.pack_into("<H", stream, at, value)
    stream[start:end] = text.encode("cp1252")
    struct.pack_into("<4I3B", stream, 3072, start, cut, cut + len(deleted), end, 0, 100, 0)
    struct.pack_into("<BHB", stream, 3072 + 200, 3, 0x0800, 1)
    ends = [start + at + 1 for at, letter in enumerate(text) if letter == "\r"]
    struct.pack_into(f"<{len(ends) + 1}I", stream, 3584, start, *ends)
    for number, (_, twips) in enumerate(paragraphs):
        stream[3584 + 4 * (len(ends) + 1) + 13 * number] = 100 + 4 * number
        struct.pack_into("<BBHHh", stream, 3584 + 200 + 8 * number, 0, 3, 0, 0x840F, twips)
    stream[3583], stream[4095] = 3, len(ends)
    struct.pack_into("<6I", table, 0, start, end, 6, start, end, 7)
    struct.pack_into("<BIIIHIH", table, 24, 2, 16, 0, len(text), 0, 2 * start | 1 << 30, 0)
    for at, place in ((0xFA, (0, 12)), (0x102, (12, 12)), (0x1A2, (24, 21))):
        struct.pack_into("<II", stream, at, *place)
    return _compound_file(stream, table)


def _compound_file(stream: bytes, table: bytes) -> bytes:
    """[MS-CFB]: a header, one sector of allocations, one of names, and eight for each stream."""
    last, none = 0xFFFFFFFE, 0xFFFFFFFF
    header = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(16) + struct.pack("<5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack("<10I", 0, 1, 1, 0, 4096, last, 0, last, 0, 0)
    chains = struct.pack("<18I", 0xFFFFFFFD, last, *range(3, 10), last, *range(11, 18), last)
    entries = [
        ("Root Entry", 5, none, 1, last, 0),
        ("WordDocument", 2, 2, none, 2, 4096),
        ("0Table", 2, none, none, 10, 4096),
    ]
    names = b"".join(
        struct.pack(
            "<64sHBBIII36xIQ", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, left, none, *rest
        )
        for name, kind, left, *rest in entries
    )
    return header.ljust(512, b"\xff") + chains.ljust(512, b"\xff") + names.ljust(512, b"\0") + stream + table
