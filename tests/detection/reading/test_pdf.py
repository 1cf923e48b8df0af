import textwrap

import pytest
from fpdf import FPDF

from detection.reading import UnreadableError, read
from tests.detection.reading.files import OTHER, PASSAGE, Run, add_paragraph, new_pdf, pdf_of, picture_of


class Headed(FPDF):
    def header(self):
        self.text(72, 40, f"A History of Veldt {self.page_no()}")

    def footer(self):
        self.text(290, 810, str(self.page_no()))


def result(pdf):
    return read(bytes(pdf.output()), "essay.pdf")


def add_lines(pdf, lines, x=72, y=100):
    for number, line in enumerate(lines):
        pdf.text(x, y + 14 * number, line)


def test_a_paragraph_runs_on_over_pages_and_running_lines():
    text = " ".join([PASSAGE, OTHER] * 25)
    pdf = new_pdf(Headed)
    add_paragraph(pdf, text)
    document = result(pdf)
    assert document.text == text
    assert len(document.page_starts) == pdf.pages_count >= 3
    assert [
        document.page_at(offset) for offset in (0, document.page_starts[1] - 1, document.page_starts[1])
    ] == [1, 1, 2]


def test_a_footnote_leaves_the_passage_whole_and_keeps_its_page():
    pdf = new_pdf()
    first = "The harbour froze,"
    add_lines(pdf, [first])
    mark = 72 + pdf.get_string_width(first)
    pdf.set_font_size(7)
    pdf.text(mark, 96, "1")
    pdf.set_font_size(11)
    pdf.text(mark + 8, 100, "and the whole of the fishing fleet stayed in port until the")
    pdf.set_font_size(9)
    pdf.text(72, 760, "1 Lee, Ice, 12.")
    pdf.add_page()
    pdf.set_font_size(11)
    add_lines(pdf, ["thaw set in."])
    document = result(pdf)
    assert document.text.split("\n\n") == [
        "The harbour froze,¹ and the whole of the fishing fleet stayed in port until the thaw set in.",
        "¹ Lee, Ice, 12.",
    ]
    assert [(block.role, document.page_at(block.start)) for block in document.blocks] == [("footnote", 1)]


@pytest.mark.parametrize("across", [False, True])
def test_columns_are_read_in_order(across):
    lines = textwrap.wrap(f"{PASSAGE} {OTHER}", 42)
    half = len(lines) // 2
    places = [
        (72 + 240 * (n >= half), 130 + 14 * (n - half * (n >= half)), line) for n, line in enumerate(lines)
    ]
    pdf = new_pdf()
    pdf.set_font_size(20)
    pdf.text(150, 90, "The Long Winter at Veldt")
    pdf.set_font_size(11)
    for place in sorted(places, key=lambda place: place[1]) if across else places:
        pdf.text(*place)
    document = result(pdf)
    assert document.text.split() == f"The Long Winter at Veldt {PASSAGE} {OTHER}".split()
    assert [block.role for block in document.blocks] == ["heading"]


def test_hyphens_and_ligatures_are_mended():
    pdf = new_pdf(font="DejaVuSans")
    add_lines(
        pdf,
        [
            "The ﬁshing ﬂeet lay in the har-",
            "bour all winter, as is well-",
            "known to every old Anglo-",
            "Dutch crew.",
        ],
    )
    assert (
        result(pdf).text
        == "The fishing fleet lay in the harbour all winter, as is well-known to every old Anglo-Dutch crew."
    )


def test_arabic_drawn_from_left_to_right_is_read_in_logical_order():
    pdf = new_pdf(font="DejaVuSans")
    add_lines(pdf, [" ".join(["ﻡﻼﺳ", "2024", "ﻡﺎﻋ", "ﻲﻓ", "ﺐﺘﻛ"])])
    assert result(pdf).text == "كتب في عام 2024 سلام"


def test_letters_beyond_the_basic_plane_keep_hidden_text_in_place():
    document = read(pdf_of([Run("𝔸𝔹 is "), Run("not", (255, 255, 255)), Run(" here")], "DejaVuSans"), "a.pdf")
    assert (document.text, document.visible_text()) == ("𝔸𝔹 is not here", "𝔸𝔹 is     here")


def test_text_on_its_side_reads_the_same():
    pdf = new_pdf()
    with pdf.rotation(90, 300, 400):
        add_lines(pdf, textwrap.wrap(PASSAGE, 60), x=150, y=300)
    assert result(pdf).text == PASSAGE


def scanned(typed=""):
    pdf = new_pdf()
    if typed:
        add_paragraph(pdf, typed)
        pdf.add_page()
    pdf.image(picture_of(PASSAGE), 0, 0, pdf.w)
    return pdf


def test_a_scanned_page_goes_through_tesseract():
    document = result(scanned(OTHER))
    assert document.text.split() == f"{OTHER} {PASSAGE}".split()
    assert document.page_at(document.text.index("harbour")) == 2
    assert document.unread == document.flags == ()


def test_without_tesseract_the_unread_pages_are_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    document = result(scanned(OTHER))
    assert document.text == OTHER
    assert document.unread[0].startswith("Page 2 could not be read")
    with pytest.raises(UnreadableError, match=r"Page 1 .* Tesseract"):
        result(scanned())
