"""What every parser yields, and how it becomes a document.

Parsers cut, join and reorder strings freely, so they keep no offsets. They leave marks in the strings
instead, and `assemble` turns the marks into offsets once, at the end.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from detection.reading.document import Block, Document, Flag, Role
from detection.reading.flags import HIDDEN_TEXT, NEARBY
from detection.reading.plain import storable
from detection.spans import Span, merged

# Unicode keeps these code points for a program's own use.
BLANK = "\ufdd0"  # Opens hidden text that leaves a gap, as white text does.
GONE = "\ufdd1"  # Opens hidden text that takes no room.
SHOWN = "\ufdd2"  # Closes either.
PAGE = "\ufdd3"  # A page starts here.
INDENT = "\ufdd4"  # The paragraph is indented by one more step.
ZERO_WIDTH = "\ufdd5"  # Carries a zero-width space through a library that would drop it.
_DROPPED = "\ufdd6"  # Hidden letters stood here, inside a word.
LONGEST_WORD = 22
INDENT_STEP = 6  # Points.
QUOTATION_INDENT = 18

_RESERVED = re.compile("[\ufdd0-\ufdef]")
_MARK = re.compile(f"([{BLANK}{GONE}{SHOWN}{PAGE}{_DROPPED}])")
_TOKEN = re.compile(r"\S+")
_CONTROLS = re.compile("[\0-\x08\x0e-\x1f\x7f\xad\ufdd4-\ufdef\ufffe\uffff]")
_LIGATURES = re.compile("[\ufb00-\ufb06\ufb50-\ufdcf\ufe70-\ufefc]+")
_HIDDEN = re.compile(f"[{BLANK}{GONE}][^{SHOWN}]*")
_SPLINTER = re.compile(rf"(?<=\w){GONE}[^\s{SHOWN}]*{SHOWN}(?=\w)")
_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Paragraph:
    text: str
    role: Role | None = None
    indent: float = 0  # In points. Lists have none: their indent is no sign of quoting.
    page: int | None = None  # Of a footnote.


def unmarked(text: str) -> str:
    return _RESERVED.sub("", text)


def shielded(text: str) -> str:
    """A file's own text, ready for marks and for the converter."""
    return unmarked(text).replace("\u200b", ZERO_WIDTH).replace("\ufeff", ZERO_WIDTH)


def is_hidden(text: str) -> bool:
    """Whether none of the marked text can be seen."""
    return SHOWN in text and not unmarked(_HIDDEN.sub("", text)).strip()


def note_mark(number: int | str) -> str:
    return str(number).translate(_SUPERSCRIPTS)


def indent_marks(points: float) -> str:
    """For formats whose text passes through a library that would lose the indent."""
    return INDENT * int(min(points, 300) // INDENT_STEP)


def assemble(paragraphs: Iterable[Paragraph], unread: Sequence[str] = ()) -> Document:
    writer = _Writer()
    for paragraph in _with_quotations(list(paragraphs)):
        writer.write(paragraph)
    text = "".join(writer.pieces)
    hidden = merged(writer.hidden)
    # A flag on text that was dropped covers the letters on either side.
    suspect = merged([*hidden, *(Span(max(at - 1, 0), at + 1) for at in writer.splinters)], NEARBY)
    return Document(
        text,
        blocks=tuple(writer.blocks),
        page_starts=tuple(writer.page_starts),
        hidden=tuple(hidden),
        flags=tuple(Flag(span.start, min(span.end, len(text)), HIDDEN_TEXT) for span in suspect),
        unread=tuple(unread),
        note_pages=tuple(writer.note_pages),
    )


def _with_quotations(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Most people set a quotation off by indenting it. An essay that is all indented quotes nothing."""
    letters: Counter[float] = Counter()
    for paragraph in paragraphs:
        if paragraph.role is None:
            letters[paragraph.indent // INDENT_STEP * INDENT_STEP] += len(paragraph.text)
    margin = min((indent for indent, count in letters.items() if 12 * count >= letters.total()), default=0)
    return [
        replace(p, role="quotation") if p.role is None and p.indent >= margin + QUOTATION_INDENT else p
        for p in paragraphs
    ]


class _Writer:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self.blocks: list[Block] = []
        self.hidden: list[Span] = []
        self.splinters: list[int] = []
        self.page_starts: list[int] = []
        self.note_pages: list[tuple[int, int]] = []

    def write(self, paragraph: Paragraph) -> None:
        text = _tidied(paragraph.text)
        if not unmarked(text).strip():
            self.page_starts += [self.length] * text.count(PAGE)
            return
        previous_end = self.length
        self._add("\n\n" if self.length else "")
        start = self.length
        self._add_marked(text)
        if paragraph.page:
            self.note_pages.append((start, paragraph.page))
        if paragraph.role:
            last = self.blocks[-1] if self.blocks else None
            goes_on = last and last.role == paragraph.role and last.end == previous_end
            if goes_on and paragraph.role not in ("heading", "footnote"):
                start = self.blocks.pop().start
            self.blocks.append(Block(start, self.length, paragraph.role))

    def _add_marked(self, text: str) -> None:
        concealed = False
        for piece in _MARK.split(_TOKEN.sub(_mended, text) if GONE in text else text):
            if piece == PAGE:
                self.page_starts.append(self.length)
            elif piece == _DROPPED:
                self.splinters.append(self.length)
            elif piece in (BLANK, GONE, SHOWN):
                concealed = piece != SHOWN
            else:
                if concealed and piece.strip():
                    self.hidden.append(Span(self.length, self.length + len(piece)))
                self._add(piece)

    def _add(self, text: str) -> None:
        self.pieces.append(text)
        self.length += len(text)


def _tidied(text: str) -> str:
    text = (
        _CONTROLS.sub("", text.replace(ZERO_WIDTH, "\u200b"))
        .replace(SHOWN + GONE, "")
        .replace(SHOWN + BLANK, "")
    )
    text = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return storable(text).strip()


def _mended(token: re.Match[str]) -> str:
    """Hidden letters must not split a word. In a string too long for a word, they stand for the spaces."""
    mended = _SPLINTER.sub(_DROPPED, token[0])
    return mended if len(unmarked(mended)) <= LONGEST_WORD else token[0]
