"""Sentence vectors from MiniLM and word vectors from spaCy's English model."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from detection.text.arrays import Floats, Ints, unit_rows
from detection.text.models import SENTENCE_MODEL, SENTENCE_NETWORK, SENTENCE_TOKENIZER, cache_folder
from detection.text.tagging import spacy_pipeline
from detection.text.text import Text

if TYPE_CHECKING:
    from gensim.models import KeyedVectors
    from onnxruntime import InferenceSession
    from tokenizers import CompiledTokenizer

DIMENSIONS = 384


def sentence_vectors(text: Text, spans: Ints | None = None) -> Floats:
    """A unit vector for each (start, end) row of `spans`, by default for each sentence. Kept in the memo."""
    spans = text.sentences if spans is None else spans
    keys = spans[:, 0] << 32 | spans[:, 1]
    known = text.remembered.get("vector keys", np.empty(0, np.int64))
    vectors = text.remembered.get("vectors", np.empty((0, DIMENSIONS), np.int8))
    if new := np.setdiff1d(keys, known).tolist():
        fresh = np.array([embedded(_plain(text, key >> 32, key & 0xFFFFFFFF)) for key in new])
        order = np.argsort(np.append(known, new))
        known, vectors = np.append(known, new)[order], np.vstack([vectors, quantised(fresh)])[order]
        text.remembered.update({"vector keys": known, "vectors": vectors})
    return unit_rows(vectors[np.searchsorted(known, keys)].astype(np.float32))


def quantised(vectors: Floats) -> np.ndarray:
    """The directions in one byte per dimension."""
    return np.asarray(np.rint(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)), np.int8)


def embedded(sentence: str) -> Floats:
    """One at a time: the network scales its integers per batch, so company would change a vector."""
    ids = np.array([word_pieces().encode(sentence).ids], np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    return unit_rows(_network().run(None, inputs)[0][0].mean(axis=0))


def _plain(text: Text, start: int, end: int) -> str:
    """The span as written, or from its normalised words where letters may be in disguise."""
    written = text.visible[start:end]
    if all(character.isascii() or character in "‘’“”–—…" for character in set(written)):
        return written
    first, last = np.searchsorted(text.words[:, 0], [start, end])
    return " ".join(text.forms[first:last])


@cache
def word_pieces() -> "CompiledTokenizer":
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(SENTENCE_MODEL.folder() / SENTENCE_TOKENIZER))
    tokenizer.padding = None
    return tokenizer.compile()


@cache
def _network() -> "InferenceSession":
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # Each core has a process of its own.
    path = str(SENTENCE_MODEL.folder() / SENTENCE_NETWORK)
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def own_vectors_file() -> Path:
    """Where an institution's own word vectors are kept, in word2vec's binary format."""
    return cache_folder() / "models" / "own-word-vectors.bin"


@cache
def word_vectors() -> "KeyedVectors":
    """The institution's own vectors, or else spaCy's, in which rare words share a near word's row."""
    if own_vectors_file().exists():
        from gensim.models import KeyedVectors

        return KeyedVectors.load_word2vec_format(own_vectors_file(), binary=True)
    return _spacy_vectors()


def _spacy_vectors() -> "KeyedVectors":
    vocabulary = spacy_pipeline().vocab
    from gensim.models import KeyedVectors

    rows = {vocabulary.strings[key]: row for key, row in vocabulary.vectors.key2row.items()}
    first_words = {row: word for word, row in reversed(rows.items())}
    keyed = KeyedVectors(vocabulary.vectors.shape[1])
    keyed.vectors = np.asarray(vocabulary.vectors.data)
    keyed.index_to_key = [first_words.get(row) for row in range(len(keyed.vectors))]
    keyed.key_to_index = rows
    return keyed
