"""The detector of Suárez, González and Villena-Román (2010): outliers among distances to the whole text."""

import math
import re
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from detection.intrinsic.prose import paragraphs
from detection.intrinsic.result import Deviation
from detection.intrinsic.verdict import Verdict
from detection.spans import Span, merged

DistanceName = Literal["lempel-ziv", "basile", "honore"]
OutlierRule = Literal["deviation", "percentile", "mad"]
Distance = Callable[[str], float]


@dataclass(frozen=True)
class Settings:
    fragments: Literal["paragraphs", "sentences"] = "paragraphs"
    shortest_fragment: int = 200
    distances: tuple[DistanceName, ...] = ("lempel-ziv",)  # An outlier by any of these counts,
    outliers: tuple[OutlierRule, ...] = ("mad",)  # under any of these rules.
    alpha: float = 0.9
    beta: float = 1.5
    gamma: float = 3.0
    aggregation: int = 0  # Passages fewer than this many characters apart are joined.
    n: int = 8  # The length of Basile's character n-grams.


PUBLISHED = Settings()


def detect(string: str, sentences: Sequence[Span], settings: Settings) -> Verdict:
    units = paragraphs(string) if settings.fragments == "paragraphs" else sentences
    fragments = [unit for unit in units if unit.length >= settings.shortest_fragment]
    if not fragments:
        return Verdict()
    measures = [_distance_from(string, name, settings) for name in settings.distances]
    table = np.array([[measure(fragment.of(string)) for fragment in fragments] for measure in measures])
    bars = np.array([[min(threshold(row, rule, settings) for rule in settings.outliers)] for row in table])
    outliers = [fragments[index] for index in np.flatnonzero((table > bars).any(axis=0))]
    scored = (Deviation(f.start, f.end, value) for f, value in zip(fragments, table[0].tolist(), strict=True))
    return Verdict(tuple(merged(outliers, gap=settings.aggregation - 1)), tuple(scored))


def _distance_from(document: str, name: DistanceName, settings: Settings) -> Distance:
    if name == "basile":
        return basile_from(document, settings.n)
    return honore_from(document) if name == "honore" else lempel_ziv_from(document)


def threshold(distances: NDArray[np.float64], rule: OutlierRule, settings: Settings) -> float:
    if rule == "deviation":
        return float(distances.mean() + settings.alpha * distances.std())
    lower, median, upper = np.percentile(distances, [25, 50, 75])
    if rule == "percentile":
        return float(upper + settings.beta * (upper - lower))
    return float(median + settings.gamma * np.median(np.abs(distances - median)))


def lempel_ziv_from(document: str) -> Distance:
    """The normalised compression distance. The document is compressed once, and each fragment resumes it."""
    compressor = zlib.compressobj(level=9)
    written = len(compressor.compress(document.encode()))
    whole = written + len(compressor.copy().flush())

    def distance(fragment: str) -> float:
        resumed, data = compressor.copy(), fragment.encode()
        both = written + len(resumed.compress(data) + resumed.flush())
        alone = len(zlib.compress(data, level=9))
        return (both - min(alone, whole)) / max(alone, whole)

    return distance


def basile_from(document: str, n: int) -> Distance:
    """The mean of ((f1 - f2) / (f1 + f2))² over the n-grams of either text."""
    whole = _ngram_shares(document, n)

    def distance(fragment: str) -> float:
        own = _ngram_shares(fragment, n)
        shared = [((f - whole[gram]) / (f + whole[gram])) ** 2 for gram, f in own.items() if gram in whole]
        unshared = len(own) + len(whole) - 2 * len(shared)  # Each of these adds exactly 1.
        return (sum(shared) + unshared) / max(1, len(shared) + unshared)

    return distance


def honore_from(document: str) -> Distance:
    whole = honore(document)
    return lambda fragment: abs(honore(fragment) - whole)


def honore(string: str) -> float:
    """R = 100 ln N / (1 - V1 / V). Where no word repeats, one is taken to, which keeps R finite."""
    counts = Counter(re.findall(r"\w+", string.lower()))
    repeated = max(1, sum(count > 1 for count in counts.values()))
    return 100 * math.log(max(1, counts.total())) * len(counts) / repeated


def _ngram_shares(string: str, n: int) -> dict[str, float]:
    counts = Counter(string[start : start + n] for start in range(len(string) - n + 1))
    total = counts.total()
    return {gram: count / total for gram, count in counts.items()}
