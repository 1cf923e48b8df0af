"""A text as the aligner sees it: arrays with one entry for each token."""

from functools import cached_property

import numpy as np
import regex

from detection.text import Text
from detection.text.arrays import Floats, Ints, Mask, spread
from detection.text.words import UNSPACED_LETTER

LONGEST_UNIT = 40
NO_BREAK, SENTENCE_BREAK, LINE_BREAK = range(3)
# Frequent words are short in every language. Shares of running text, by length in letters.
FREQUENCY_BY_LENGTH = np.array([1e-2, 1e-2, 6e-3, 2e-3, 4e-4, 1.5e-4, 6e-5, 3e-5, 2e-5, 1e-5], np.float32)
FUNCTION_WORD_FREQUENCY = 3e-3
LETTERS_PER_SYLLABLE = 3
SYLLABLE_SIGN = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]")


class Prose:
    """Tokens are words, except in scripts without spaces. Units are sentences, the long ones cut up."""

    def __init__(self, text: Text) -> None:
        self.text = text
        firsts = _token_starts(text)
        lasts = np.append(firsts, len(text.words))[1:] - 1
        self.spans: Ints = np.column_stack([text.words[firsts, 0], text.words[lasts, 1]])
        self.terms = _combined(text.term_ids, firsts)
        self.forms = _combined(text.form_ids, firsts)
        self.is_content: Mask = text.is_content[firsts]
        self.frequencies: Floats = text.frequencies[firsts]
        if text.language == "other":
            self.frequencies = _guessed_frequencies(text, firsts)
            self.is_content = self.frequencies < FUNCTION_WORD_FREQUENCY
        self.sentence_cuts: Ints = np.append(np.searchsorted(firsts, text.sentence_words[:, 0]), len(firsts))
        self.unit_cuts = _units(self.sentence_cuts)

    def __len__(self) -> int:
        return len(self.terms)

    @cached_property
    def breaks(self) -> Ints:
        """What separates each token from the one before. One more entry stands for the end."""
        visible, sentences = self.text.visible, self.text.sentences
        between = zip(sentences[:-1, 1].tolist(), sentences[1:, 0].tolist(), strict=True)
        breaks = np.full(len(self) + 1, NO_BREAK)
        inner = [LINE_BREAK if "\n" in visible[start:end] else SENTENCE_BREAK for start, end in between]
        breaks[self.sentence_cuts] = [LINE_BREAK, *inner, LINE_BREAK]
        return breaks

    def offsets(self, first: int, last: int) -> tuple[int, int]:
        """Where the tokens from `first` up to `last` are. A whole sentence keeps its punctuation."""
        start, end = self.spans[first, 0], self.spans[last - 1, 1]
        opening, closing = np.searchsorted(self.sentence_cuts, [first, last])
        if self.sentence_cuts[opening] == first:
            start = self.text.sentences[opening, 0]
        if self.sentence_cuts[closing] == last:
            end = self.text.sentences[closing - 1, 1]
        return int(start), int(end)


def _token_starts(text: Text) -> Ints:
    """Characters without spaces are grouped into tokens about as long as words.

    A character's own hash says whether it opens a token, so two copies are grouped alike wherever they
    stand, and an edit disturbs only the tokens that it touches.
    """
    opens = np.ones(len(text.words), np.bool_)
    joins = np.flatnonzero(text.words[1:, 0] == text.words[:-1, 1]) + 1
    for word in joins.tolist():
        before, form = text.forms[word - 1 : word + 1]
        if UNSPACED_LETTER.match(before) and UNSPACED_LETTER.match(form):
            opens[word] = text.form_ids[word] % (2 if SYLLABLE_SIGN.match(form) else 4) == 0
    opens[text.sentence_words[:, 0]] = True
    return np.flatnonzero(opens)


def _guessed_frequencies(text: Text, firsts: Ints) -> Floats:
    """For a language without a table of frequencies."""
    letters = [LETTERS_PER_SYLLABLE if SYLLABLE_SIGN.match(form) else len(form) for form in text.forms]
    lengths = np.add.reduceat(letters, firsts)
    return FREQUENCY_BY_LENGTH[np.minimum(lengths, len(FREQUENCY_BY_LENGTH) - 1)]


def _combined(ids: Ints, firsts: Ints) -> Ints:
    if len(ids) == len(firsts):
        return ids
    words, tokens = spread(firsts, np.append(firsts[1:], len(ids)))
    return np.add.reduceat(ids * (2 * (words - firsts[tokens]) + 1), firsts)


def _units(sentence_cuts: Ints) -> Ints:
    lengths = np.diff(sentence_cuts)
    counts = -(-lengths // LONGEST_UNIT)
    pieces, sentences = spread(np.zeros_like(counts), counts)
    starts = sentence_cuts[sentences] + pieces * lengths[sentences] // counts[sentences]
    return np.append(starts, sentence_cuts[-1])
