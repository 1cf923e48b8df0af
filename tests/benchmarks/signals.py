"""The papers' signals for one candidate passage, as extra features for the ablation."""

from itertools import compress

from detection.alignment.papers import char_ngrams
from detection.alignment.papers.semantic_lcs import lcs_similarity, word_similarities
from detection.alignment.passage import Passage
from detection.reading import Document
from detection.text import Text
from detection.text.tagging import penn_tags
from detection.text.vectors import word_vectors


def _sides(passage: Passage) -> tuple[Text, Text]:
    start, end, source_start, source_end = passage.offsets()
    own, theirs = passage.tiling.chain.prose.text.visible, passage.tiling.chain.source.text.visible
    return Text(Document(own[start:end])), Text(Document(theirs[source_start:source_end]))


def character_grams(passage: Passage) -> list[float]:
    return [
        char_ngrams.shipped_judge().log_odds(
            char_ngrams.features(*(side.visible for side in _sides(passage)))
        )
    ]


def tag_grams(passage: Passage) -> list[float]:
    sides = [penn_tags(side) for side in _sides(passage)]
    return [
        char_ngrams.dice(
            *({" ".join(tags[at : at + n]) for at in range(len(tags) - n + 1)} for tags in sides)
        )
        for n in (3, 4, 5)
    ]


def semantic_subsequence(passage: Passage) -> list[float]:
    own, theirs = (list(compress(side.forms, side.is_content)) for side in _sides(passage))
    return [lcs_similarity(word_similarities(own, theirs, word_vectors())) if own and theirs else 0.0]


SIGNALS = {
    "character n-grams": character_grams,
    "tag n-grams": tag_grams,
    "Word2Vec subsequence": semantic_subsequence,
}
