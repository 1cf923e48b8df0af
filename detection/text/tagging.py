"""Penn Treebank tags and noun phrases, from spaCy's English model."""

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from detection.spans import Span
from detection.text.models import SPACY_MODEL
from detection.text.text import Text

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

PIECE_WORDS = 1000  # spaCy's memory grows with the length of what it is handed.
SPACES = str.maketrans("\n\r\t\f", "    ")


@cache
def spacy_pipeline() -> "Language":
    folder = SPACY_MODEL.folder()
    import spacy

    return spacy.load(folder, exclude=["ner", "lemmatizer", "senter"])


def penn_tags(text: Text) -> list[str]:
    """The tag of each of the text's words. A contraction gets the tag of its first part."""
    if "tags" not in text.remembered:
        starts, tags = [0], ["XX"]
        for offset, doc in _parsed(text, Span(0, len(text.visible)), ["parser", "attribute_ruler"]):
            starts += [offset + token.idx for token in doc]
            tags += [token.tag_ for token in doc]
        tokens = np.searchsorted(starts, text.words[:, 0], "right") - 1
        text.remembered["tags"] = np.array(tags, np.bytes_)[tokens]
    return list(text.remembered["tags"].astype(str).tolist())


def noun_phrases(text: Text, span: Span | None = None) -> list[Span]:
    """The base noun phrases of the text, or of one span of it. Parsing costs twice as much as tagging."""
    return [
        Span(offset + phrase.start_char, offset + phrase.end_char)
        for offset, doc in _parsed(text, span or Span(0, len(text.visible)), [])
        for phrase in doc.noun_chunks
    ]


def _parsed(text: Text, span: Span, disable: list[str]) -> Iterator[tuple[int, "Doc"]]:
    rows = text.words_in(span)
    cuts = np.arange(rows.start + PIECE_WORDS, rows.stop, PIECE_WORDS)
    if len(cuts):
        openings = text.sentence_words[np.searchsorted(text.sentence_words[:, 1], cuts, "right"), 0]
        cuts = np.where(cuts - openings < PIECE_WORDS // 2, openings, cuts)
    starts = [span.start, *text.words[cuts, 0].tolist()]
    pipeline = spacy_pipeline()
    for start, end in zip(starts, [*starts[1:], span.end], strict=True):
        piece = text.visible[start:end][: pipeline.max_length]
        yield start, pipeline(piece.translate(SPACES), disable=disable)
