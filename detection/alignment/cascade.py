"""From chains to judged passages: cheap signals see everything, dear ones only what is still in doubt."""

from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

from detection.alignment.chains import Chain
from detection.alignment.edges import Extent, best_extent, edge_options
from detection.alignment.evidence import evidence
from detection.alignment.match import Match
from detection.alignment.tiling import Tiling, tiled
from detection.alignment.wording import kind_of, word_pairs
from detection.text.arrays import Floats, Mask
from detection.text.trees import Trees

WEIGHTS = Path(__file__).with_name("weights")
WORTH_TILING = 0.01
LEAST_CONFIDENCE = 0.6
FEWEST_TOKENS = 8


@dataclass(frozen=True)
class Models:
    gate: Trees
    edges: Trees
    judge: Trees

    def worth_tiling(self, features: Floats) -> Mask:
        return self.gate.probabilities(features) >= WORTH_TILING


@cache
def shipped_models() -> Models:
    return Models(**{field.name: Trees.load(WEIGHTS / f"{field.name}.npz") for field in fields(Models)})


@dataclass(frozen=True)
class Finding:
    tiling: Tiling
    extent: Extent
    confidence: float

    def match(self, source: str, offset: int = 0) -> Match:
        start, end, source_start, source_end = offsets(self.tiling, self.extent)
        kind, pairs = kind_of(self.tiling, self.extent), word_pairs(self.tiling, self.extent, offset)
        return Match(
            start,
            end,
            source,
            offset + source_start,
            offset + source_end,
            kind,
            round(self.confidence, 3),
            pairs,
        )


def offsets(tiling: Tiling, extent: Extent) -> tuple[int, int, int, int]:
    here, there = tiling.own.start, tiling.theirs.start
    return (
        *tiling.chain.prose.offsets(here + extent.own.start, here + extent.own.stop),
        *tiling.chain.source.offsets(there + extent.theirs.start, there + extent.theirs.stop),
    )


def is_passage(extent: Extent) -> bool:
    return min(side.stop - side.start for side in (extent.own, extent.theirs)) >= FEWEST_TOKENS


def findings(chains: list[Chain], models: Models) -> list[Finding]:
    found = []
    for chain in chains:
        tiling = tiled(chain)
        extent = best_extent(edge_options(tiling), models.edges)
        if is_passage(extent):
            found.append(
                Finding(tiling, extent, float(models.judge.probabilities([evidence(tiling, extent)])[0]))
            )
    return [finding for finding in found if finding.confidence >= LEAST_CONFIDENCE]
