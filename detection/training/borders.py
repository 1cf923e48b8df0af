"""Rebuilds both segmentation models: python -m detection.training.borders CORPORA

Each threshold is the one with the best F1 in cross-validation over the tuning part of borders-pan17.
"""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.svm import SVC

from detection.reading import read
from detection.retrieval.segmentation import borders, soleman
from detection.retrieval.segmentation.features import boundary_features
from detection.text import Text
from detection.text.arrays import Floats, Ints, Mask
from detection.text.trees import Trees
from detection.training.measures import border_accuracy
from detection.training.split import held_back
from detection.training.trees import exported

FOLDS = 5
# Without some student papers, the model takes many of an honest essay's paragraphs for new authors.
PAPERS = 40
PAPER_WEIGHT = 0.15  # Their borders were spliced by a script, and are easier than real ones.
NEGATIVES_PER_BORDER = 5  # An SVM keeps most of its rows, so a sample keeps it small.
SLACK = 10  # Characters between a true border and the sentence that starts there.

Scorer = Callable[[Floats], np.ndarray]


@dataclass(frozen=True)
class Example:
    """One document: where its sentence boundaries are, their features, and the true borders."""

    offsets: Ints
    features: Floats
    borders: list[int]

    @property
    def labels(self) -> Mask:
        return np.asarray((np.abs(self.offsets[:, None] - np.array(self.borders)) <= SLACK).any(axis=1))


def documents(corpus: Path, held: bool = False) -> Iterator[tuple[Text, list[int]]]:
    """Each text with its true borders. Both ends of a spliced passage are borders."""
    for truth in map(json.loads, (corpus / "truth.jsonl").read_bytes().splitlines()):
        if held_back(truth["file"]) == held:
            text = Text(read((corpus / "suspicious" / truth["file"]).read_bytes(), truth["file"]))
            ends = [case[end] for case in truth.get("cases", ()) for end in ("start", "end")]
            yield text, truth.get("borders", ends)


def examples(texts: Iterable[tuple[Text, list[int]]], features: Callable[[Text], Floats]) -> list[Example]:
    return [Example(text.sentences[1:, 0], features(text), true) for text, true in texts]


def fitted_trees(training: Sequence[Example], papers: Sequence[Example]) -> Trees:
    def fit(part: Sequence[Example]) -> Trees:
        features, labels = _stacked([*part, *papers])
        weights = np.ones(len(labels))
        weights[sum(len(one.offsets) for one in part) :] = PAPER_WEIGHT
        model = HistGradientBoostingClassifier(
            max_iter=400,
            learning_rate=0.02,
            max_depth=5,
            min_samples_leaf=30,
            max_features=0.15,
            l2_regularization=5,
            early_stopping=False,
            random_state=0,
        )
        return exported(model.fit(features, labels, sample_weight=weights), features)

    trees = fit(training)
    # The threshold goes into the first tree, so that a positive score means a border.
    trees.values[: trees.roots[1]] -= _best_threshold(training, lambda part: fit(part).scores)
    return trees


def fitted_svm(training: Sequence[Example]) -> soleman.Svm:
    threshold = _best_threshold(training, lambda part: _svm(part).margins)
    svm = _svm(training)
    return replace(svm, threshold=svm.threshold + threshold)


def _svm(training: Sequence[Example]) -> soleman.Svm:
    features, labels = _stacked(training)
    kept = labels | (np.random.default_rng(0).random(len(labels)) < NEGATIVES_PER_BORDER * labels.mean())
    scales = 1 / (features.std(axis=0) * np.sqrt(features.shape[1]))
    model = SVC(C=0.3, gamma=0.3, class_weight="balanced").fit(features[kept] * scales, labels[kept])
    root = np.sqrt(model.gamma)
    arrays = (model.support_vectors_ * root, model.dual_coef_[0], scales * root, -model.intercept_)
    return soleman.Svm(*(array.astype(np.float32) for array in arrays))


def _stacked(training: Sequence[Example]) -> tuple[Floats, Mask]:
    return np.vstack([one.features for one in training]), np.concatenate([one.labels for one in training])


def _best_threshold(training: Sequence[Example], fit: Callable[[Sequence[Example]], Scorer]) -> float:
    scorers = [fit([one for n, one in enumerate(training) if n % FOLDS != fold]) for fold in range(FOLDS)]
    scores = [scorers[n % FOLDS](one.features) for n, one in enumerate(training)]
    candidates = np.quantile(np.concatenate(scores), np.linspace(0.7, 0.99, 59))

    def f1(threshold: float) -> float:
        found = (
            borders.strongest(one.offsets, s - threshold) for one, s in zip(training, scores, strict=True)
        )
        return border_accuracy(list(zip((one.borders for one in training), found, strict=True))).f1

    best = float(max(candidates, key=f1))
    print(f"cross-validated F1 {f1(best):.3f}", file=sys.stderr)
    return best


def main(corpora: Path) -> None:
    essays = corpora / "borders-pan17"
    papers = examples(islice(documents(corpora / "style-papers"), PAPERS), boundary_features)
    fitted_trees(examples(documents(essays), boundary_features), papers).save(borders.WEIGHTS)
    svm = fitted_svm(examples(documents(essays), soleman.similarities))
    np.savez_compressed(soleman.WEIGHTS, **asdict(svm))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
