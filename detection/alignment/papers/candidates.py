"""What both papers share: candidate pairs of sentences, their runs, and the match that a run makes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import LCSseq
from scipy.sparse import csr_array

from detection.alignment.match import Kind, Match, WordPair
from detection.text import Excerpt, Text
from detection.text.arrays import Ints

BLOCK_CELLS = 4_000_000  # Scores held in memory at once.


class Candidate(NamedTuple):
    """Sorts as Yalçın's candidate list does."""

    source: int
    source_sentence: int
    sentence: int


def best_candidates(
    queries: csr_array, postings: csr_array, sizes: Sequence[int], top: int, per_source: bool = False
) -> list[Candidate]:
    """For each row of `queries`, the `top` columns of `postings` with the highest product, sorted.

    The columns are the sentences of all sources in a row, and `sizes` says how many each source has. With
    `per_source`, a row gets one column of a source at most.
    """
    firsts = np.cumsum([0, *sizes])
    owners = np.repeat(np.arange(len(sizes)), sizes)
    candidates: list[Candidate] = []
    step = BLOCK_CELLS // postings.shape[1] + 1
    for first_row in range(0, queries.shape[0], step):
        scores = (queries[first_row : first_row + step] @ postings).toarray()
        for _ in range(top):
            rows = np.flatnonzero(scores.max(axis=1) > 0)
            columns = scores.argmax(axis=1)[rows]
            sources = owners[columns]
            scores[rows, columns] = 0
            if per_source:
                scores[rows] *= owners != sources[:, None]
            found = np.column_stack([sources, columns - firsts[sources], rows + first_row])
            candidates += map(Candidate._make, found.tolist())
    return sorted(candidates)


def candidate_runs(candidates: Sequence[Candidate], distance: int) -> Iterator[list[Candidate]]:
    """Cuts a sorted list wherever two neighbours are further apart than `distance` in either text."""
    run: list[Candidate] = []
    for candidate in candidates:
        if run and not _near(run[-1], candidate, distance):
            yield run
            run = []
        run.append(candidate)
    if run:
        yield run


def _near(one: Candidate, other: Candidate, distance: int) -> bool:
    gaps = abs(one.source_sentence - other.source_sentence), abs(one.sentence - other.sentence)
    return one.source == other.source and max(gaps) <= distance


def as_match(run: list[Candidate], text: Text, units: Ints, excerpt: Excerpt, source_units: Ints) -> Match:
    """The passages from the run's first sentence to its last. Units are (start, end) rows of offsets."""
    _, source_sentences, sentences = zip(*run, strict=True)
    here = int(units[min(sentences), 0]), int(units[max(sentences), 1])
    there = int(source_units[min(source_sentences), 0]), int(source_units[max(source_sentences), 1])
    rows, source_rows = (
        slice(*side.words[:, 0].searchsorted(span)) for side, span in ((text, here), (excerpt.text, there))
    )
    edits = LCSseq.opcodes(text.forms[rows], excerpt.text.forms[source_rows])
    shared = [(block.a, block.b, block.size) for block in edits.as_matching_blocks() if block.size]
    words, source_words = (
        text.words[rows].tolist(),
        (excerpt.text.words[source_rows] + excerpt.offset).tolist(),
    )
    pairs = tuple(
        WordPair(
            words[a][0], words[a + size - 1][1], source_words[b][0], source_words[b + size - 1][1], False
        )
        for a, b, size in shared
    )
    share = 2 * sum(size for *_, size in shared) / (len(words) + len(source_words))
    source_start, source_end = (excerpt.offset + offset for offset in there)
    # The papers say yes or no, so the share of words in common stands in for a confidence.
    return Match(*here, excerpt.source, source_start, source_end, _kind(share), share, pairs)


def _kind(share: float) -> Kind:
    return "verbatim" if share >= 0.95 else "lightly edited" if share >= 0.65 else "paraphrase"
