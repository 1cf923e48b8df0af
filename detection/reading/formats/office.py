"""Word, OpenDocument, RTF, PowerPoint and EPUB, through anydoc's local converter."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import inf

import anydoc
from lxml import etree

from detection.reading import reasons
from detection.reading.archive import ZIP_ERRORS
from detection.reading.document import Document, Role, UnreadableError
from detection.reading.formats import doc_formatting, docx_marks, odt_marks, rtf_marks
from detection.reading.formats.ocr import Reader
from detection.reading.formats.paragraphs import INDENT, INDENT_STEP, Paragraph, assemble, note_mark
from detection.reading.formats.pictures import in_grey, shows_prose

WORDS_PER_PICTURE = 50  # With fewer, the pictures are probably the essay.
_MARKERS = {"docx": docx_marks.marked, "odt": odt_marks.marked, "rtf": rtf_marks.marked}
_ROLES: dict[str, Role] = {"heading": "heading", "block_quote": "quotation", "code_block": "code"}


def parse(data: bytes, max_words: int) -> Document:
    form = _format(data)
    indents: dict[str, float] = {}
    # The converter mends some damage that stops these steps, and names the damage that it cannot mend.
    with suppress(*ZIP_ERRORS, RuntimeError, etree.XMLSyntaxError, struct.error, IndexError):
        if form == "doc":
            data, indents = doc_formatting.without_deletions(data)
        elif form in _MARKERS:
            data = _MARKERS[form](data)
    model = _converted(data, form)
    paragraphs, reader = list(_Walker(model, indents, {}).everything()), Reader()
    words = sum(len(paragraph.text.split()) for paragraph in paragraphs)
    if pictured := dict(_pictured_texts(model, reader, words if form in ("doc", *_MARKERS) else inf)):
        paragraphs = list(_Walker(model, indents, pictured).everything())
    return assemble(paragraphs, reader.unread())


def _pictured_texts(model: anydoc.Document, reader: Reader, words: float) -> Iterator[tuple[int, str]]:
    """By asset. Beside plenty of typed words, only the pictures that show prose are read."""
    assets = [asset for asset in model.assets if asset.media_type.startswith("image/")]
    for number, asset in enumerate(assets, 1):
        picture = in_grey(asset.data)
        if picture and (words < WORDS_PER_PICTURE * len(assets) or shows_prose(picture)):
            yield asset.id, " ".join(line.text for line in reader.lines(picture.copy, "Picture", number))


def _format(data: bytes) -> anydoc.Format:
    form = anydoc.format_from_bytes(data)
    if form in ("xlsx", "ods"):
        raise UnreadableError(reasons.UNSUPPORTED)
    if form is None and data.startswith(b"PK") and b"PK\x05\x06" in data[-66_000:] and b"word/" not in data:
        raise UnreadableError(reasons.UNSUPPORTED)  # A whole zip, of something else.
    return form or "docx"  # An encrypted file hides its kind.


def _converted(data: bytes, form: anydoc.Format) -> anydoc.Document:
    try:
        return anydoc.to_document(data, form)
    except anydoc.EncryptedError as error:
        raise UnreadableError(reasons.LOCKED) from error
    except anydoc.ResourceLimitError as error:
        raise UnreadableError(reasons.TOO_COMPLEX) from error
    except anydoc.ConvertError as error:
        raise UnreadableError(reasons.DAMAGED) from error


class _Walker:
    def __init__(self, model: anydoc.Document, indents: dict[str, float], pictured: dict[int, str]) -> None:
        self.model = model
        self.indents = indents
        self.unplaced = dict(pictured)
        self.marks = {note.id: note_mark(number) for number, note in enumerate(model.notes, 1)}

    def everything(self) -> Iterator[Paragraph]:
        yield from self.paragraphs(self.model.blocks, None)
        for note in self.model.notes:
            text = "\n".join(paragraph.text.strip() for paragraph in self.paragraphs(note.blocks, None))
            yield Paragraph(f"{self.marks[note.id]} {text}", "footnote")
        yield from map(Paragraph, self.unplaced.values())

    def paragraphs(self, blocks: list[anydoc.Block], outer: Role | None) -> Iterator[Paragraph]:
        for block in blocks:
            role = outer or _ROLES.get(block.kind)
            if listing := block.list:
                inner = [child for item in listing.items for child in item.blocks]
                yield from (replace(paragraph, indent=0) for paragraph in self.paragraphs(inner, role))
            elif table := block.table:
                cells = [slot.cell for row in table.grid for slot in row if slot.cell]
                tabular = table.kind == "data" and len(cells) > 1
                inner = [child for cell in cells for child in cell.blocks]
                yield from self.paragraphs(inner, role or ("table" if tabular else None))
            elif block.kind == "block_quote":
                yield from self.paragraphs(block.blocks or [], role)
            else:
                text = block.text or self.text(block.content or [])
                known = self.indents and self.indents.get(doc_formatting.opening(text))
                yield Paragraph(text, role, known or INDENT_STEP * text.count(INDENT))

    def text(self, content: list[anydoc.Inline]) -> str:
        return "".join(map(self.inline, content))

    def inline(self, inline: anydoc.Inline) -> str:
        if inline.kind == "line_break":
            return "\n"
        if inline.kind == "note_ref":
            return self.marks.get(inline.note_id or "", "")
        if inline.source and inline.source.asset_id in self.unplaced:
            return f"\n{self.unplaced.pop(inline.source.asset_id)}\n"
        return inline.text or self.text(inline.content or [])
