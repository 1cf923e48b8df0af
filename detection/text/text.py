"""A document with everything that the analyses derive from it, each worked out on first use."""

import io
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from typing import Literal

import numpy as np

from detection.reading.document import Document
from detection.spans import Span
from detection.text import lexicon
from detection.text.arrays import Floats, Ints, Mask
from detection.text.known_words import facts_of
from detection.text.normalising import Word, analysed
from detection.text.sentences import find_sentences
from detection.text.words import find_words

Language = Literal["en", "ar", "other"]

MEMO_VERSION = 1  # Raise it when words, tags or vectors change, so that stored memos are ignored.
LANGUAGE_SAMPLE = 2000
ENGLISH_SHARE = 0.65


class Text:
    def __init__(self, document: Document, memo: bytes = b"") -> None:
        self.document = document
        self._memo = memo

    @cached_property
    def visible(self) -> str:
        """The document's text with its hidden parts blanked, so that offsets stay the same."""
        return self.document.visible_text()

    @cached_property
    def words(self) -> Ints:
        """One row for each visible word: its start and end."""
        return find_words(self.visible)

    @cached_property
    def sentences(self) -> Ints:
        """One row for each sentence: its start and end, punctuation included. Each word is in one."""
        edges = (edge for block in self.document.blocks for edge in (block.start, block.end))
        return find_sentences(self.visible, self.words, edges)

    @cached_property
    def sentence_words(self) -> Ints:
        """One row for each sentence: the half-open range of its rows in `words`."""
        return np.searchsorted(self.words[:, 0], self.sentences)

    def words_in(self, span: Span) -> slice:
        """The rows of `words` that start in the span."""
        return slice(*np.searchsorted(self.words[:, 0], [span.start, span.end]).tolist())

    @cached_property
    def _analysed(self) -> list[Word]:
        visible = self.visible
        return [analysed(visible[start:end]) for start, end in zip(*self.words.T.tolist(), strict=True)]

    @cached_property
    def forms(self) -> list[str]:
        return [word.form for word in self._analysed]

    @cached_property
    def stems(self) -> list[str]:
        return [word.stem for word in self._analysed]

    @cached_property
    def _facts(self) -> np.ndarray:
        return facts_of(self.visible, self.words)

    @cached_property
    def form_ids(self) -> Ints:
        """A hash of each form, the same in every process."""
        return self._facts["form_id"].copy()

    @cached_property
    def stem_ids(self) -> Ints:
        return self._facts["stem_id"].copy()

    @cached_property
    def term_ids(self) -> Ints:
        """Of the stems, with typos and deliberate misspellings mended first."""
        return self._facts["term_id"].copy()

    @cached_property
    def frequencies(self) -> Floats:
        """Each word's share of running text in general. Languages without a table have only rare words."""
        return lexicon.frequencies(self.term_ids)

    @cached_property
    def is_content(self) -> Mask:
        """False for the function words of English and Arabic."""
        return self._facts["is_content"].copy()

    @cached_property
    def language(self) -> Language:
        sample = self._facts[:: len(self.words) // LANGUAGE_SAMPLE + 1]
        lettered = ~sample["is_number"]
        count, arabic, telling, known = map(
            np.count_nonzero,
            (lettered, *(sample[fact] & lettered for fact in ("is_arabic", "is_telling", "is_english"))),
        )
        if arabic > count / 2:
            return "ar"
        return "en" if known >= max(ENGLISH_SHARE * telling, count / 3) else "other"

    @cached_property
    def remembered(self) -> dict[str, np.ndarray]:
        """Dear results by name. A memo of another text or version is ignored."""
        digest = self._digest()
        if not self._memo.startswith(digest):
            return {}
        with np.load(io.BytesIO(self._memo[len(digest) :])) as stored:
            return dict(stored)

    def memo(self) -> bytes:
        """The dear results so far, to hand to a later `Text` of the same document."""
        if not self.remembered:
            return b""
        file = io.BytesIO()
        np.savez(file, allow_pickle=False, **self.remembered)
        return self._digest() + file.getvalue()

    def _digest(self) -> bytes:
        return blake2b(f"{MEMO_VERSION} {self.visible}".encode(errors="replace"), digest_size=16).digest()


@dataclass(frozen=True)
class Excerpt:
    """A source, or a part of one that starts at `offset`."""

    source: str
    offset: int
    text: Text
