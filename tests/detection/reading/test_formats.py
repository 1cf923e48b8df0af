import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches

from detection.reading import read
from tests.detection.reading import files
from tests.detection.reading.files import OTHER, PASSAGE


def roles(document):
    return [(block.role, block.of(document.text)) for block in document.blocks]


def word_essay():
    document = docx.Document()
    document.add_paragraph(OTHER)
    document.add_paragraph(PASSAGE).paragraph_format.left_indent = Inches(0.5)
    return files.saved_docx(document)


def pdf_essay():
    pdf = files.new_pdf()
    files.add_paragraph(pdf, OTHER)
    files.add_paragraph(pdf, PASSAGE, indent=36)
    return bytes(pdf.output())


QUOTING = {
    "docx": word_essay,
    "pdf": pdf_essay,
    "doc": lambda: files.doc_of([(OTHER.replace("new", "newstruck"), 0), (PASSAGE, 720)], deleted="struck"),
    "odt": lambda: files.odt_of(
        f'<text:p>{OTHER}</text:p><text:p text:style-name="P">{PASSAGE}</text:p>',
        '<style:style style:name="P"><style:paragraph-properties fo:margin-left="1.2cm"/></style:style>',
    ),
    "rtf": lambda: rf"{{\rtf1\pard {OTHER}\par\pard\li720 {PASSAGE}\par}}".encode(),
    "epub": lambda: files.epub_of(f"<p>{OTHER}</p><blockquote><p>{PASSAGE}</p></blockquote>"),
    "html": lambda: (
        f'<!DOCTYPE html><title>T</title><p>{OTHER}<p style="margin:0 0 0 40px">{PASSAGE}'.encode()
    ),
    "tex": lambda: (
        f"% draft\n\\documentclass{{article}}\\begin{{document}}{OTHER} % check this\n"
        f"\\begin{{quote}}{PASSAGE}\\end{{quote}}\\end{{document}}"
    ).encode(),
}


@pytest.mark.parametrize("form", QUOTING)
def test_every_format_gives_the_same_essay_whatever_its_name(form):
    document = read(QUOTING[form](), "essay.txt")
    assert document.text == f"{OTHER}\n\n{PASSAGE}"
    assert roles(document) == [("quotation", PASSAGE)]
    assert document.flags == document.unread == ()


def test_slides():
    assert read(files.pptx_of(PASSAGE), "talk.pptx").text == PASSAGE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_plain_text_keeps_its_line_ends(encoding):
    text = f"“A naïve café” – {OTHER}\r\n\r\n{PASSAGE}\n"
    assert read(text.encode(encoding), "essay.txt").text == text


def test_plain_text_is_not_markup_and_holds_no_nul():
    assert read(f"<b>{PASSAGE}</b>\0".encode(), "essay.txt").text == f"<b>{PASSAGE}</b>\ufffd"


def test_plain_text_quotes_by_indenting_wrapped_lines():
    quotation = f"{PASSAGE[:58]}\n    {PASSAGE[59:110]}"
    document = read(f"\t{OTHER}\n\n    {quotation}\n\n\t{OTHER}".encode(), "essay.txt")
    assert roles(document) == [("quotation", quotation)]


STRUCTURED = {
    "a.md": "---\ntitle: x\n---\n# Ice\n\nIt *froze*.[^a]\n\n[^a]: Lee, 12.\n\n> Cold.\n\n"
    "| x | y |\n|---|---|\n\n```\na = 1\n```",
    "a.html": '<h1>Ice</h1><p>It <em>froze</em>.<a id="r" href="#n">[1]</a>'
    "<script>x()</script><del>No.</del>"
    "<blockquote>Cold.</blockquote><table><tr><td>x<td>y</table><pre>a = 1</pre>"
    '<ol><li id="n">Lee, 12.<a href="#r">↩</a></ol>',
    "a.tex": "\\section*{Ice}\\label{s}\nIt \\emph{froze}.\\footnote{Lee, 12.}\n"
    "\\begin{quote}Cold.\\end{quote}"
    "\\begin{tabular}{ll}x\\par y\\end{tabular}\\begin{verbatim}a = 1\\end{verbatim}",
}


@pytest.mark.parametrize("name", STRUCTURED)
def test_structure_of_markup(name):
    document = read(STRUCTURED[name].encode(), name)
    assert "\n\nIt froze.¹\n\n" in document.text
    assert roles(document) == [
        ("heading", "Ice"),
        ("quotation", "Cold."),
        ("table", "x\n\ny"),
        ("code", "a = 1"),
        ("footnote", "¹ Lee, 12."),
    ]


def test_latex_citations_are_numbered_and_included_files_named():
    document = read(rb"As shown~\cite[p.~3]{lee,roe}, \input{two}see \citep{lee}.", "a.tex")
    assert document.text == "As shown [1, 2], see [1]."
    assert document.unread == ("The included file “two” was not read.",)


def test_footnotes_follow_the_body():
    document = read(rb"{\rtf1 It froze.{\footnote Lee, 12.}\par It thawed.\par}", "a.rtf")
    assert document.text == "It froze.¹\n\nIt thawed.\n\n¹ Lee, 12."
    assert roles(document) == [("footnote", "¹ Lee, 12.")]


def test_word_structure_without_headers_deletions_comments_or_field_codes():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running header"
    document.add_heading("Ice")
    paragraph = document.add_paragraph("It froze.")
    document.add_comment(paragraph.runs[0], "A remark")
    for markup in (
        "<w:del {}><w:r><w:delText>Gone</w:delText></w:r></w:del>",
        "<w:r {}><w:instrText>CITE</w:instrText></w:r>",
    ):
        paragraph._p.append(parse_xml(markup.format(nsdecls("w"))))
    document.add_paragraph("Cold.", "Quote")
    document.add_paragraph("An item", "List Bullet").paragraph_format.left_indent = Inches(1)
    hanging = document.add_paragraph("Lee (2020). Ice.").paragraph_format
    hanging.left_indent, hanging.first_line_indent = Inches(0.5), Inches(-0.5)
    result = read(files.saved_docx(document), "essay.docx")
    assert result.text == "Ice\n\nIt froze.\n\nCold.\n\nAn item\n\nLee (2020). Ice."
    assert roles(result) == [("heading", "Ice"), ("quotation", "Cold.")]


def test_an_essay_that_is_all_indented_quotes_nothing():
    markup = f'<h1>Ice</h1><p>By me<div style="margin-left:1in"><p>{PASSAGE}<p>{OTHER}</div>'
    assert roles(read(markup.encode(), "essay.html")) == [("heading", "Ice")]


def test_an_essay_pasted_as_a_picture_is_read():
    document, picture = docx.Document(), io.BytesIO()
    files.picture_of(PASSAGE).save(picture, "PNG")
    document.add_picture(picture)
    assert read(files.saved_docx(document), "essay.docx").text == PASSAGE
