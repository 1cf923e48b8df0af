"""Marks hidden runs and indents in an RTF file: the converter reports neither."""

import re
from dataclasses import dataclass, replace

from detection.reading.formats.looks import WHITE, Colour, Look
from detection.reading.formats.paragraphs import SHOWN, ZERO_WIDTH, indent_marks

_TOKEN = re.compile(
    rb"(?P<text>(?:[^\\{}]++|\\'..|\\u-?\d++ ?|\\[\\{}~_-])++)"
    rb"|\\(?P<word>[a-zA-Z]+)(?P<value>-?\d{1,9})? ?|\\.|.",
    re.DOTALL,
)
_ZERO_WIDTH = re.compile(rb"\\u(?:8203|-257|65279)(?!\d)")
_COLOUR_TABLE = re.compile(rb"\\colortbl([^}]*)")
_RGB = re.compile(rb"\\red(\d{1,3})\s*\\green(\d{1,3})\s*\\blue(\d{1,3})")
_NOT_TEXT = {b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"listtext", b"pntext", b"xe", b"tc"}
_CHARACTER = {b"v", b"cf", b"fs", b"highlight", b"cb", b"chcbpat"}
_PARAGRAPH = {b"li", b"fi", b"cbpat", b"intbl"}


@dataclass(frozen=True)
class _State:
    words: dict[bytes, int]  # The control words in force.
    is_text: bool = True


def marked(data: bytes) -> bytes:
    if re.search(rb"\\bin\d", data):  # Raw bytes follow, which could pass for anything.
        return data
    colours = _colours(data)
    states, output = [_State({})], []
    for token in _TOKEN.finditer(data):
        state, piece = states[-1], token[0]
        if piece == b"{":
            states.append(state)
        elif piece == b"}":
            del states[max(len(states) - 1, 1) :]
        elif piece == b"\\*" or token["word"] in _NOT_TEXT:
            states[-1] = replace(state, is_text=False)
        elif token["word"] == b"par" and state.is_text:
            twips = state.words.get(b"li", 0) + min(state.words.get(b"fi", 0), 0)
            piece = _escaped(indent_marks(twips / 20)) + piece
        elif token["word"]:
            states[-1] = _after(state, token["word"], int(token["value"] or 1))
        elif token["text"] and state.is_text and piece.strip():
            mark = _look(state.words, colours).mark(len(piece))
            piece = _ZERO_WIDTH.sub(rb"\\u%d" % (ord(ZERO_WIDTH) - 0x10000), piece)
            piece = _escaped(mark) + piece + _escaped(mark and SHOWN)
        if token["word"] == b"v":
            piece = b"\\v0 "  # The converter would drop the run without a word.
        output.append(piece)
    return b"".join(output)


def _after(state: _State, word: bytes, value: int) -> _State:
    if word in _CHARACTER or word in _PARAGRAPH:
        return replace(state, words=state.words | {word: value})
    if word in (b"plain", b"pard"):
        reset = _CHARACTER if word == b"plain" else _PARAGRAPH
        return replace(state, words={key: kept for key, kept in state.words.items() if key not in reset})
    if word == b"shptxt":
        return replace(state, words=state.words | {word: 1})
    return state


def _look(words: dict[bytes, int], colours: dict[int, Colour]) -> Look:
    shades = (colours.get(words.get(word, -1)) for word in (b"highlight", b"chcbpat", b"cb", b"cbpat"))
    beneath = None if b"intbl" in words or b"shptxt" in words else WHITE
    ink = colours.get(words.get(b"cf", -1))
    return Look(
        ink, next(filter(None, shades), beneath), words.get(b"fs", 24) / 2 or 12, bool(words.get(b"v"))
    )


def _colours(data: bytes) -> dict[int, Colour]:
    table = _COLOUR_TABLE.search(data)
    entries = enumerate(map(_RGB.search, table[1].split(b";") if table else []))
    return {index: (int(rgb[1]), int(rgb[2]), int(rgb[3])) for index, rgb in entries if rgb and index}


def _escaped(marks: str) -> bytes:
    return b"{\\uc0%s }" % b"".join(b"\\u%d" % (ord(mark) - 0x10000) for mark in marks) if marks else b""
