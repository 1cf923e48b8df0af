"""Sánchez-Vega's judge of passage pairs: overlap of character n-grams by category, and Naive Bayes."""

import json
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from detection.alignment.match import Match
from detection.alignment.papers.candidates import Candidate, as_match, best_candidates, candidate_runs
from detection.text import Excerpt, Text

WEIGHTS = Path(__file__).with_name("char_ngrams.json")
SIZES = (3, 4)
CATEGORIES: dict[str, Callable[[str], bool]] = {
    "punctuation": lambda gram: any(unicodedata.category(character)[0] == "P" for character in gram),
    "inner words": lambda gram: " " not in gram,
    "between words": lambda gram: " " in gram,
    "prefixes": lambda gram: gram[0] == " ",
    "suffixes": lambda gram: gram[-1] == " ",
    "all": lambda gram: True,
}

# The paper judges pairs that it is given. Finding them and joining them into passages is not its subject.
DISTANCE = 3  # Sentences between accepted pairs of one passage.
SHORTEST_SENTENCE = 6  # Words.
SHORTEST_PASSAGE = 25  # Words.


@dataclass(frozen=True)
class Judge:
    """Gaussian Naive Bayes. The first row of each table is for unrelated pairs, the second for plagiarism."""

    priors: list[float]
    means: list[list[float]]
    variances: list[list[float]]

    def log_odds(self, features: Sequence[float]) -> float:
        deviations = (np.array(features) - self.means) ** 2 / self.variances
        unrelated, copied = np.log(self.priors) - (deviations + np.log(self.variances)).sum(axis=1) / 2
        return float(copied - unrelated)


@cache
def shipped_judge() -> Judge:
    return Judge(**json.loads(WEIGHTS.read_bytes()))


def grams(passage: str, n: int) -> set[str]:
    """Case and punctuation stay, since the paper finds that preprocessing does harm. Line ends do not."""
    passage = " ".join(passage.split())
    return {passage[start : start + n] for start in range(len(passage) - n + 1)}


def dice(one: set[str], other: set[str]) -> float:
    return 2 * len(one & other) / max(1, len(one) + len(other))


def features(passage: str, original: str) -> list[float]:
    """The paper's six overlaps for n = 3, then for n = 4."""
    sides = [(grams(passage, n), grams(original, n)) for n in SIZES]
    return [
        dice(set(filter(belongs, one)), set(filter(belongs, other)))
        for one, other in sides
        for belongs in CATEGORIES.values()
    ]


def align(text: Text, excerpts: Sequence[Excerpt]) -> list[Match]:
    """Judges each sentence against the most similar sentence of each excerpt, and joins those accepted."""
    sentences = _sentences(text)
    vocabulary = {gram: column for column, gram in enumerate(sorted(grams(text.visible, SIZES[-1])))}
    queries = _unit_rows(sentences, vocabulary)
    matches = []
    for excerpt in excerpts:
        if not (originals := _sentences(excerpt.text)):
            continue
        nearest = best_candidates(
            queries, _unit_rows(originals, vocabulary).T.tocsr(), [len(originals)], top=1
        )
        accepted = [pair for pair in nearest if _is_plagiarism(pair, sentences, originals)]
        for run in candidate_runs(accepted, DISTANCE):
            if sum(len(sentences[pair.sentence].split()) for pair in run) >= SHORTEST_PASSAGE:
                matches.append(as_match(run, text, text.sentences, excerpt, excerpt.text.sentences))
    return matches


def _is_plagiarism(pair: Candidate, sentences: list[str], originals: list[str]) -> bool:
    sentence, original = sentences[pair.sentence], originals[pair.source_sentence]
    if len(sentence.split()) < SHORTEST_SENTENCE:
        return False
    # The judge learnt on even odds. Here the pair was picked from this many, of which one at most is true.
    return bool(
        shipped_judge().log_odds(features(sentence, original)) > np.log(len(sentences) * len(originals))
    )


def _sentences(text: Text) -> list[str]:
    return [text.visible[start:end] for start, end in text.sentences.tolist()]


def _unit_rows(sentences: list[str], vocabulary: dict[str, int]) -> csr_array:
    """The sentences' 4-grams as rows whose products are cosines."""
    rows, columns, values = [], [], []
    for row, sentence in enumerate(sentences):
        own = grams(sentence, SIZES[-1])
        known = [vocabulary[gram] for gram in own if gram in vocabulary]
        rows += [row] * len(known)
        columns += known
        values += [max(1, len(own)) ** -0.5] * len(known)
    return csr_array((values, (rows, columns)), (len(sentences), len(vocabulary)), dtype=np.float32)
