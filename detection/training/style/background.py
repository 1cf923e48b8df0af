"""Fits what is usual in a language."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.linalg import eigh

from detection.intrinsic.background import RARITY_STEPS, Background, manners
from detection.intrinsic.traits import BUCKETS, KINDS
from detection.text.arrays import Floats, Ints
from detection.training.style.splicing import Sample

FEWEST_AUTHORS = 5  # A term of fewer authors counts as unknown, so that no author's own words are learnt.
RAREST = 9.0  # Nats.
COMMON_HABITS = 300
MANNER_AXES = 24


def fit_background(samples: Sequence[Sample]) -> Background:
    shares = _sentence_shares(samples)
    rarity = np.rint(-RARITY_STEPS * np.log(shares + np.exp(-RAREST))).clip(1).astype(np.uint8)
    first_habit = KINDS.index("habits") * BUCKETS
    common = first_habit + np.sort(np.argsort(-shares[first_habit:], kind="stable")[:COMMON_HABITS])
    return Background(rarity, common, _manner_axes(samples, common))


def _sentence_shares(samples: Sequence[Sample]) -> np.ndarray:
    """The share of sentences that hold each term, averaged over the genres."""
    sentences: Counter[str] = Counter()
    used: dict[str, list[np.ndarray]] = {}
    for sample in samples:
        sentences[sample.genre] += len(sample.traits)
        used.setdefault(sample.subject or sample.author, []).append(sample.traits.terms.indices)
    shares, authors = np.zeros((2, len(KINDS) * BUCKETS))
    for sample in samples:
        np.add.at(shares, sample.traits.terms.indices, 1 / sentences[sample.genre] / len(sentences))
    for columns in used.values():
        authors[np.concatenate(columns)] += 1
    return np.where(authors >= FEWEST_AUTHORS, shares, 0)


def _manner_axes(samples: Sequence[Sample], common: Ints) -> Floats:
    """Linear discriminants of the texts within each genre, each scaled by how much it tells."""
    long = [(sample, manners(sample.traits, common)) for sample in samples if len(sample.traits) >= 20]
    means = np.array([np.average(table, axis=0, weights=sample.traits.words) for sample, table in long])
    residues = np.vstack([table - mean for (_, table), mean in zip(long, means, strict=True)])
    within = np.cov(residues.T, aweights=np.concatenate([sample.traits.words for sample, _ in long]))
    genres = np.array([sample.genre for sample, _ in long])
    for genre in set(genres):
        means[genres == genre] -= means[genres == genre].mean(axis=0)
    ratios, axes = eigh(np.cov(means.T), within + np.diag(0.3 * within.diagonal() + 1e-9))
    scaled = axes * np.sqrt(np.abs(ratios) / (1 + 2 * np.abs(ratios)))
    return np.asarray(scaled[:, -MANNER_AXES:], np.float32)
