"""Yalçın's semantic similarity between sentences (section 4.2.4.2)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import LCSseq

from detection.text.arrays import Floats

if TYPE_CHECKING:
    from gensim.models import KeyedVectors


def word_similarities(words: Sequence[str], others: Sequence[str], vectors: "KeyedVectors") -> Floats:
    """Cosines, a row for each word. A word with no vector resembles only itself."""

    def unit_vectors(side: Sequence[str]) -> Floats:
        zero = np.zeros(vectors.vector_size, np.float32)
        return np.array([vectors.get_vector(word, norm=True) if word in vectors else zero for word in side])

    same = np.array(words)[:, None] == np.array(others)
    return np.where(same, np.float32(1), unit_vectors(words) @ unit_vectors(others).T)


def lcs_similarity(similarities: Floats) -> float:
    """Numbers each word by its nearest word in the other sentence, and compares the two numberings."""
    # A word that resembles nothing gets a number that the other side never has.
    rows = np.where(similarities.max(axis=1) > 0, similarities.argmax(axis=1), -1).tolist()
    columns = np.where(similarities.max(axis=0) > 0, similarities.argmax(axis=0), -2).tolist()
    return 2 * LCSseq.similarity(rows, columns) / (len(rows) + len(columns))
