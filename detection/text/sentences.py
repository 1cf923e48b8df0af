"""Where the sentences of a text are, by punctuation and layout alone."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from detection.text.arrays import Ints

CLOSERS = r"""["'’”»)\]」』⁰¹²³⁴-⁹]*"""
BREAK = re.compile(
    rf"(?=[.!?…؟۔।։።。！？\n\f\u2029])(?:"
    rf"(?P<stop>[.!?…]++{CLOSERS})(?:\s+|(?<=[a-z]{{2}}[.!?])(?=[A-Z][a-z ]))?"
    rf"|[؟۔।։።。！？]+{CLOSERS}\s*|(?P<line>\s+))"
)
ABBREVIATION = re.compile(
    r"(?:\b(?:Mrs?|Ms|Dr|Prof|St|Jr|Sr|Rev|Gen|Capt|Col|Fig|No|[Vv]ol|vs|cf|al|pp?|eds?|e\.g|i\.e)|\b[A-HJ-Z])\Z"
)
BLANK_LINE = re.compile(r"\n[^\S\n]*\n|[\f\u2029]")
# Lines of these lengths were most likely broken by a margin, not by their writer.
WRAPPED_LINE = range(45, 130)


def find_sentences(text: str, words: Ints, edges: Iterable[int] = ()) -> Ints:
    """The start and end of each sentence that holds a word. No sentence crosses one of the edges."""
    cuts = np.unique([0, len(text), *edges, *_breaks(text)])
    first_words = np.searchsorted(words[:, 0], cuts)
    inside_word = np.append(0, words[:, 1])[first_words] > cuts
    cuts, first_words = cuts[~inside_word], first_words[~inside_word]
    pieces = np.column_stack([cuts[:-1], cuts[1:]])[np.diff(first_words) > 0]
    return np.array([_stripped(text, *piece) for piece in pieces.tolist()], np.int64).reshape(-1, 2)


def _breaks(text: str) -> Iterator[int]:
    for found in BREAK.finditer(text):
        if BLANK_LINE.search(found[0]) or _ends_sentence(text, found):
            yield found.end()


def _ends_sentence(text: str, found: re.Match[str]) -> bool:
    start, end = found.span()
    following = text[end : end + 1]
    if found["line"]:
        line_start = text.rfind("\n", max(0, start - WRAPPED_LINE.stop), start)
        return not following.islower() and start - line_start not in WRAPPED_LINE
    if not found["stop"]:
        return True
    if end == found.end("stop") and not (following.isupper() and text[start - 2 : start].islower()):
        return False
    if found["stop"] == "." and ABBREVIATION.search(text, max(0, start - 4), start):
        return False
    return not following.islower() or found["stop"] == "."


def _stripped(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    return end - len(piece.lstrip()), start + len(piece.rstrip())
