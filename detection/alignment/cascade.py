"""From chains to judged passages: cheap signals see everything, dear ones only what is still in doubt."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import cache
from pathlib import Path

import numpy as np

from detection.alignment.chains import Chain
from detection.alignment.edges import best_passage, edge_options
from detection.alignment.evidence import evidence
from detection.alignment.meaning import edge_signals, has_meaning, meaning_evidence, meaning_of
from detection.alignment.mending import joined, parts_around_own_sentences, remainders
from detection.alignment.passage import Passage
from detection.alignment.rules import (
    is_beyond_language,
    is_echo,
    is_hopeless,
    is_obvious_echo,
    is_plain_copy,
    may_be_retelling,
)
from detection.alignment.tiling import tiled
from detection.alignment.wording import kind_of
from detection.text.arrays import Floats, Mask
from detection.text.models import SENTENCE_MODEL
from detection.text.trees import Trees

WEIGHTS = Path(__file__).with_name("weights")
WORTH_TILING, WORTH_TILING_IN_CROWD = 0.005, 0.05
CROWD = (200_000, 1_500_000)  # Words in a class. The more there are, the more chains arise by chance.
WORTH_EMBEDDING = 0.02
SURE = 0.97
SURE_EDGES = 0.6
LEAST_CONFIDENCE = 0.6
FEWEST_TOKENS = 9


@dataclass(frozen=True)
class Models:
    gate: Trees
    edges: Trees
    judge: Trees
    edges_by_meaning: Trees
    judge_by_meaning: Trees

    def worth_tiling(self, features: Floats, class_words: int = 0) -> Mask:
        least = float(np.interp(class_words, CROWD, (WORTH_TILING, WORTH_TILING_IN_CROWD)))
        return self.gate.probabilities(features) >= least

    def save(self) -> None:
        for field in fields(self):
            getattr(self, field.name).save(WEIGHTS / f"{field.name}.npz")


@cache
def shipped_models() -> Models:
    return Models(*(Trees.load(WEIGHTS / f"{field.name}.npz") for field in fields(Models)))


def reused_passages(chains: list[Chain], models: Models) -> list[Passage]:
    return joined(filter(_counts, judged_passages(chains, models)))


def judged_passages(chains: list[Chain], models: Models) -> Iterator[Passage]:
    return (_judged(passage, models) for passage in _delimited(chains, models))


def _counts(passage: Passage) -> bool:
    return passage.confidence >= LEAST_CONFIDENCE and not may_be_retelling(passage)


def is_long_enough(passage: Passage) -> bool:
    return min(len(passage.own), len(passage.theirs)) >= FEWEST_TOKENS


def is_in_doubt(passage: Passage) -> bool:
    if passage.confidence < WORTH_EMBEDDING or (
        passage.confidence >= SURE and passage.certainty >= SURE_EDGES
    ):
        return False
    return has_meaning(passage) and kind_of(passage) == "paraphrase"


def _delimited(chains: list[Chain], models: Models) -> Iterator[Passage]:
    waiting = [chain for chain in chains if not is_obvious_echo(chain)]
    while waiting:
        tiling = tiled(waiting.pop())
        passage = best_passage(tiling, edge_options(tiling), models.edges)
        if not is_long_enough(passage):
            continue
        if parts := parts_around_own_sentences(passage):
            waiting += parts
        else:
            waiting += remainders(passage)
            yield passage


def _judged(passage: Passage, models: Models) -> Passage:
    if is_echo(passage) or is_beyond_language(passage):
        return passage
    passage = _with_confidence(passage, models.judge, evidence(passage))
    if is_plain_copy(passage):
        return replace(passage, confidence=max(passage.confidence, LEAST_CONFIDENCE))
    if is_in_doubt(passage) and not is_hopeless(passage) and not SENTENCE_MODEL.missing():
        return _judged_by_meaning(passage, models)
    return passage


def _judged_by_meaning(passage: Passage, models: Models) -> Passage:
    meaning = meaning_of(passage)
    options = edge_options(passage.tiling, edge_signals(passage, meaning))
    revised = best_passage(passage.tiling, options, models.edges_by_meaning)
    if not is_long_enough(revised):
        return passage
    features = np.append(evidence(revised), meaning_evidence(revised, meaning))
    return revised if is_echo(revised) else _with_confidence(revised, models.judge_by_meaning, features)


def _with_confidence(passage: Passage, judge: Trees, features: Floats) -> Passage:
    return replace(passage, confidence=float(judge.probabilities([features])[0]))
