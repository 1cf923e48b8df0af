"""From a text to its Style."""

import math
from collections.abc import Sequence

import numpy as np

from detection.intrinsic import ensemble
from detection.intrinsic.methods import METHODS
from detection.intrinsic.prose import Prose
from detection.intrinsic.reasons import reasons
from detection.intrinsic.result import Deviation, Style, StylePassage
from detection.spans import Span
from detection.text import Skipped, Text

FEWEST_WORDS = 300
FEWEST_SENTENCES = 12
CURVE_POINTS = 400
TOO_SHORT = "The text is too short to judge its style"


def analyse_style(text: Text, method: str | None = None, ignore: Sequence[Span] = ()) -> Style:
    """Passages written unlike the rest of the text.

    `ignore` holds what the writer marks as others' words. The document's blocks are left out as well.
    """
    if method is not None and method not in METHODS:
        raise ValueError(f"There is no style method {method!r}. Choose from: {', '.join(METHODS)}.")
    prose = Prose(text, ignore)
    if len(prose.words) < FEWEST_WORDS or len(prose.sentences) < FEWEST_SENTENCES:
        return _skipped(
            f"{TOO_SHORT}: that takes {FEWEST_WORDS} words and {FEWEST_SENTENCES} sentences of its own."
        )
    if method is None and text.language == "other":
        return _skipped("Style is analysed in English and Arabic only.")
    verdict = ensemble.detect(prose) if method is None else METHODS[method](prose)
    if len(verdict.fragments) < 2:
        return _skipped(f"{TOO_SHORT} by this method, which finds fewer than two parts to compare.")
    explained = zip(verdict.foreign, reasons(prose, verdict.foreign), strict=True)
    passages = tuple(StylePassage(span.start, span.end, reason) for span, reason in explained)
    return Style(passages, _curve(prose, verdict.fragments))


def _skipped(reason: str) -> Style:
    return Style(skipped=(Skipped("style", reason),))


def _curve(prose: Prose, fragments: Sequence[Deviation]) -> tuple[Deviation, ...]:
    """A point for each sentence, or for each few. It takes the highest value, so that no peak is lost."""
    starts, ends = prose.sentences.T.copy()
    values = np.zeros(len(starts))
    for fragment in fragments:
        touched = slice(ends.searchsorted(fragment.start, "right"), starts.searchsorted(fragment.end))
        values[touched] = np.maximum(values[touched], fragment.value)
    firsts = np.arange(0, len(starts), math.ceil(len(starts) / CURVE_POINTS))
    peaks = np.maximum.reduceat(values, firsts).round(3)
    return tuple(
        map(Deviation, starts[firsts].tolist(), np.maximum.reduceat(ends, firsts).tolist(), peaks.tolist())
    )
