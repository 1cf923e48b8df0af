"""How a source is cut into the passages that the index stores, and what each is found by."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from itertools import compress, pairwise

import numpy as np
import tantivy
from numpy.lib.stride_tricks import sliding_window_view

from detection.reading import Document
from detection.text import Text
from detection.text.arrays import Ints, gram_ids

PASSAGE_WORDS = 100
PIECE_CHARACTERS = 500_000  # A long source is prepared piece by piece, so that memory stays flat.
NUMBER_BITS = 22
# Winnowing: of every six five-word runs the lowest hash is kept, so ten copied words always share one.
FINGERPRINT_WORDS = 5
FINGERPRINT_WINDOW = 6
_HASH = re.compile("[0-9a-f]{32,}")


@dataclass(frozen=True)
class Entry:
    key: str
    document: Document
    labels: tuple[str, ...] = ()


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    for name in ("key", "labels"):
        builder.add_text_field(name, stored=True, tokenizer_name="raw", index_option="basic")
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    builder.add_text_field("fingerprints", tokenizer_name="whitespace", index_option="freq")
    builder.add_integer_field("place", stored=True, indexed=True, fast=True)
    builder.add_integer_field("offset", stored=True)
    builder.add_bytes_field("text", stored=True)
    return builder.build()


SCHEMA = _schema()


def first_place(key: str) -> int:
    """A source's passages have consecutive places, so a hit's neighbours are known without a look-up.

    Ties go by place. A key that is a hash already keeps its order, so that its owner decides them.
    """
    spread = key if _HASH.fullmatch(key) else blake2b(key.encode(), digest_size=5).hexdigest()
    return int(spread[:10], 16) << NUMBER_BITS


def passages(entry: Entry) -> Iterator[tantivy.Document]:
    """Every visible character is in exactly one passage. An empty source has one empty passage."""
    place = first_place(entry.key)
    for offset, piece in _pieces(entry.document.visible_text()):
        text = Text(Document(piece))
        cuts = even_cuts(text, PASSAGE_WORDS)
        edges = [0, *text.words[cuts[1:-1], 0].tolist(), len(piece)]
        for (start, end), (terms, prints) in zip(pairwise(edges), search_keys(text, cuts), strict=True):
            passage = tantivy.Document(
                key=entry.key,
                labels=[entry.key, *entry.labels],
                terms=" ".join(terms),
                fingerprints=" ".join(prints),
            )
            passage.add_integer("place", place)
            passage.add_integer("offset", offset + start)
            passage.add_bytes("text", piece[start:end].encode(errors="replace"))
            yield passage
            place += 1


def even_cuts(text: Text, size: int) -> Ints:
    """Word numbers about `size` apart, from 0 to the last, moved to a sentence's start if one is near."""
    count = len(text.words)
    even = np.linspace(0, count, max(1, round(count / size)) + 1).astype(np.int64)
    openings = np.append(text.sentence_words[:, 0], count)
    nearest = openings[np.searchsorted((openings[:-1] + openings[1:]) / 2, even)]
    return np.where(np.abs(nearest - even) < 0.4 * size, nearest, even)


def search_keys(text: Text, cuts: Ints) -> Iterator[tuple[list[str], list[str]]]:
    """The content terms and the fingerprints between each two cuts."""
    grams = gram_ids(text.term_ids, FINGERPRINT_WORDS)
    kept = _winnowed(grams)
    prints = [f"{gram:x}" for gram in (grams[kept] >> 16 & 0xFF_FFFF_FFFF).tolist()]
    terms, is_content = text.terms, text.is_content.tolist()
    print_cuts = np.searchsorted(kept, cuts).tolist()
    for (start, end), (first, last) in zip(pairwise(cuts.tolist()), pairwise(print_cuts), strict=True):
        yield list(compress(terms[start:end], is_content[start:end])), prints[first:last]


def _winnowed(grams: Ints) -> Ints:
    if not len(grams):
        return grams
    lowest = sliding_window_view(grams, min(FINGERPRINT_WINDOW, len(grams))).argmin(axis=1)
    positions = lowest + np.arange(len(lowest))
    return np.asarray(positions[np.diff(positions, prepend=-1) > 0])


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    while len(text) - start > PIECE_CHARACTERS:
        limit = start + PIECE_CHARACTERS
        end = text.rfind(" ", limit - 1000, limit) + 1 or limit
        yield start, text[start:end]
        start = end
    yield start, text[start:]
