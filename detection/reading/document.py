"""What reading a file yields."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal

from detection.spans import Span

Role = Literal["heading", "quotation", "footnote", "table", "code"]


class UnreadableError(Exception):
    """A file cannot be read. The message is one plain sentence for whoever uploaded it."""


@dataclass(frozen=True)
class Block(Span):
    """A stretch that the file marks as something other than running prose."""

    role: Role


@dataclass(frozen=True)
class Flag(Span):
    """A place where the text is not what it looks like, named in neutral words."""

    kind: str


@dataclass(frozen=True)
class Document:
    text: str
    blocks: tuple[Block, ...] = ()
    page_starts: tuple[int, ...] = ()
    hidden: tuple[Span, ...] = ()  # In `text`, but a reader of the file would not see it. In order.
    flags: tuple[Flag, ...] = ()
    unread: tuple[str, ...] = ()  # One sentence for each part of the file that gave no text.
    # Footnotes follow the body, away from their pages: the offset of each one, and its page.
    note_pages: tuple[tuple[int, int], ...] = ()

    def page_at(self, offset: int) -> int | None:
        if note := bisect_right(self.note_pages, offset, key=lambda pair: pair[0]):
            return self.note_pages[note - 1][1]
        return bisect_right(self.page_starts, offset) or None

    def visible_text(self) -> str:
        """The text with spaces in place of whatever is hidden, so that offsets still hold."""
        pieces, position = [], 0
        for span in self.hidden:
            pieces += [self.text[position : span.start], " " * span.length]
            position = span.end
        return "".join([*pieces, self.text[position:]])
