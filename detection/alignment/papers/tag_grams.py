"""Yalçın's sentences, their tag n-grams and the BM25 index over them (sections 4.2.1 and 4.2.2)."""

import re
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from detection.text import Text
from detection.text.arrays import Ints
from detection.text.tagging import penn_tags

SHORT_SENTENCE = 12  # Words.
K1, B = 1.2, 0.75  # Lucene's BM25.

PENN_TAGS = (
    *("CC", "CD", "DT", "EX", "FW", "IN", "JJ", "JJR", "JJS", "LS", "MD", "NN", "NNS", "NNP", "NNPS", "PDT"),
    *("POS", "PRP", "PRP$", "RB", "RBR", "RBS", "RP", "SYM", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP"),
    *("VBZ", "WDT", "WP", "WP$", "WRB", "$", "#", "``", "''", "(", ")", ",", ".", ":"),
)
_SYMBOLS = {tag: symbol for symbol, tag in enumerate(PENN_TAGS)}
_PUNCTUATION = {
    ":": r"\.\.\.|--+|[;:…—]",
    ".": r"[.!?](?!\w)",
    ",": r",(?!\d)",
    "(": r"[(\[{]",
    ")": r"[)\]}]",
    "``": r"""[“‘]|(?<!\S)["']""",
    "''": r"""["”]|['’](?!\w)""",
    "$": r"[$£€]",
    "#": "#",
}
_MARKS = re.compile("|".join(f"({pattern})" for pattern in _PUNCTUATION.values()))
_MARK_SYMBOLS = [_SYMBOLS[tag] for tag in _PUNCTUATION]


def long_sentences(text: Text) -> Ints:
    """The sentences' (start, end) rows, with short ones joined until they exceed twelve words."""
    rows: list[list[int]] = []
    words = 0
    for (start, end), (first, last) in zip(
        text.sentences.tolist(), text.sentence_words.tolist(), strict=True
    ):
        if words == 0:
            rows.append([start, end])
        rows[-1][1] = end
        words = 0 if words + last - first > SHORT_SENTENCE else words + last - first
    if words and len(rows) > 1:
        end = rows.pop()[1]
        rows[-1][1] = end
    return np.array(rows, np.int64).reshape(-1, 2)


def tagged(text: Text) -> tuple[Ints, Ints, Ints]:
    """The long sentences, and for each word and punctuation mark its sentence and its tag's symbol."""
    if "tag symbols" not in text.remembered:
        marks = [
            (mark.start(), _MARK_SYMBOLS[(mark.lastindex or 0) - 1]) for mark in _MARKS.finditer(text.visible)
        ]
        symbols = [_SYMBOLS.get(tag, _SYMBOLS["SYM"]) for tag in penn_tags(text)]
        tokens = np.array(sorted([*zip(text.words[:, 0].tolist(), symbols, strict=True), *marks]), np.int64)
        offsets, in_order = tokens.reshape(-1, 2).T
        sentences = long_sentences(text)
        owners = np.maximum(sentences[:, 0].searchsorted(offsets, "right") - 1, 0)
        text.remembered.update({"long sentences": sentences, "tag owners": owners, "tag symbols": in_order})
    return text.remembered["long sentences"], text.remembered["tag owners"], text.remembered["tag symbols"]


def tag_grams(owners: Ints, symbols: Ints, n: int) -> tuple[Ints, Ints]:
    """The sentence of each n-gram that lies within one sentence, and the n-gram packed into a number."""
    count = max(0, len(symbols) - n + 1)
    grams = np.zeros(count, np.int64)
    for position in range(n):
        grams = grams * len(PENN_TAGS) + symbols[position : position + count]
    whole = owners[:count] == owners[n - 1 : n - 1 + count]
    return owners[:count][whole], grams[whole]


def gram_matrices(text: Text, sources: Sequence[Text], n: int) -> tuple[csr_array, csr_array]:
    """The text's sentences as rows of n-gram counts, and an inverted index of BM25 weights to multiply by."""
    owners, grams = tag_grams(*tagged(text)[1:], n)
    vocabulary, terms = np.unique(grams, return_inverse=True)
    queries = _counts(owners, terms, (len(tagged(text)[0]), len(vocabulary)))

    all_owners, all_grams, size = [], [], 0
    for source in sources:
        owners, grams = tag_grams(*tagged(source)[1:], n)
        all_owners.append(owners + size)
        all_grams.append(grams)
        size += len(tagged(source)[0])
    owners, grams = np.concatenate(all_owners), np.concatenate(all_grams)
    asked = np.isin(grams, vocabulary)
    postings = _counts(vocabulary.searchsorted(grams[asked]), owners[asked], (len(vocabulary), size))
    return queries, _bm25(postings, lengths=np.bincount(owners, minlength=size))


def _counts(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_array:
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)


def _bm25(postings: csr_array, lengths: Ints) -> csr_array:
    holders = np.diff(postings.indptr)
    rarity = np.log1p((len(lengths) - holders + 0.5) / (holders + 0.5))
    damping = K1 * (1 - B + B * lengths / max(lengths.mean(), 1))
    postings.data *= np.repeat(rarity, holders) / (postings.data + damping[postings.indices])
    return postings
