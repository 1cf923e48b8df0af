"""Reading the two kinds of list: web addresses, and texts as JSON Lines. A bad line stops no other."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import msgspec

from detection.reading import UnreadableError, limits, reasons
from detection.reading.plain import plain_document, storable
from detection.retrieval.online import OnlineError
from detection.retrieval.online.fetcher import web_address
from plagweb.library.storing import Ready

_WRAPPING = "\"'<>“”,;\u200b\ufeff"  # What mail programs and spreadsheets put around an address.
_SECOND_ADDRESS = re.compile(r"[,;]https?://")


@dataclass(frozen=True)
class BadLine:
    number: int
    reason: str


class _Line(msgspec.Struct):
    text: str
    title: str | int | float | None = None
    id: str | int | float | None = None
    url: str | None = None


def addresses(text: str) -> Iterator[str | BadLine]:
    """One to a line. Blank lines, and those that start with #, are passed over."""
    for number, line in enumerate(text.splitlines(), 1):
        address = line.strip().strip(_WRAPPING).strip()
        if not address or address.startswith("#"):
            continue
        try:
            url = web_address(address)
        except OnlineError:
            yield BadLine(number, "This is not an address that starts with http:// or https://.")
            continue
        if len(address.split()) > 1 or _SECOND_ADDRESS.search(address):
            yield BadLine(number, "A line holds one address and nothing else. Write a space in it as %20.")
        else:
            yield str(url.copy_with(fragment=None))


def json_lines(file: BinaryIO, name: str) -> Iterator[Ready | BadLine]:
    """Memory holds one line at a time."""
    number = 0
    for number, line in enumerate(_lines(file), 1):
        if number == 1 and line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise UnreadableError("JSON Lines must be UTF-8, and this file is UTF-16.")
        if not (content := line.removeprefix(codecs.BOM_UTF8).strip()):
            continue
        try:
            limits.check_size(len(line))
            yield _ready(msgspec.json.decode(content, type=_Line), f"{name}, line {number}")
        except UnreadableError as error:
            yield BadLine(number, str(error))
        except UnicodeError:
            yield BadLine(number, "JSON Lines must be UTF-8, and this line is not.")
        except (msgspec.DecodeError, RecursionError) as error:
            yield BadLine(number, f'Each line must be one JSON object with a "text". {error}.')
    if not number:
        raise UnreadableError(reasons.EMPTY)


def _lines(file: BinaryIO) -> Iterator[bytes]:
    """Of a line that is past the limit, only so much as shows that it is."""
    while line := file.readline(limits.SUBMISSION_BYTES + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = file.readline(limits.MEGABYTE)


def _ready(line: _Line, place: str) -> Ready:
    if not line.text.strip():
        raise UnreadableError("The text is empty.")
    limits.check_words(limits.count_words(line.text), limits.SOURCE_WORDS)
    url = next((each for each in addresses(line.url or "") if isinstance(each, str)), "")
    title = next((str(each) for each in (line.title, line.id, url) if each not in (None, "")), place)
    return Ready(title, plain_document(storable(line.text)), url)
