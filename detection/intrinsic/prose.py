"""The part of a text that shows its author's style: running sentences, less quotations and the like."""

import re
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from detection.intrinsic.ngrams import characters
from detection.spans import Span
from detection.text import Text
from detection.text.arrays import Ints, Mask, spread
from detection.text.sentences import WRAPPED_LINE

FULL_STOP = re.compile(r"[.!?…؟۔][\W\d⁰¹²³⁴-⁹]*\Z")
LONGEST_HEADING = 14  # Words. Anything longer is taken for a sentence, whatever it ends on.
SYMBOL = re.compile(r"[\d!-@\[-`{-~]")
MOST_SYMBOLS = 0.4
CODE = re.compile(r"[={}<>|\\#]|[a-z]_[a-z]|\w\(")


class Prose:
    def __init__(self, text: Text, ignore: Sequence[Span] = ()) -> None:
        self.text = text
        self._own = np.ones(len(text.visible), np.bool_)
        for span in (*ignore, *text.document.blocks):
            self._own[span.start : span.end] = False

    @cached_property
    def sentences(self) -> Ints:
        """The start and end of each running sentence that is mostly in the author's own words."""
        own_words = np.append(0, np.cumsum(self._own[self.text.words[:, 0]]))
        first, last = self.text.sentence_words.T
        counts = own_words[last] - own_words[first]
        rows = zip(self.text.sentences.tolist(), counts.tolist(), strict=True)
        running = [_is_running(self.text.visible[start:end], count) for (start, end), count in rows]
        return self.text.sentences.compress(np.array(running, np.bool_) & (2 * counts > last - first), axis=0)

    @cached_property
    def kept(self) -> Mask:
        """For each character of the text, whether it is prose."""
        inside = np.zeros_like(self._own)
        inside[spread(*self.sentences.T)[0]] = True
        return inside & self._own

    @cached_property
    def words(self) -> Ints:
        """The rows of the text's words that are prose."""
        return np.flatnonzero(self.kept[self.text.words[:, 0]])

    @cached_property
    def offsets(self) -> Ints:
        """Where in the text each character of `string` is."""
        written = characters(self.text.visible)
        spaces = np.strings.isspace(written)
        last_ink = np.maximum.accumulate(np.where(spaces, 0, np.arange(len(written))))
        return np.flatnonzero(self.kept[last_ink] | (written == "\n"))

    @cached_property
    def string(self) -> str:
        """The prose alone, with the spaces that follow it and the line ends of the whole text."""
        return "".join(characters(self.text.visible)[self.offsets].tolist())

    def in_text(self, span: Span) -> Span:
        """The stretch of the text that a stretch of `string` stands for."""
        return Span(int(self.offsets[span.start]), int(self.offsets[span.end - 1]) + 1)

    def sentence_at(self, offsets: Ints) -> Ints:
        """The number of the sentence that each offset is in, or comes after."""
        return np.searchsorted(self.sentences[:, 0], offsets, "right") - 1


def paragraphs(string: str) -> list[Span]:
    """Stretches between blank lines, and between line ends that no margin can have forced."""
    cuts = [0]
    for line in re.finditer(r"(\S[^\n]*)(\n\s*|\Z)", string):
        if line[2].count("\n") > 1 or len(line[1]) >= WRAPPED_LINE.stop:
            cuts += line.span(2)
    cuts.append(len(string))
    return [Span(start, end) for start, end in zip(cuts[::2], cuts[1::2], strict=True) if start < end]


def _is_running(sentence: str, words: int) -> bool:
    """Plain text has no blocks, so headings, rows of figures and code are told by their look."""
    heading = words <= LONGEST_HEADING and not FULL_STOP.search(sentence[-20:])
    figures = len(SYMBOL.findall(sentence)) > MOST_SYMBOLS * len("".join(sentence.split()))
    code = len(CODE.findall(sentence)) > max(1, words / 10)
    return not (heading or figures or code)
