"""Yalçın's detector: runs of sentences with the same parts of speech, then single sentences by meaning."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from detection.alignment.match import Match
from detection.alignment.papers.candidates import as_match, best_candidates, candidate_runs
from detection.alignment.papers.semantic_lcs import lcs_similarity, word_similarities
from detection.alignment.papers.tag_grams import gram_matrices, tagged
from detection.spans import Span
from detection.text import Excerpt, Skipped, Text
from detection.text.models import SPACY_MODEL
from detection.text.vectors import word_vectors


@dataclass(frozen=True)
class Settings:
    """The defaults are the best of the thesis's section 6.2."""

    n: int = 3
    candidates: int = 1  # The thesis's c.
    distance: int = 10  # Its d, in sentences.
    similarity: float | None = None  # Its sim. None leaves the semantic step out.


TAGS_ALONE = Settings()
WITH_SSBS = Settings(similarity=0.9)


def skipped_for(text: Text) -> list[Skipped]:
    if text.language != "en":
        return [Skipped("matches", "The part-of-speech method works on English only.")]
    return SPACY_MODEL.missing()


def prepare(source: Text) -> bool:
    """Tags the source, if it can be tagged."""
    usable = "tag symbols" in source.remembered or not skipped_for(source)
    return usable and len(tagged(source)[0]) > 0


def align(text: Text, excerpts: Sequence[Excerpt], settings: Settings = TAGS_ALONE) -> list[Match]:
    if not prepare(text) or not (excerpts := [excerpt for excerpt in excerpts if prepare(excerpt.text)]):
        return []
    sources = [excerpt.text for excerpt in excerpts]
    sentences, *source_sentences = (tagged(side)[0] for side in (text, *sources))
    sizes = [len(rows) for rows in source_sentences]
    candidates = best_candidates(*gram_matrices(text, sources, settings.n), sizes, settings.candidates)

    matches = []
    for run in candidate_runs(candidates, settings.distance):
        source, source_sentence, sentence = run[0]
        if len(run) == 1:
            pair = Span(*sentences[sentence]), Span(*source_sentences[source][source_sentence])
            if settings.similarity is None or _similarity(text, sources[source], *pair) < settings.similarity:
                continue
        matches.append(as_match(run, text, sentences, excerpts[source], source_sentences[source]))
    return matches


def _similarity(text: Text, source: Text, sentence: Span, source_sentence: Span) -> float:
    words, others = _content_words(text, sentence), _content_words(source, source_sentence)
    return lcs_similarity(word_similarities(words, others, word_vectors())) if words and others else 0.0


def _content_words(text: Text, span: Span) -> list[str]:
    rows = text.words_in(span)
    return list(compress(text.forms[rows], text.is_content[rows]))
