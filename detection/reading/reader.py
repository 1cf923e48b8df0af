"""The one way in: a file's bytes and name to a document."""

import re
from pathlib import PurePosixPath

from detection.reading import limits, reasons
from detection.reading.document import Document, UnreadableError
from detection.reading.plain import decoded
from detection.reading.sandbox import parse_apart

_PDF = re.compile(rb"%PDF-\d\.\d")
_CONTAINERS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")


def read(data: bytes, name: str, max_words: int = limits.SUBMISSION_WORDS) -> Document:
    """Raises UnreadableError, with a plain reason, for any file that gives no text."""
    limits.check_size(len(data))
    if not data:
        raise UnreadableError(reasons.EMPTY)
    if data.startswith(_CONTAINERS):
        document = parse_apart(data, "office", max_words)
    elif _PDF.search(data[:1024]):
        document = parse_apart(data, "pdf", max_words)
    elif PurePosixPath(name).suffix.lower() in (".pdf", ".docx"):
        raise UnreadableError(reasons.DAMAGED)
    else:
        document = Document(decoded(data))
    limits.check_words(limits.count_words(document.text), max_words)
    if not document.text.strip():
        raise UnreadableError(" ".join([reasons.NO_TEXT, *document.unread]))
    return document
