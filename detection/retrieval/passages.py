"""How a source is cut into the passages that the index stores, and what each is found by."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from detection.reading import Document
from detection.retrieval.postings import Keys, Postings, fingerprint_keys, packed, rows_of, term_keys
from detection.retrieval.shards import Shard, ids_of, text_ends
from detection.text import Text
from detection.text.arrays import Ints, gram_ids

PASSAGE_WORDS = 100
PIECE_CHARACTERS = 500_000  # A long source is prepared piece by piece, so that memory stays flat.
NUMBER_BITS = 22
# Winnowing: of every six five-word runs the lowest hash is kept, so ten copied words always share one.
FINGERPRINT_WORDS = 5
FINGERPRINT_WINDOW = 6
BM25_K1, BM25_B = 1.2, 0.75
IMPACT_STEPS = 100  # To a factor of one. The greatest, K1 + 1, must fit in a posting.
_HASH = re.compile("[0-9a-f]{32,}")


@dataclass(frozen=True)
class Entry:
    key: str
    document: Document
    labels: tuple[str, ...] = ()


def first_place(key: str) -> int:
    """A source's passages have consecutive places, so a hit's neighbours are known without a look-up.

    Ties go by place. A key that is a hash already keeps its order, so that its owner decides them.
    """
    spread = key if _HASH.fullmatch(key) else blake2b(key.encode(), digest_size=5).hexdigest()
    return int(spread[:10], 16) << NUMBER_BITS


def prepared(entry: Entry) -> Iterator[Shard]:
    """One for each piece. Every visible character is in exactly one passage, and an empty source has one."""
    place, labels = first_place(entry.key), ids_of(entry.labels)
    for offset, piece in _pieces(entry.document.visible_text()):
        text = Text(Document(piece))
        cuts = even_cuts(text, PASSAGE_WORDS)
        edges = [0, *text.words[cuts[1:-1], 0].tolist(), len(piece)]
        texts = [piece[start:end].encode(errors="replace") for start, end in pairwise(edges)]
        yield Shard(
            _postings(*search_keys(text, cuts), len(texts)),
            places=place + np.arange(len(texts)),
            offsets=offset + np.array(edges[:-1]),
            owners=np.zeros(len(texts), np.int64),
            text_ends=text_ends(texts),
            label_ids=labels,
            label_owners=np.zeros_like(labels),
            source_ids=ids_of([entry.key]),
            sources=np.array([entry.key]),
            text=np.frombuffer(b"".join(texts), np.uint8),
        )
        place += len(texts)


def even_cuts(text: Text, size: int) -> Ints:
    """Word numbers about `size` apart, from 0 to the last, moved to a sentence's start if one is near."""
    count = len(text.words)
    even = np.linspace(0, count, max(1, round(count / size)) + 1).astype(np.int64)
    openings = np.append(text.sentence_words[:, 0], count)
    nearest = openings[np.searchsorted((openings[:-1] + openings[1:]) / 2, even)]
    return np.where(np.abs(nearest - even) < 0.4 * size, nearest, even)


def search_keys(text: Text, cuts: Ints) -> tuple[Keys, Ints]:
    """The content terms and the fingerprints, and for each the number of the cut that it follows."""
    grams = gram_ids(text.term_ids, FINGERPRINT_WORDS)
    content, kept = np.flatnonzero(text.is_content), _winnowed(grams)
    keys = np.concatenate([term_keys(text.term_ids[content]), fingerprint_keys(grams[kept])])
    stretches = np.repeat(np.arange(len(cuts) - 1), np.diff(cuts))
    return keys, np.concatenate([stretches[content], stretches[kept]])


def _postings(keys: Keys, rows: Ints, count: int) -> Postings:
    """An impact is BM25's factor for a key's uses in a passage. It depends on no other source."""
    triples, uses = np.unique(packed(keys, rows, 0), return_counts=True)
    lengths = np.bincount(rows, minlength=count)
    norms = BM25_K1 * (1 - BM25_B + BM25_B * lengths / max(1, lengths.mean()))
    impacts = uses * (BM25_K1 + 1) / (uses + norms[rows_of(triples)])
    return Postings.of(triples | np.rint(IMPACT_STEPS * impacts).astype(np.int64))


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
