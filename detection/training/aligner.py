"""Rebuilds the default detector's five models: python -m detection.training.aligner CORPORA

Each stage learns from what the stage before it lets through.
"""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.model_selection import KFold, cross_val_predict

from detection.alignment import cascade
from detection.alignment.cascade import Models, is_in_doubt, is_long_enough
from detection.alignment.edges import best_passage, edge_options
from detection.alignment.evidence import evidence
from detection.alignment.meaning import edge_signals, has_meaning, meaning_evidence, meaning_of
from detection.alignment.passage import Passage
from detection.alignment.rules import is_plain_copy
from detection.alignment.tiling import tiled
from detection.alignment.wording import kind_of
from detection.text.arrays import Floats, Mask
from detection.text.trees import Trees
from detection.training.curriculum import curriculum
from detection.training.examples import Example, examples_of
from detection.training.scenes import Scene
from detection.training.trees import exported

SEED = 0
SETTLED_SHARE = 0.3  # Of the paraphrases that words settle, this many also teach the models of meaning.

Candidate = tuple[Example, Passage]


def trained(scenes: Iterable[Scene]) -> Models:
    random = Random(SEED)
    examples = [example for scene in scenes for example in examples_of(scene, _all, random)]
    features = np.array([example.chain.features for example in examples])
    gate = _fitted(features, [example.case is not None for example in examples], trees=60, leaves=24)
    kept = np.flatnonzero(gate.probabilities(features) >= cascade.WORTH_TILING)
    edges, candidates = _delimited([examples[number] for number in kept])
    judge, candidates = _judged(candidates, [evidence(passage) for _, passage in candidates])
    doubtful = [
        (example, passage)
        for example, passage in candidates
        if is_in_doubt(passage)
        or (has_meaning(passage) and kind_of(passage) == "paraphrase" and random.random() < SETTLED_SHARE)
    ]
    return Models(gate, edges, judge, *_models_of_meaning(doubtful))


def _delimited(examples: Sequence[Example]) -> tuple[Trees, list[Candidate]]:
    tilings = [tiled(example.chain) for example in examples]
    options = [edge_options(tiling) for tiling in tilings]
    edges = _fitted_edges(map(Example.edge_lessons, examples, tilings, options))
    passages = (best_passage(*arguments, edges) for arguments in zip(tilings, options, strict=True))
    return edges, [candidate for candidate in zip(examples, passages, strict=True) if _teaches(*candidate)]


def _judged(candidates: Sequence[Candidate], rows: Sequence[Floats]) -> tuple[Trees, list[Candidate]]:
    """The candidates come back with the confidence of a judge that has not seen them."""
    labels = [example.is_right(passage) for example, passage in candidates]
    folds = KFold(4, shuffle=True, random_state=SEED)
    unseen = cross_val_predict(_learner(200, 12), np.array(rows), labels, cv=folds, method="predict_proba")
    return _fitted(np.array(rows), labels, trees=200, leaves=12), [
        (example, replace(passage, confidence=confidence))
        for (example, passage), confidence in zip(candidates, unseen[:, 1], strict=True)
    ]


def _models_of_meaning(candidates: Sequence[Candidate]) -> tuple[Trees, Trees]:
    examples, passages = zip(*candidates, strict=True)
    tilings = [passage.tiling for passage in passages]
    meanings = [meaning_of(passage) for passage in passages]
    options = list(map(edge_options, tilings, map(edge_signals, passages, meanings)))
    edges = _fitted_edges(map(Example.edge_lessons, examples, tilings, options))
    rows, labels = [], []
    for example, tiling, choices, meaning in zip(examples, tilings, options, meanings, strict=True):
        passage = best_passage(tiling, choices, edges)
        if _teaches(example, passage):
            rows.append(np.append(evidence(passage), meaning_evidence(passage, meaning)))
            labels.append(example.is_right(passage))
    return edges, _fitted(np.array(rows), labels, trees=200, leaves=8)


def _teaches(example: Example, passage: Passage) -> bool:
    """The corpora hold real copies that nobody labelled. They must not teach that a copy is innocent."""
    if not is_long_enough(passage):
        return False
    return example.is_right(passage) or not (len(passage.own) >= 30 and is_plain_copy(passage))


def _fitted_edges(lessons: Iterable[Iterable[tuple[np.ndarray, np.ndarray]]]) -> Trees:
    rows, labels = map(np.concatenate, zip(*(edge for passage in lessons for edge in passage), strict=True))
    return _fitted(rows, labels.tolist(), trees=120, leaves=32)


def _fitted(rows: np.ndarray, labels: Sequence[bool], trees: int, leaves: int) -> Trees:
    return exported(_learner(trees, leaves).fit(rows, labels), rows[:1000])


def _learner(trees: int, leaves: int) -> HistGradientBoostingClassifier:
    return HistGradientBoostingClassifier(
        learning_rate=12 / trees,
        max_iter=trees,
        max_leaf_nodes=leaves,
        max_depth=7,
        min_samples_leaf=30,
        l2_regularization=10,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=SEED,
    )


def _all(features: Floats) -> Mask:
    return np.ones(len(features), np.bool_)


if __name__ == "__main__":
    trained(curriculum(Path(sys.argv[1]), Random(SEED))).save()
