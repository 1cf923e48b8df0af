"""Proportions of n-gram frequency classes (Bensalem, Rosso and Chikhi, 2019)."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from detection.intrinsic.ngrams import characters, ngram_ids, ngrams_holding
from detection.intrinsic.result import Deviation
from detection.intrinsic.verdict import Verdict
from detection.spans import Span, merged
from detection.text.arrays import Ints

Table = NDArray[np.float64]
SHAPES = {"en": (4, 3), "ar": (1, 8)}  # The length of an n-gram, and the number of classes.


@dataclass(frozen=True)
class Settings:
    """A Gaussian Naive Bayes classifier: one row for original fragments, one for plagiarised ones."""

    n: int
    priors: tuple[float, ...]
    means: tuple[tuple[float, ...], ...]
    variances: tuple[tuple[float, ...], ...]

    def chances(self, features: Table) -> Table:
        misfit = (features[:, None] - self.means) ** 2 / self.variances + np.log(self.variances)
        original, plagiarised = (np.log(self.priors) - misfit.sum(axis=2) / 2).T
        return np.asarray(np.exp(plagiarised - np.logaddexp(original, plagiarised)))


def detect(string: str, settings: Settings) -> Verdict:
    fragments, features = class_proportions(string, settings.n, classes=len(settings.means[0]))
    chances = settings.chances(features).tolist()
    scored = tuple(Deviation(f.start, f.end, chance) for f, chance in zip(fragments, chances, strict=True))
    return Verdict(tuple(merged(fragment for fragment in scored if fragment.value > 0.5)), scored)


def window_size(words: int) -> int:
    return 100 if words < 600 else 200 if words <= 1800 else 400


def frequency_classes(frequencies: Ints, classes: int) -> Ints:
    """round(log f), to the base that puts the highest frequency in the last class."""
    base = max(2, frequencies.max(initial=0)) ** (1 / (classes - 1))
    logarithms = np.log(np.maximum(frequencies, 1)) / np.log(base)
    return np.asarray(logarithms + 0.5 + 1e-9, np.int64)  # Halves go up, whatever the rounding error.


def class_proportions(string: str, n: int, classes: int) -> tuple[list[Span], Table]:
    """The overlapping fragments, and each one's mean-centred share of distinct n-grams in each class."""
    ngrams, counted = ngram_ids(string, n), ~ngrams_holding(np.strings.isdigit(characters(string)), n)
    edges = [word.start() for word in re.finditer(r"\S+", string)] + [len(string)]
    size = window_size(len(edges) - 1)

    def distinct(fragment: Span) -> Ints:
        inside = slice(fragment.start, fragment.end)
        return np.unique(ngrams[inside][counted[inside]])

    frequencies = np.zeros(len(ngrams), np.int64)
    for fragment in _windows(edges, size, step=size):
        frequencies[distinct(fragment)] += 1
    class_of = frequency_classes(frequencies, classes)
    fragments = _windows(edges, size, step=size // 4)
    counts = np.array(
        [np.bincount(class_of[distinct(fragment)], minlength=classes) for fragment in fragments]
    )
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    return fragments, shares - shares.mean(axis=0)


def _windows(edges: list[int], size: int, step: int) -> list[Span]:
    """Windows of `size` words, up to the first that reaches the end."""
    words = len(edges) - 1
    starts = range(0, max(1, words - size + step), step)
    return [Span(edges[start], edges[min(start + size, words)]) for start in starts]
