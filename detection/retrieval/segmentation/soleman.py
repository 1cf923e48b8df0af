"""Soleman and Fujii's method: an RBF SVM over the similarity of five sentences on either side."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from detection.retrieval.segmentation.windows import bags, cosines, trigram_bags
from detection.text import Text
from detection.text.arrays import Floats
from detection.text.tagging import noun_phrases, penn_tags

WEIGHTS = Path(__file__).with_name("soleman.npz")
SENTENCES = 5
# Word unigrams, tags, noun-phrase syntax, character trigrams, words with tags, noun phrases, function words.
FEATURE_TYPES = ("WU", "PT", "NS", "CT", "WP", "NP", "FW")
FUNCTION_TAGS = ("CC", "IN", "PDT", "DT")
ROWS_AT_A_TIME = 1000


@dataclass(frozen=True)
class Svm:
    support: np.ndarray
    coefficients: np.ndarray
    scales: np.ndarray  # For each feature: the root of the kernel's gamma, over the feature's deviation.
    threshold: np.ndarray

    def margins(self, features: Floats) -> np.ndarray:
        from scipy.spatial.distance import cdist

        blocks = np.array_split(features * self.scales, len(features) // ROWS_AT_A_TIME + 1)
        sums = [np.exp(-cdist(block, self.support, "sqeuclidean")) @ self.coefficients for block in blocks]
        return np.asarray(np.concatenate(sums) - self.threshold)


def soleman_margins(text: Text) -> np.ndarray:
    return _shipped().margins(similarities(text))


def similarities(text: Text) -> Floats:
    """A row for each sentence boundary, with a cosine for each of FEATURE_TYPES."""
    starts, tags = text.words[:, 0], penn_tags(text)
    tagged = [f"{form}/{tag}" for form, tag in zip(text.forms, tags, strict=True)]
    function = np.isin(tags, FUNCTION_TAGS)
    phrases = noun_phrases(text)
    phrase_starts = np.array([phrase.start for phrase in phrases], np.int64)
    phrase_words = [text.words_in(phrase) for phrase in phrases]
    by_type = {
        "WU": bags(text, starts, text.form_ids),
        "PT": bags(text, starts, tags),
        "NS": bags(text, phrase_starts, _joined(tags, phrase_words)),
        "CT": trigram_bags(text),
        "WP": bags(text, starts, np.array(tagged, object)),
        "NP": bags(text, phrase_starts, _joined(text.forms, phrase_words)),
        "FW": bags(text, starts[function], text.form_ids[function]),
    }
    return np.hstack([cosines(by_type[name], [(SENTENCES, SENTENCES)]) for name in FEATURE_TYPES])


def _joined(words: Sequence[str], phrases: Sequence[slice]) -> np.ndarray:
    return np.array([" ".join(words[phrase]) for phrase in phrases], object)


@cache
def _shipped() -> Svm:
    with np.load(WEIGHTS) as stored:
        return Svm(**stored)
