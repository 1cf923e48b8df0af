"""Rebuilds the default detector's models: python -m detection.training.aligner CORPORA"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from detection.alignment.aligner import class_chains, class_order, in_fixed_order, source_chains
from detection.alignment.cascade import WEIGHTS, Models, is_passage, offsets
from detection.alignment.chains import Chain, Gate
from detection.alignment.edges import Extent, best_extent, edge_options
from detection.alignment.evidence import evidence
from detection.alignment.tiling import Tiling, tiled
from detection.spans import Span
from detection.text.trees import Trees
from detection.training.curriculum import curriculum
from detection.training.measures import Case
from detection.training.scenes import Scene
from detection.training.trees import exported

SEED = 0
PAIRS_PER_SCENE = 120  # Thirty students who share a passage make 870 cases, but only one lesson.


@dataclass(frozen=True)
class Example:
    scene: Scene
    file: str
    source: str
    offset: int
    chain: Chain
    truth: Sequence[tuple[Span, Span]]  # With this source, in offsets of the excerpt.

    @property
    def case(self) -> tuple[Span, Span] | None:
        """The true passage that the chain's seeds agree with most."""
        votes = [
            sum(
                own.overlap(Span(*self.chain.prose.offsets(*here)))
                for here, there in zip(self.chain.own, self.chain.theirs, strict=True)
                if theirs.overlap(Span(*self.chain.source.offsets(*there)))
            )
            for own, theirs in self.truth
        ]
        return self.truth[int(np.argmax(votes))] if any(votes) else None

    def is_right(self, tiling: Tiling, extent: Extent) -> bool:
        start, end, source_start, source_end = offsets(tiling, extent)
        found, source = Span(start, end), Span(source_start, source_end)
        return (
            sum(own.overlap(found) for own, theirs in self.truth if theirs.overlap(source)) > found.length / 2
        )


def examples_of(scene: Scene, gate: Gate) -> Iterator[Example]:
    truth: defaultdict[tuple[str, str | None], list[Case]] = defaultdict(list)
    for case in scene.truth:
        truth[case.file, case.source].append(case)
    skipped = set(Random(SEED).sample(list(truth), max(0, len(truth) - PAIRS_PER_SCENE)))
    for file, source, offset, chain in _chains(scene, gate):
        cases = truth[file, source]
        if (file, source) not in skipped and all(case.kind != "cross-language" for case in cases):
            spans = [(c.sides[0], Span(c.source_start - offset, c.source_end - offset)) for c in cases]
            yield Example(scene, file, source, offset, chain, spans)


def _chains(scene: Scene, gate: Gate) -> Iterator[tuple[str, str, int, Chain]]:
    if scene.excerpts is None:
        keys = class_order(scene.texts)
        for key, chains in zip(keys, class_chains(scene.texts, {}, gate), strict=True):
            yield from ((key, keys[chain.member], 0, chain) for chain in chains)
    else:
        ((file, text),) = scene.texts.items()
        excerpts = in_fixed_order(scene.excerpts)
        for chain in source_chains(text, excerpts, gate):
            yield file, excerpts[chain.member].source, excerpts[chain.member].offset, chain


def fitted(
    rows: Sequence[np.ndarray] | np.ndarray, labels: Sequence[bool] | np.ndarray, trees: int, leaves: int
) -> Trees:
    model = HistGradientBoostingClassifier(
        learning_rate=15 / trees,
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
    matrix = np.asarray(rows, np.float32)
    return exported(model.fit(matrix, labels), matrix[:1000])


def edge_lessons(
    example: Example, tiling: Tiling, options: Sequence[tuple[np.ndarray, np.ndarray]]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The features of each edge's options, and which of them lies nearest the truth."""
    if case := example.case:
        sides = ((example.chain.prose, tiling.own), (example.chain.source, tiling.theirs))
        targets = [
            edge - side.start
            for (prose, side), span in zip(sides, case, strict=True)
            for edge in np.searchsorted(prose.spans[:, 0], [span.start, span.end])
        ]
        for (positions, features), target in zip(options, targets, strict=True):
            distances = np.abs(positions - target)
            yield features, distances == distances.min()


def fitted_edges(lessons: Iterable[tuple[np.ndarray, np.ndarray]]) -> Trees:
    rows, labels = map(np.concatenate, zip(*lessons, strict=True))
    return fitted(rows, labels, trees=120, leaves=40)
