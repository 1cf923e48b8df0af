"""Accuracy of segmentation on borders-pan17: python -m tests.benchmarks.borders CORPORA

The shipped models, and an SVM for each of the paper's feature sets, are fitted on the tuning part and scored
on the held-back part. WindowDiff and boundary similarity count in sentences, and are averaged over documents.
"""

import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

from detection.retrieval.segmentation import find_borders
from detection.retrieval.segmentation.borders import strongest
from detection.retrieval.segmentation.soleman import FEATURE_TYPES, similarities
from detection.training.borders import Example, documents, examples, fitted_svm
from detection.training.measures import border_accuracy

FEATURE_SETS = (
    *("WU", "WU-PT", "WU-NS", "WU-CT", "WU-WP", "WU-NP", "WU-FW"),
    *("FW-NS-NP", "PT-FW-NS-NP", "FW-NS-NP-WP", "WU-PT-FW-NS-CT-NP-WP"),
)


def window_diff(true: np.ndarray, found: np.ndarray) -> float:
    """Pevzner and Hearst: the share of windows, half a mean segment wide, whose border counts differ."""
    width = max(1, round((len(true) + 1) / (true.sum() + 1) / 2))
    return float(np.mean(np.convolve(true.astype(int) - found, np.ones(width), "valid") != 0))


def boundary_similarity(true: np.ndarray, found: np.ndarray) -> float:
    """Fournier: a border one sentence off earns half a match."""
    missed, extra = set(np.flatnonzero(true & ~found)), set(np.flatnonzero(found & ~true))
    near = 0
    for place in sorted(missed):
        if beside := extra & {place - 1, place + 1}:
            extra.remove(min(beside))
            near += 1
    exact = int((true & found).sum())
    edits = len(missed) + len(extra)
    return (exact + near / 2) / (exact + edits) if exact + edits else 1.0


def show(name: str, held: Sequence[Example], found: Sequence[Sequence[int]]) -> None:
    pairs = list(zip(held, found, strict=True))
    accuracy = border_accuracy([(one.borders, borders) for one, borders in pairs])
    marks = [(one.labels, np.isin(one.offsets, borders)) for one, borders in pairs]
    figures = {
        "f1": accuracy.f1,
        "precision": accuracy.precision,
        "recall": accuracy.recall,
        "window diff": fmean(window_diff(*pair) for pair in marks),
        "boundary similarity": fmean(boundary_similarity(*pair) for pair in marks),
    }
    rounded = {measure: round(value, 3) for measure, value in figures.items()}
    print(json.dumps({"model": name, "documents": len(held), **rounded}), flush=True)


def narrowed(part: Sequence[Example], feature_set: str) -> list[Example]:
    columns = sorted(FEATURE_TYPES.index(name) for name in feature_set.split("-"))
    return [replace(one, features=one.features[:, columns]) for one in part]


def main(corpora: Path) -> None:
    corpus = corpora / "borders-pan17"
    texts = list(documents(corpus, held=True))
    held = examples(texts, similarities)
    show("default", held, [find_borders(text) for text, _ in texts])
    show("no borders", held, [()] * len(held))
    tuning = examples(documents(corpus), similarities)
    for feature_set in FEATURE_SETS:
        svm = fitted_svm(narrowed(tuning, feature_set))
        found = [strongest(one.offsets, svm.margins(one.features)) for one in narrowed(held, feature_set)]
        show(feature_set, held, found)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
