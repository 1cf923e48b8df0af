"""The one way in: a file's bytes and name to a document."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from detection.reading import limits, reasons
from detection.reading.document import Document, UnreadableError
from detection.reading.flags import flagged
from detection.reading.plain import decoded, plain_document
from detection.reading.sandbox import parse_apart

_CONTAINER = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0|\s*\{\\rtf")
_PDF = re.compile(rb"\A%PDF-|%PDF-\d\.\d\s*[\r\n][%\d]")  # Readers allow for bytes before the header.
_HTML = re.compile(r"\s*(?:<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(?:!doctype\s+html|html[\s>])", re.IGNORECASE)
_LATEX = re.compile(r"(?:\s|%[^\r\n]*+)*+\\documentclass")
_MARKUP = {
    "html": "html",
    "htm": "html",
    "xhtml": "html",
    "md": "markdown",
    "markdown": "markdown",
    "tex": "latex",
}
_NEVER_PLAIN = ("pdf", "docx", "doc", "odt", "pptx", "epub", "rtf")
_LINKS = ("gdoc", "gslides", "url", "webloc")
RENAMED_WORDS = 25  # Under a document's name, less plain text than this is a failed download's message.


def read(data: bytes, name: str, max_words: int = limits.SUBMISSION_WORDS) -> Document:
    """Raises UnreadableError, with a plain reason, for any file that gives no text."""
    limits.check_size(len(data))
    if not data:
        raise UnreadableError(reasons.EMPTY)
    if _CONTAINER.match(data):
        document = parse_apart(data, "office", max_words)
    elif _PDF.search(data[:1024]):
        document = parse_apart(data, "pdf", max_words)
    else:
        document = _read_text(data, PurePosixPath(name).suffix[1:].lower(), max_words)
    limits.check_words(limits.count_words(document.text), max_words)
    if not document.text.strip():
        raise UnreadableError(" ".join(document.unread) or reasons.NO_TEXT)
    if document.hidden and not document.visible_text().strip():
        document = replace(document, unread=(*document.unread, reasons.ALL_HIDDEN))
    return flagged(document)


def _read_text(data: bytes, extension: str, max_words: int) -> Document:
    if extension in _LINKS:
        raise UnreadableError(reasons.LINK)
    try:
        text = decoded(data)
    except UnreadableError as error:
        raise UnreadableError(reasons.DAMAGED if extension in _NEVER_PLAIN else str(error)) from error
    kind = "html" if _HTML.match(text) else "latex" if _LATEX.match(text) else _MARKUP.get(extension)
    if kind:
        return parse_apart(re.sub(r"\r\n?", "\n", text).encode(), kind, max_words)
    if extension in _NEVER_PLAIN and limits.count_words(text) < RENAMED_WORDS:
        raise UnreadableError(reasons.DAMAGED)
    return plain_document(text)
