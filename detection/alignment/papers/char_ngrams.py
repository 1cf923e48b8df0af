"""Sánchez-Vega's judge of passage pairs: overlap of character n-grams by category, and Naive Bayes."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import regex
from scipy.sparse import csr_array

from detection.alignment.match import Match
from detection.alignment.papers.candidates import Candidate, as_match, best_candidates, candidate_runs
from detection.text import Excerpt, Text
from detection.text.arrays import Ints, code_points, gram_ids

WEIGHTS = Path(__file__).with_name("char_ngrams.json")
SIZES = (3, 4)
HASHES = 1 << 40  # Few enough for a sentence's number to share an integer with one.
CATEGORIES: dict[str, Callable[[str], object]] = {
    "punctuation": regex.compile(r"\p{P}").search,
    "inner words": lambda gram: " " not in gram,
    "between words": lambda gram: " " in gram,
    "prefixes": lambda gram: gram[0] == " ",
    "suffixes": lambda gram: gram[-1] == " ",
    "all": lambda gram: True,
}

# The paper judges pairs that it is given. Finding them and joining them into passages is not its subject.
EXCERPTS_JUDGED = 3  # For each sentence. Judging them all would take the square of a thesis's length.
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
    """Judges each sentence against the most similar sentence of a few excerpts, and joins those accepted."""
    sentences, originals = _sentences(text), [_sentences(excerpt.text) for excerpt in excerpts]
    if not (sentences and any(originals)):
        return []
    own, theirs = _gram_rows(sentences), _gram_rows([each for listed in originals for each in listed])
    vocabulary = np.unique(own[1])
    queries, postings = _unit_rows(*own, vocabulary), _unit_rows(*theirs, vocabulary).T.tocsr()
    nearest = best_candidates(queries, postings, list(map(len, originals)), EXCERPTS_JUDGED, per_source=True)
    accepted = [pair for pair in nearest if _is_plagiarism(pair, sentences, originals[pair.source])]
    matches = []
    for run in candidate_runs(accepted, DISTANCE):
        if sum(len(sentences[pair.sentence].split()) for pair in run) >= SHORTEST_PASSAGE:
            excerpt = excerpts[run[0].source]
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


def _gram_rows(sentences: list[str]) -> tuple[Ints, Ints, int]:
    """The sentence and the hash of each 4-gram, once for each sentence, and the number of sentences."""
    plain, size = [" ".join(sentence.split()) for sentence in sentences], SIZES[-1]
    rows = np.repeat(np.arange(len(plain)), [len(sentence) for sentence in plain])
    hashes = gram_ids(code_points("".join(plain)).astype(np.int64), size) >> 16 & HASHES - 1
    within = rows[: len(hashes)] == rows[size - 1 :]
    both = np.sort((rows[: len(hashes)] * HASHES + hashes)[within])
    return *np.divmod(both[np.diff(both, prepend=-1) > 0], HASHES), len(plain)


def _unit_rows(rows: Ints, hashes: Ints, count: int, vocabulary: Ints) -> csr_array:
    """Rows whose products are cosines."""
    values, known = np.bincount(rows)[rows] ** -0.5, np.isin(hashes, vocabulary)
    cells = rows[known], vocabulary.searchsorted(hashes[known])
    return csr_array((values[known], cells), (count, len(vocabulary)), dtype=np.float32)
