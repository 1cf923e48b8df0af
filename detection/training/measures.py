"""How well findings agree with the truth. Plagdet follows Potthast et al. 2010, averaged over cases."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import log2
from statistics import fmean

from detection.spans import Span, merged

BORDER_TOLERANCE = 200  # Characters.


@dataclass(frozen=True)
class Case:
    """A passage of a file, true or found. A finding about style has no source."""

    file: str
    start: int
    end: int
    source: str | None = None
    source_start: int = 0
    source_end: int = 0
    kind: str = ""

    @property
    def sides(self) -> tuple[Span, ...]:
        own = Span(self.start, self.end)
        return (own,) if self.source is None else (own, Span(self.source_start, self.source_end))


@dataclass(frozen=True)
class Accuracy:
    precision: float
    recall: float
    granularity: float = 1.0

    @property
    def f1(self) -> float:
        total = self.precision + self.recall
        return 2 * self.precision * self.recall / total if total else 0.0

    @property
    def plagdet(self) -> float:
        return self.f1 / log2(1 + self.granularity)


def mean(values: Iterable[float], otherwise: float = 0.0) -> float:
    return fmean(list(values) or [otherwise])


def passage_accuracy(truth: Sequence[Case], found: Sequence[Case]) -> Accuracy:
    detections = _overlapping(truth, found)
    return Accuracy(
        precision=mean(map(_share_covered, found, _overlapping(found, truth))),
        recall=mean(map(_share_covered, truth, detections)),
        granularity=mean((len(pieces) for pieces in detections if pieces), otherwise=1.0),
    )


def border_accuracy(documents: Iterable[tuple[Sequence[int], Sequence[int]]]) -> Accuracy:
    """Each document is (true borders, found borders). A found border accounts for one true border at most."""
    hits = true_total = found_total = 0
    for true, found in documents:
        true_total += len(true)
        found_total += len(found)
        unclaimed = sorted(found)
        for border in sorted(true):
            if near := [other for other in unclaimed if abs(other - border) <= BORDER_TOLERANCE]:
                unclaimed.remove(near[0])
                hits += 1
    return Accuracy(hits / max(1, found_total), hits / max(1, true_total))


def _overlapping(cases: Sequence[Case], others: Sequence[Case]) -> list[list[Case]]:
    """For each case, the others that overlap it both in the file and in the source."""
    by_pair = defaultdict(list)
    for other in others:
        by_pair[other.file, other.source].append(other)
    return [
        [
            other
            for other in by_pair[case.file, case.source]
            if all(map(Span.overlap, case.sides, other.sides))
        ]
        for case in cases
    ]


def _share_covered(case: Case, others: Sequence[Case]) -> float:
    covered = sum(
        side.overlap(part)
        for number, side in enumerate(case.sides)
        for part in merged(other.sides[number] for other in others)
    )
    return covered / max(1, sum(side.length for side in case.sides))
