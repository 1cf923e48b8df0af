"""Tracked deletions and indents in a Word 97-2003 file: the converter keeps the first and drops the second.

The structures and their offsets are those of Microsoft's [MS-DOC].
"""

import io
import struct
from collections.abc import Iterator
from dataclasses import dataclass

import olefile

_PAGE = 512
_DELETED, _LEFT, _FIRST_LINE = 0x0800, (0x845E, 0x840F), (0x8460, 0x8411)
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, None, 3)  # By the top three bits of a property's code.
_CHARACTER_PAGES, _PARAGRAPH_PAGES, _PIECES = 0xFA, 0x102, 0x1A2
_OPTIONAL_HYPHEN = "\x1f"  # Prints as nothing, so it blanks text without moving any offset.

Run = tuple[int, int, dict[int, int]]  # Where it lies in the stream, and its properties.


@dataclass(frozen=True)
class _Piece:
    start: int
    end: int
    encoding: str


def without_deletions(data: bytes) -> tuple[bytes, dict[str, float]]:
    """The file with deleted text blanked, and the indent of each indented paragraph by its `opening`."""
    file = io.BytesIO(data)
    container = olefile.OleFileIO(file, write_mode=True)
    stream = bytearray(container.openstream("WordDocument").read())
    if stream[11] & 0x01:  # Encrypted.
        return data, {}
    table = container.openstream("1Table" if stream[11] & 0x02 else "0Table").read()
    pieces = list(_pieces(_structure(stream, table, _PIECES)))
    for start, end, properties in list(_runs(stream, table, _CHARACTER_PAGES)):
        if properties.get(_DELETED, 0) & 1:
            for part in _within(pieces, start, min(end, len(stream))):
                blank = _OPTIONAL_HYPHEN.encode(part.encoding)
                for at in range(part.start, part.end - len(blank) + 1, len(blank)):
                    if int.from_bytes(stream[at : at + len(blank)], "little") >= 0x20:
                        stream[at : at + len(blank)] = blank
    container.write_stream("WordDocument", bytes(stream))
    return file.getvalue(), dict(_indents(stream, table, pieces))


def opening(text: str) -> str:
    return "".join(filter(str.isalpha, text[:100]))[:40]


def _indents(stream: bytearray, table: bytes, pieces: list[_Piece]) -> Iterator[tuple[str, float]]:
    for start, end, properties in _runs(stream, table, _PARAGRAPH_PAGES):
        left, first = (
            next((properties[c] for c in codes if c in properties), 0) for codes in (_LEFT, _FIRST_LINE)
        )
        if (twips := left + min(first, 0)) > 0:
            parts = _within(pieces, start, end)
            text = "".join(stream[part.start : part.end].decode(part.encoding, "replace") for part in parts)
            yield opening(text), twips / 20


def _structure(stream: bytearray, table: bytes, address: int) -> bytes:
    start, size = struct.unpack_from("<II", stream, address)
    return table[start : start + size]


def _pieces(clx: bytes) -> Iterator[_Piece]:
    at = 0
    while clx[at] == 1:
        at += 3 + struct.unpack_from("<H", clx, at + 1)[0]
    count = (struct.unpack_from("<I", clx, at + 1)[0] - 4) // 12
    bounds = struct.unpack_from(f"<{count + 1}I", clx, at + 5)
    for index in range(count):
        (address,) = struct.unpack_from("<I", clx, at + 5 + 4 * (count + 1) + 8 * index + 2)
        letters = bounds[index + 1] - bounds[index]
        if address & 1 << 30:
            start = (address ^ 1 << 30) // 2
            yield _Piece(start, start + letters, "cp1252")
        else:
            yield _Piece(address, address + 2 * letters, "utf-16-le")


def _within(pieces: list[_Piece], start: int, end: int) -> list[_Piece]:
    return [
        _Piece(max(p.start, start), min(p.end, end), p.encoding)
        for p in pieces
        if p.start < end and start < p.end
    ]


def _runs(stream: bytearray, table: bytes, address: int) -> Iterator[Run]:
    index = _structure(stream, table, address)
    pages = (len(index) - 4) // 8
    paragraphs = address == _PARAGRAPH_PAGES
    for number in struct.unpack_from(f"<{pages}I", index, 4 * (pages + 1)):
        page = stream[number * _PAGE : (number + 1) * _PAGE]
        count = page[-1]
        bounds = struct.unpack_from(f"<{count + 1}I", page)
        for run in range(count):
            if at := 2 * page[4 * (count + 1) + run * (13 if paragraphs else 1)]:
                codes = _paragraph_codes(page, at) if paragraphs else page[at + 1 : at + 1 + page[at]]
                yield bounds[run], bounds[run + 1], _properties(codes)


def _paragraph_codes(page: bytearray, at: int) -> bytearray:
    """What follows the length and the style's number."""
    return page[at + 3 : at + 2 * page[at]] if page[at] else page[at + 4 : at + 2 + 2 * page[at + 1]]


def _properties(codes: bytearray) -> dict[int, int]:
    properties, at = {}, 0
    while at + 2 < len(codes):
        code = int.from_bytes(codes[at : at + 2], "little")
        size = _OPERAND_BYTES[code >> 13] or codes[at + 2] + 1
        properties[code] = int.from_bytes(codes[at + 2 : at + 2 + size], "little", signed=True)
        at += 2 + size
    return properties
