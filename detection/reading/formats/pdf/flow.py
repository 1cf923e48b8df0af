"""Joins lines into paragraphs, across columns and pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from detection.reading.document import Role
from detection.reading.formats.lines import Line, usual_size
from detection.reading.formats.paragraphs import PAGE, Paragraph, unmarked
from detection.reading.formats.pdf.hyphens import Mender

_ENDING = re.compile(r"[.!?:؟。\]”\"’)⁰¹²³⁴-⁹]$")
_ITEM = re.compile(r"[•◦▪‣●○■–*\ue000-\uf8ff-]\s|[•●]|\(?(?:\d{1,2}|[a-z])[.)]\s")
HEADING_LETTERS = 150


def paragraphs(body: list[Line], notes: list[list[Line]], pages: int) -> Iterator[Paragraph]:
    layout = _Layout(body)
    mender = Mender([line.text for line in body])
    page = 0
    for lines in layout.blocks():
        role, indent = layout.role(lines), layout.indent(lines)
        texts = []
        for line in lines:
            texts.append(PAGE * (line.page - page) + line.text)
            page = line.page
        yield Paragraph(mender.joined(texts, "\n" if role in ("code", "table") else " "), role, indent)
    yield Paragraph(PAGE * (pages - page))
    for lines in notes:
        yield Paragraph(mender.joined([line.text for line in lines], " "), "footnote", page=lines[0].page)


class _Layout:
    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.size = usual_size(lines)
        self.face = Counter(line.face for line in lines).most_common(1)[0][0] if lines else ""
        steps = Counter(round(b.y - a.y) for a, b in pairwise(lines) if b.y > a.y and len(a.text) > 30)
        self.pitch = max(steps, key=steps.__getitem__, default=1.2 * self.size)
        frames = defaultdict(list)
        for line in lines:
            frames[line.page, line.column].append(line)
        self.margins = {frame: _margins(own) for frame, own in frames.items()}

    def blocks(self) -> Iterator[list[Line]]:
        block: list[Line] = []
        for line in self.lines:
            if block and self.breaks(block, line):
                yield block
                block = []
            block.append(line)
        if block:
            yield block

    def breaks(self, block: list[Line], line: Line) -> bool:
        last = block[-1]
        if abs(line.size - last.size) > 0.1 * last.size:
            return True
        if (last.gaps > 1 and line.gaps > 1) or (last.face == line.face == "mono" != self.face):
            return False
        ended = bool(_ENDING.search(unmarked(last.text)))
        step = line.y - last.y if (line.page, line.column) == (last.page, last.column) else 0
        own_pitch = last.y - block[-2].y if len(block) > 1 and last.y > block[-2].y else self.pitch
        if step > (1.2 if ended else 1.7) * own_pitch * max(last.size / self.size, 1) + 1:
            return True
        left, right = self.margins[last.page, last.column]
        room = (
            right - last.right - max(last.left - left, 0) * (len(block) > 1)
        )  # Quotations narrow on both sides.
        letter = (line.right - line.left) / len(line.text)
        would_fit = room > letter * (len(line.text.partition(" ")[0]) + 4)
        if not ended:
            short = would_fit and room > 0.35 * (right - left) and not line.text[0].islower()
            return short or line.text[0] in "•●"
        shift = self.inset(line) - self.inset(last)
        moved = shift > 0.7 * line.size or (shift < -0.7 * line.size and len(block) > 1)
        return not line.text[0].islower() and (would_fit or moved)

    def inset(self, line: Line) -> float:
        return line.left - self.margins[line.page, line.column][0]

    def role(self, lines: list[Line]) -> Role | None:
        first = lines[0]
        if len(lines) > 1 and all(line.gaps > 1 for line in lines):
            return "table"
        stands_out = first.face != self.face and all(line.face == first.face for line in lines)
        if stands_out and first.face == "mono":
            return "code"
        short = sum(len(line.text) for line in lines) < HEADING_LETTERS and not lines[-1].text.endswith(".")
        return "heading" if short and (first.size > 1.12 * self.size or (stands_out and first.face)) else None

    def indent(self, lines: list[Line]) -> float:
        """Of a block with a straight left edge. One line alone may be a first line, or centred."""
        insets = [self.inset(line) for line in lines]
        if len(lines) < 2 or len(lines[0].text) < 25 or _ITEM.match(unmarked(lines[0].text)):
            return 0
        straight = insets if len(lines) == 2 else insets[1:]
        return max(min(insets), 0) if max(straight) - min(straight) < 3 else 0


def _margins(lines: list[Line]) -> tuple[float, float]:
    longest = max(len(line.text) for line in lines)
    prose = [line for line in lines if len(line.text) >= min(15, longest)]
    rights = sorted(line.right for line in prose)
    return min(line.left for line in prose), rights[-1 - len(rights) // 15]
