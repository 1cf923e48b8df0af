"""The default method: one network proposes where passages start and end, and another judges each proposal."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from detection.intrinsic import weights
from detection.intrinsic.affinity import Affinity
from detection.intrinsic.evidence import candidates, gap_evidence, passage_evidence
from detection.intrinsic.prose import Prose
from detection.intrinsic.result import Deviation
from detection.intrinsic.traits import Traits, traits_of
from detection.intrinsic.verdict import Verdict
from detection.spans import Span, merged

SECTION = 360  # Sentences that are compared with each other at once.
SECTION_STEP = 216
LIKELY = 0.25  # A weaker proposal neither counts towards the decision nor is shown.
CONVINCING = 4.0  # The odds, over all passages, below which a document is taken to be all its author's.
USUAL_PASSAGE = 12  # Sentences. A longer passage counts for more,
USUAL_DOCUMENT = 200  # and a longer document, with more chances of a false alarm, needs more.


@dataclass(frozen=True)
class Proposal(Span):
    """Counted in sentences."""

    strength: float


def detect(prose: Prose) -> Verdict:
    proposals = propose(traits_of(prose), weights.ensemble(prose.text.language))
    starts, ends = prose.sentences.T.tolist()
    strengths = np.zeros(len(starts))
    for proposal in reversed(proposals):
        strengths[proposal.start : proposal.end] = proposal.strength
    foreign = (Span(starts[run.start], ends[run.end - 1]) for run in decide(proposals, len(starts)))
    return Verdict(tuple(foreign), tuple(map(Deviation, starts, ends, strengths.tolist())))


def propose(traits: Traits, ensemble: weights.Ensemble) -> list[Proposal]:
    """Candidate passages, the strongest first. They overlap."""
    proposals = []
    for section, core in _sections(len(traits)):
        affinity = Affinity(traits[section.start : section.end], ensemble.background)
        gaps = ensemble.gaps.chances(gap_evidence(affinity))
        runs = candidates(affinity, gaps)
        strengths = ensemble.passages.chances(passage_evidence(affinity, gaps, runs))[:, 1]
        starts, ends = (np.array(runs) + section.start).tolist()
        found = map(Proposal, starts, ends, strengths.tolist())
        proposals += [run for run in found if core.start <= (run.start + run.end) // 2 < core.end]
    return sorted(proposals, key=lambda proposal: -proposal.strength)


def decide(proposals: list[Proposal], sentences: int) -> list[Span]:
    """The runs of sentences to show: the strongest that do not overlap, if together they convince."""
    taken = np.zeros(sentences, np.bool_)
    chosen = []
    for proposal in proposals:
        if proposal.strength >= LIKELY and not taken[proposal.start : proposal.end].any():
            taken[proposal.start : proposal.end] = True
            chosen.append(proposal)
    odds = sum(
        run.strength / (1 - run.strength + 1e-6) * max(1, run.length / USUAL_PASSAGE) for run in chosen
    )
    return merged(chosen) if odds >= CONVINCING * max(1, sentences / USUAL_DOCUMENT) else []


def _sections(sentences: int) -> Iterator[tuple[Span, Span]]:
    """Overlapping sections, each with the core that it answers for. The cores tile the document."""
    spare = max(0, sentences - SECTION)
    starts = np.linspace(0, spare, math.ceil(spare / SECTION_STEP) + 1).astype(int).tolist()
    cuts = [0, *((start + following + SECTION) // 2 for start, following in pairwise(starts)), sentences]
    for start, core in zip(starts, pairwise(cuts), strict=True):
        yield Span(start, start + SECTION), Span(*core)
