"""The chains that the default detector finds in a scene, each with the truth about it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

import numpy as np

from detection.alignment.aligner import class_chains, class_order, in_fixed_order, source_chains
from detection.alignment.chains import Chain, Gate
from detection.alignment.edges import Options
from detection.alignment.passage import Passage
from detection.alignment.tiling import Tiling
from detection.spans import Span
from detection.training.measures import Case
from detection.training.scenes import Scene

PAIRS_PER_SCENE = 120  # Thirty students who share a passage make 870 cases, but only one lesson.


@dataclass(frozen=True)
class Example:
    chain: Chain
    truth: Sequence[tuple[Span, Span]]  # With this source, in offsets of the excerpt.

    @cached_property
    def case(self) -> tuple[Span, Span] | None:
        """The true passage that the chain's seeds agree with most."""
        if not self.truth:
            return None
        chain = self.chain
        seeds = [
            (Span(*chain.prose.offsets(*own)), Span(*chain.source.offsets(*theirs)))
            for own, theirs in zip(chain.seeds.own, chain.seeds.theirs, strict=True)
        ]
        votes = [
            sum(own.overlap(here) for here, there in seeds if theirs.overlap(there))
            for own, theirs in self.truth
        ]
        return self.truth[int(np.argmax(votes))] if any(votes) else None

    def is_right(self, passage: Passage) -> bool:
        start, end, source_start, source_end = passage.offsets()
        found, source = Span(start, end), Span(source_start, source_end)
        return (
            sum(own.overlap(found) for own, theirs in self.truth if theirs.overlap(source)) > found.length / 2
        )

    def edge_lessons(
        self, tiling: Tiling, options: Sequence[Options]
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The features of each edge's options, and which of the options lies nearest the truth."""
        if self.case is None:
            return
        sides = (self.chain.prose, tiling.own), (self.chain.source, tiling.theirs)
        targets = [
            edge - side.start
            for (prose, side), span in zip(sides, self.case, strict=True)
            for edge in np.searchsorted(prose.spans[:, 0], [span.start, span.end])
        ]
        for (positions, features), target in zip(options, targets, strict=True):
            distances = np.abs(positions - target)
            yield features, distances == distances.min()


def examples_of(scene: Scene, gate: Gate, random: Random) -> Iterator[Example]:
    truth: defaultdict[tuple[str, str | None], list[Case]] = defaultdict(list)
    for case in scene.truth:
        truth[case.file, case.source].append(case)
    left_out = set(random.sample(list(truth), max(0, len(truth) - PAIRS_PER_SCENE)))
    for file, source, offset, chain in _chains(scene, gate):
        cases = truth.get((file, source), ())
        if (file, source) not in left_out and all(case.kind != "cross-language" for case in cases):
            spans = [
                (case.sides[0], Span(case.source_start - offset, case.source_end - offset)) for case in cases
            ]
            yield Example(chain, spans)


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
