import codecs

import docx
import pytest
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import RGBColor

from detection.reading import read, unmasked
from detection.reading.flags import HIDDEN_TEXT, INVISIBLE, LOOK_ALIKES, NOT_LANGUAGE
from tests.detection.reading.disguised import DISGUISES
from tests.detection.reading.files import OTHER, PASSAGE, new_pdf, odt_of, picture_of, saved_docx


def kinds(document):
    return {flag.kind for flag in document.flags}


@pytest.mark.parametrize("disguise", DISGUISES, ids=lambda each: f"{each.name} in {each.file_name}")
def test_a_disguised_passage_is_flagged_and_reads_as_it_looks(disguise):
    document = read(disguise.make(PASSAGE), disguise.file_name)
    assert kinds(document) == {disguise.flag}
    assert [unmasked(word) for word in document.visible_text().split()] == PASSAGE.split()


def test_a_flag_stands_at_its_place():
    document = read(f"{OTHER} Thе hаrbоur frоze. {OTHER}".encode(), "essay.txt")
    assert [(flag.kind, flag.of(document.text)) for flag in document.flags] == [
        (LOOK_ALIKES, "Thе hаrbоur frоze")
    ]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Эта paбота нaписана чyжими cловами", LOOK_ALIKES),
        ("It reads \u202esdrawkcab\u202c here", INVISIBLE),
        (PASSAGE.replace(" ", " \u200b"), INVISIBLE),
        (codecs.encode(PASSAGE, "rot13"), NOT_LANGUAGE),
        ("".join(chr(0xE000 + ord(letter)) for letter in PASSAGE), NOT_LANGUAGE),
    ],
)
def test_other_disguises_in_plain_text(text, kind):
    assert kinds(read(text.encode(), "essay.txt")) == {kind}


@pytest.mark.parametrize(
    "text",
    [
        "Ο λόγος και η ψυχή στον Πλάτωνα: the word λόγος recurs, as does το ον. ",
        "Он и она сегодня у моря, а сор с рек уносит. IT-отдел купил iPhone. ",
        "من می\u200cخواهم کتاب\u200cها را بخوانم و نامه\u200cای بنویسم. ",
        "Let 𝑥 = 𝑎𝑏 + 𝑠𝑖𝑛 𝑦 and 𝑃𝑟𝑜𝑓𝑖𝑡 = 𝑅𝑒𝑣𝑒𝑛𝑢𝑒 − 𝐶𝑜𝑠𝑡 for 𝐀 in ℝ. ",
        "TNFα, IFNγ and αhelix at 5 μm; then ρgh, hν and σx follow. ",
        "Hy\xadphen\xadation is of\xadten soft. ",
        "Işıklı ılık bir kış akşamı. A family 👨\u200d👩\u200d👧 ❤\ufe0f. ",
        "Przyszły chrząszcz wśród trzcin szczęśliwie brzmiał, gdyż wszystkich zwykłych gwiazd było więcej. ",
        "Mae'r cwmwl yn drwm dros y cwm ac mae dwr y ffrwd yn llifo heibio i fwthyn gwyn y bwlch. ",
        "Der Herbststurm schwächt nichts, doch Angstschweiß und Geschichtsschreibung durchziehen das Buch. ",
        "acg tgc ggt cca tgg cgt gct ttg gcc atg ",
    ],
)
def test_real_writing_raises_no_flag(text):
    assert read((text * 6).encode(), "essay.txt").flags == ()


@pytest.mark.parametrize(
    ("word", "seen"),
    [
        ("Іt", "It"),
        ("пpивет", "привет"),
        ("λόγος", "λόγος"),
        ("الله", "الله"),
        ("ﬁne", "fine"),
        ("cafe\u0301", "café"),
    ],
)
def test_unmasked(word, seen):
    assert unmasked(word) == seen


def test_white_text_on_a_dark_cell_is_seen_and_by_style_on_paper_is_not():
    document = docx.Document()
    style = document.styles.add_style("Pale", 1)
    style.font.color.rgb = RGBColor(250, 250, 250)
    document.styles.add_style("Paler", 1).base_style = style
    cell = document.add_table(1, 1).cell(0, 0)
    cell._tc.get_or_add_tcPr().append(OxmlElement("w:shd", {qn("w:val"): "clear", qn("w:fill"): "1F3864"}))
    cell.add_paragraph("Column title", "Paler")
    document.add_paragraph("filler", "Paler")
    result = read(saved_docx(document), "essay.docx")
    assert [span.of(result.text) for span in result.hidden] == ["filler"]


def test_white_text_on_a_dark_ground_in_a_pdf_is_seen():
    pdf = new_pdf()
    pdf.set_fill_color(20, 40, 90)
    pdf.set_text_color(255)
    pdf.multi_cell(0, 14, PASSAGE, fill=True)
    assert read(bytes(pdf.output()), "essay.pdf").flags == ()


def test_the_ocr_layer_of_a_scan_is_its_text():
    pdf = new_pdf()
    pdf.image(picture_of(PASSAGE), 0, 0, pdf.w)
    pdf.text_mode = "INVISIBLE"
    pdf.multi_cell(0, 14, PASSAGE)
    document = read(bytes(pdf.output()), "scan.pdf")
    assert (document.visible_text(), document.flags) == (PASSAGE, ())


@pytest.mark.parametrize(
    ("name", "data"),
    [
        (
            "a.html",
            b'<style>.c1{color:#fff}</style><p>One <i class="c1">filler</i> '
            b'<b style="color:#fff;background:navy">two</b>',
        ),
        ("a.rtf", rb"{\rtf1{\colortbl;\red255\green255\blue255;}One {\cf1 filler} two\par}"),
        ("a.rtf", rb"{\rtf1 One \v filler\v0  two\par}"),
        ("a.tex", rb"One \textcolor{white}{filler} two"),
        (
            "a.odt",
            odt_of(
                '<text:p>One <text:span text:style-name="T">filler</text:span> two</text:p>',
                '<style:style style:name="T"><style:text-properties fo:font-size="1pt"/></style:style>',
            ),
        ),
    ],
    ids=["html", "white rtf", "hidden rtf", "tex", "odt"],
)
def test_hidden_text_in_other_formats(name, data):
    document = read(data, name)
    assert document.visible_text().split() == ["One", "two"]
    assert [(flag.kind, flag.of(document.text)) for flag in document.flags] == [(HIDDEN_TEXT, "filler")]


def test_a_wholly_hidden_essay_does_not_look_checked():
    assert "hidden" in read(f"<p hidden>{PASSAGE}".encode(), "essay.html").unread[0]


def test_hidden_letters_part_the_words_in_one_half_of_a_paragraph():
    disguised = "<i hidden>x</i>".join(PASSAGE.split())
    document = read(f"<p>{OTHER} {OTHER} {disguised}".encode(), "essay.html")
    assert document.visible_text() == f"{OTHER} {OTHER} {PASSAGE}"
