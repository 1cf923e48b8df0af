"""What each sentence is made of. White space and quotation marks leave no trace: they are typography."""

import re
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from detection.intrinsic.ngrams import characters, ngram_hashes
from detection.intrinsic.prose import Prose, paragraphs
from detection.text.arrays import Ints, Mask

KINDS = ("stems", "names", "word pairs", "letter runs", "habits", "habit pairs")
BUCKETS = 1 << 18  # Terms are hashed, and each kind has this many columns.
LETTER_RUN = 4
MARK = re.compile(r"(?P<dash>[—–]+|--+| - )|(?P<ellipsis>…|\.\.\.)|[,;:()\[!?&%/،؛؟-]|(?<=\w)['’](?=\w)")


@dataclass(frozen=True)
class Traits:
    """One row for each sentence."""

    words: Ints
    letters: Ints
    terms: sparse.csr_array  # How often each term occurs.
    opens_paragraph: Mask

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, rows: slice | Ints) -> "Traits":
        return Traits(self.words[rows], self.letters[rows], self.terms[rows], self.opens_paragraph[rows])


def traits_of(prose: Prose) -> Traits:
    count = len(prose.sentences)
    forms = [prose.text.forms[word] for word in prose.words.tolist()]
    owners = prose.sentence_at(prose.text.words[prose.words, 0])
    lengths = np.array([len(form) for form in forms], np.int64)
    terms, rows = zip(*_terms(prose, forms, lengths, owners), strict=True)
    columns = np.concatenate([kind * BUCKETS + hashes % BUCKETS for kind, hashes in enumerate(terms)])
    entries = np.ones(len(columns), np.float32), (np.concatenate(rows), columns)
    return Traits(
        np.bincount(owners, minlength=count),
        np.bincount(owners, lengths, count).astype(np.int64),
        sparse.csr_array(entries, shape=(count, len(KINDS) * BUCKETS)),
        _paragraph_openings(prose),
    )


def _paragraph_openings(prose: Prose) -> Mask:
    starts = [paragraph.start for paragraph in paragraphs(prose.text.visible)]
    return np.diff(np.searchsorted(starts, prose.sentences[:, 0], "right"), prepend=0) > 0


def _terms(prose: Prose, forms: list[str], lengths: Ints, owners: Ints) -> list[tuple[Ints, Ints]]:
    """For each kind: the hash of every occurrence, and the sentence that it is in."""
    text, words = prose.text, prose.words
    stems, content = text.stem_ids[words], text.is_content[words]
    opening = np.diff(owners, prepend=-1) > 0
    named = np.strings.isupper(characters(text.visible)[text.words[words, 0]]) & content & ~opening
    letters = characters(" ".join([*forms, ""])).view(np.uint32).astype(np.int64)
    # A content word leaves only its ending, which tells its part of speech but not the subject.
    endings = ngram_hashes(np.append(0, letters), 2)[np.cumsum(lengths + 1) - 2]
    habits = _habits(prose, np.where(content, endings, text.form_ids[words]))
    return [
        (stems[content], owners[content]),
        (stems[named], owners[named]),
        _runs(stems, owners, 2),
        _runs(letters, np.repeat(owners, lengths + 1), LETTER_RUN),
        habits,
        _runs(*habits, 2),
    ]


def _habits(prose: Prose, word_habits: Ints) -> tuple[Ints, Ints]:
    """The sentences' skeletons: an opening, then function words, endings and punctuation, in order."""
    marks = list(MARK.finditer(prose.string))
    mark_offsets = prose.offsets[[(mark.start() + mark.end()) // 2 for mark in marks]]
    codes = np.array([ord((mark.lastgroup or mark[0].replace("’", "'"))[0]) for mark in marks], np.int64)
    openings = prose.sentences[:, 0]
    offsets = np.concatenate([openings, prose.text.words[prose.words, 0], mark_offsets])
    order = np.argsort(offsets, kind="stable")
    habits = np.concatenate([np.zeros_like(openings), word_habits, codes])
    return habits[order], prose.sentence_at(offsets[order])


def _runs(symbols: Ints, owners: Ints, n: int) -> tuple[Ints, Ints]:
    hashes = ngram_hashes(symbols, n)
    within = owners[: len(hashes)] == owners[n - 1 :]
    return hashes[within], owners[: len(hashes)][within]
