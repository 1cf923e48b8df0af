import io
import random

import docx
import pytest
from PIL import Image, ImageDraw, ImageOps

from detection.reading import read
from tests.detection.reading.files import OTHER, PASSAGE, add_paragraph, new_pdf, picture_of, saved_docx

LAST = (
    "The council met again in autumn and, after a long evening, voted to mend the lamp and leave the tower."
)


def encoded(picture, form="PNG"):
    picture.save(saved := io.BytesIO(), form)
    return saved


def as_docx(picture, form="PNG"):
    document = docx.Document()
    document.add_paragraph(f"{OTHER} {OTHER}")
    document.add_picture(encoded(picture, form))
    document.add_paragraph(LAST)
    return saved_docx(document)


def as_pdf(picture):
    pdf = new_pdf()
    add_paragraph(pdf, f"{OTHER} {OTHER}")
    pdf.image(picture, w=pdf.epw)
    add_paragraph(pdf, LAST)
    return bytes(pdf.output())


def on_nothing(picture):
    clear = Image.new("RGBA", picture.size)
    clear.putalpha(ImageOps.invert(picture.convert("L")))
    return clear


def photograph():
    """Ripples on water, which lie in bands as print does."""
    picture = Image.linear_gradient("L").resize((900, 600))
    for band in range(20):
        picture.paste(Image.frombytes("L", (900, 8), random.Random(band).randbytes(900 * 8)), (0, 30 * band))
    return picture


def chart():
    picture = Image.new("L", (900, 600), "white")
    draw = ImageDraw.Draw(picture)
    for bar in range(8):
        draw.rectangle((100, 40 + 65 * bar, 200 + 80 * bar, 80 + 65 * bar), "grey")
        draw.text((20, 50 + 65 * bar), str(1990 + bar), font_size=18)
    return picture


@pytest.mark.parametrize("saved", [as_docx, as_pdf])
@pytest.mark.parametrize("look", [Image.Image.copy, ImageOps.invert, on_nothing])
def test_a_picture_of_prose_among_typed_text_is_read_in_its_place(saved, look):
    document = read(saved(look(picture_of(PASSAGE))), "essay")
    assert document.text.split() == f"{OTHER} {OTHER} {PASSAGE} {LAST}".split()
    assert document.unread == document.flags == ()


@pytest.mark.parametrize("form", ["JPEG", "GIF", "BMP", "TIFF"])
def test_the_pictures_format_does_not_matter(form):
    assert PASSAGE in read(as_docx(picture_of(PASSAGE), form), "essay").text


@pytest.mark.parametrize(("saved", "part"), [(as_docx, "Picture 1"), (as_pdf, "Part of page 1")])
def test_without_tesseract_only_pictures_of_prose_are_named(monkeypatch, tmp_path, saved, part):
    monkeypatch.setenv("PATH", str(tmp_path))
    [unread] = read(saved(picture_of(PASSAGE)), "essay").unread
    assert unread.startswith(f"{part} could not be read")
    assert [read(saved(figure), "essay").unread for figure in (photograph(), chart())] == [(), ()]


def test_typed_text_on_a_picture_is_read_once():
    pdf = new_pdf()
    pdf.image(Image.new("L", (50, 50), 240), 0, 0, pdf.w, pdf.h / 3)
    add_paragraph(pdf, PASSAGE)
    assert read(bytes(pdf.output()), "essay").text == PASSAGE
