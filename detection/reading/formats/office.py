"""Word, OpenDocument, RTF, PowerPoint and EPUB."""

import anydoc

from detection.reading import reasons
from detection.reading.document import Document, UnreadableError
from detection.reading.plain import storable


def parse(data: bytes, max_words: int) -> Document:
    try:
        model = anydoc.to_document(data, anydoc.format_from_bytes(data) or "docx")
    except anydoc.EncryptedError as error:
        raise UnreadableError(reasons.LOCKED) from error
    except anydoc.ConvertError as error:
        raise UnreadableError(reasons.DAMAGED) from error
    blocks = [*model.blocks, *(block for note in model.notes for block in note.blocks)]
    return Document(storable("\n\n".join(filter(None, map(_text, blocks)))))


def _text(block: anydoc.Block) -> str:
    inner = list(block.blocks or ())
    if block.list:
        inner += [child for item in block.list.items for child in item.blocks]
    if block.table:
        inner += [
            child for row in block.table.grid for slot in row if slot.cell for child in slot.cell.blocks
        ]
    return "\n\n".join(map(_text, inner)) or block.text or _inline(block.content or [])


def _inline(content: list[anydoc.Inline]) -> str:
    return "".join("\n" if i.kind == "line_break" else i.text or _inline(i.content or []) for i in content)
