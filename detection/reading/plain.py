"""Plain text, in a form that a database can store."""

import re

import chardet

from detection.reading import reasons
from detection.reading.document import Block, Document, UnreadableError

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_INDENT = r"(?: {4}|\t|>)[ \t]*+"
_INDENTED = re.compile(rf"\n\r?\n{_INDENT}(.{{30,100}}(?:\n{_INDENT}.{{1,100}})+?)(?=\r?\n\r?\n|\s*\Z)")


def decoded(data: bytes) -> str:
    """The text less its byte-order mark, line ends untouched."""
    encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
    if encoding is None:
        raise UnreadableError(reasons.UNSUPPORTED)
    return storable(data.decode(encoding, errors="replace").removeprefix("\ufeff"))


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def plain_document(text: str) -> Document:
    """Plain text shows a quotation only by indenting each of its wrapped lines."""
    quotations = [Block(*found.span(1), "quotation") for found in _INDENTED.finditer(text)]
    all_indented = sum(quotation.length for quotation in quotations) > 0.8 * len(text)
    return Document(text, blocks=() if all_indented else tuple(quotations))
