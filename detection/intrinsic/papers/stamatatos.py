"""Stamatatos' profile dissimilarity (2009), with the settings of Bensalem, Rosso and Chikhi (2019)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from detection.intrinsic.ngrams import characters, ngram_ids, ngrams_holding
from detection.intrinsic.result import Deviation
from detection.intrinsic.verdict import Verdict
from detection.spans import Span, merged
from detection.text.arrays import Ints


@dataclass(frozen=True)
class Settings:
    n: int
    clean_below: float = 0.02  # A document whose windows vary less than this is free of plagiarism.
    sensitivity: float = 2.0  # Standard deviations by which a foreign window exceeds the mean.
    window: int = 1500  # In characters, as is the step.
    step: int = 200
    least_letters: float = 1500 / 2250  # A window with a smaller share is mostly figures or layout.


NGRAM_LENGTHS = {"en": 4, "ar": 5}


def detect(string: str, settings: Settings) -> Verdict:
    windows = style_change(string, settings)
    return Verdict(foreign_spans(windows, settings), windows)


def dissimilarity(window: Ints, document_shares: NDArray[np.float64]) -> float:
    """The normalised d1: the mean of ((f - F) / (f + F))² over the n-grams of the window."""
    ngrams, counts = np.unique(window, return_counts=True)
    own, whole = counts / len(window), document_shares[ngrams]
    return float(np.mean(((own - whole) / (own + whole)) ** 2))


def style_change(string: str, settings: Settings) -> tuple[Deviation, ...]:
    """How unlike the whole document each sliding window is."""
    is_letter = np.strings.isalpha(characters(string))
    ngrams, counted = ngram_ids(string, settings.n), ngrams_holding(is_letter, settings.n)
    shares = np.bincount(ngrams[counted]) / max(1, counted.sum())
    windows = []
    for start in range(0, len(string) - settings.window + 1, settings.step):
        end = start + settings.window
        if is_letter[start:end].mean() >= settings.least_letters:
            inside = slice(start, end + 1 - settings.n)
            windows.append(Deviation(start, end, dissimilarity(ngrams[inside][counted[inside]], shares)))
    return tuple(windows)


def foreign_spans(windows: tuple[Deviation, ...], settings: Settings) -> tuple[Span, ...]:
    values = np.array([window.value for window in windows])
    if len(values) < 2 or values.std() < settings.clean_below:
        return ()
    # Foreign windows would raise the bar that they have to pass, so the likely ones do not set it.
    usual = values[values <= values.mean() + values.std()]
    bar = usual.mean() + settings.sensitivity * usual.std()
    return tuple(merged(window for window in windows if window.value > bar))
