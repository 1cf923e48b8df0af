"""Makes documents with foreign passages, sentence by sentence, so that a splice leaves no mark."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from detection.attribution.credit import marked_as_borrowed
from detection.intrinsic.analysis import FEWEST_SENTENCES, FEWEST_WORDS
from detection.intrinsic.prose import Prose
from detection.intrinsic.traits import BUCKETS, Traits, traits_of
from detection.reading.document import Document
from detection.spans import Span
from detection.text import Text
from detection.text.arrays import Ints, runs
from detection.training.style.writings import Writing

NEIGHBOURS = 10
CLEAN_SHARE = 0.45
OTHER_GENRE_SHARE = 0.2
LONGEST_HOST = 330  # Sentences.


@dataclass(frozen=True)
class Genre:
    documents: int
    passage_words: int  # The median.
    whole_paragraphs: float  # The share of documents whose passages are pasted between paragraphs.


GENRES = {
    "papers": Genre(800, 190, 0.2),
    "books": Genre(900, 280, 0.2),
    "essays": Genre(900, 120, 0.6),
    "web": Genre(800, 80, 0.8),
    "arabic": Genre(600, 150, 0.3),
}


@dataclass(frozen=True)
class Sample:
    genre: str
    author: str
    subject: str
    sentences: list[str]
    traits: Traits


@dataclass(frozen=True)
class Spliced:
    sentences: list[str]
    traits: Traits
    passages: Ints  # One row for each: its first sentence, and the one after its last.

    def written(self) -> tuple[str, list[Span]]:
        """The document as text, and its foreign passages."""
        breaks = np.where(self.traits.opens_paragraph, "\n\n", " ").tolist()
        pieces = ["".join(piece) for piece in zip(["", *breaks[1:]], self.sentences, strict=True)]
        edges = np.cumsum([0, *map(len, pieces)])
        return "".join(pieces), [Span(*passage) for passage in edges[self.passages].tolist()]


def prose_of(string: str) -> Prose:
    text = Text(Document(string))
    return Prose(text, marked_as_borrowed(text))


def sentences_of(prose: Prose) -> list[str]:
    return [" ".join(prose.text.visible[start:end].split()) for start, end in prose.sentences.tolist()]


def samples_of(writings: Sequence[Writing]) -> Iterator[Sample]:
    for writing in writings:
        prose = prose_of(writing.text)
        if len(prose.sentences):
            yield Sample(
                writing.genre, writing.author, writing.subject, sentences_of(prose), traits_of(prose)
            )


def spliced(samples: Sequence[Sample], random: np.random.Generator) -> list[Spliced]:
    splicer = _Splicer(samples, random)
    return [document for genre in sorted({s.genre for s in samples}) for document in splicer.documents(genre)]


class _Splicer:
    """Keeps all sentences in one table, so that a document is a list of its rows."""

    def __init__(self, samples: Sequence[Sample], random: np.random.Generator) -> None:
        self._samples, self._random = samples, random
        self._sentences = [sentence for sample in samples for sentence in sample.sentences]
        self._traits = _stacked([sample.traits for sample in samples])
        self._rows = np.split(np.arange(len(self._traits)), np.cumsum([len(s.traits) for s in samples[:-1]]))
        stems = [sparse.csr_array(np.ones((1, len(s.traits)))) @ s.traits.terms[:, :BUCKETS] for s in samples]
        weighted = TfidfTransformer(sublinear_tf=True).fit_transform(sparse.vstack(stems))
        self._likeness = (weighted @ weighted.T).toarray()

    def documents(self, name: str) -> Iterator[Spliced]:
        genre = GENRES[name]
        members = [number for number, sample in enumerate(self._samples) if sample.genre == name]
        hosts = [number for number in members if self._long_enough(self._rows[number])]
        for host in np.resize(self._random.permutation(hosts), genre.documents).tolist():
            aligned = self._random.random() < genre.whole_paragraphs
            own = self._excerpt(self._rows[host])
            passages = [] if self._random.random() < CLEAN_SHARE else self._borrowed(host, own, aligned)
            yield self._inserted(own, passages, aligned)

    def _words(self, rows: Ints) -> int:
        return int(self._traits.words[rows].sum())

    def _long_enough(self, rows: Ints) -> bool:
        return self._words(rows) >= FEWEST_WORDS and len(rows) >= FEWEST_SENTENCES

    def _excerpt(self, rows: Ints) -> Ints:
        part = self._stretch(rows, self._words(rows) * self._random.uniform(0.3, 1), aligned=False)
        chosen = part if self._random.random() < 0.5 and self._long_enough(part) else rows
        return chosen[:LONGEST_HOST]

    def _gaps(self, rows: Ints, aligned: bool) -> Ints:
        allowed = np.append(self._traits.opens_paragraph[rows], True) | (not aligned)
        allowed[0] = True
        return np.flatnonzero(allowed)

    def _stretch(self, rows: Ints, words: float, aligned: bool) -> Ints:
        """About that many words in a row, from anywhere."""
        gaps = self._gaps(rows, aligned)
        running = np.append(0, np.cumsum(self._traits.words[rows]))[gaps]
        first = self._random.integers(max(1, np.searchsorted(running, running[-1] - words / 2)))
        last = first + 1 + np.abs(running[first + 1 :] - running[first] - words).argmin()
        stretch = rows[gaps[first] : gaps[last]]
        return (
            self._stretch(stretch, words, False) if aligned and self._words(stretch) > 2 * words else stretch
        )

    def _borrowed(self, host: int, own: Ints, aligned: bool) -> list[Ints]:
        budget = self._words(own) * self._random.uniform(0.05, 0.55)
        donors = self._donors(host)
        if self._random.random() < 0.5:  # Passages from one source support each other, which hides them.
            donors = self._random.choice(donors, self._random.integers(1, 3))
        passages = []
        while budget > 0:
            words = np.clip(
                GENRES[self._samples[host].genre].passage_words * self._random.lognormal(0, 0.85),
                35,
                self._words(own) / 2,
            )
            passages.append(self._stretch(self._rows[self._random.choice(donors)], words, aligned))
            budget -= 1.3 * self._words(passages[-1])
        return passages

    def _donors(self, host: int) -> Ints:
        """Other authors, mostly those who write on the nearest subjects."""
        own = self._samples[host]
        nearest = [n for n in np.argsort(-self._likeness[host]) if self._samples[n].author != own.author]
        if self._random.random() < OTHER_GENRE_SHARE:
            return np.array(
                [n for n in nearest if self._samples[n].genre != own.genre][:NEIGHBOURS] or nearest
            )
        nearest = [n for n in nearest if self._samples[n].genre == own.genre]
        if same := [n for n in nearest if own.subject and self._samples[n].subject == own.subject]:
            return np.array(same)
        return np.array(nearest[:NEIGHBOURS] if self._random.random() < 0.7 else nearest)

    def _inserted(self, own: Ints, passages: list[Ints], aligned: bool) -> Spliced:
        gaps = self._random.permutation(self._gaps(own, aligned))[: min(len(passages), len(own) // 3)]
        passages = passages[: len(gaps)]
        places = np.repeat(gaps, [len(passage) for passage in passages])
        rows = np.insert(own, places, np.concatenate([own[:0], *passages]))
        foreign = runs(np.insert(np.zeros(len(own), np.bool_), places, True))
        traits = self._traits[rows]
        breaks = traits.opens_paragraph.copy()
        breaks[foreign[(foreign < len(rows)) & aligned]] = True
        return Spliced(
            [self._sentences[row] for row in rows], replace(traits, opens_paragraph=breaks), foreign
        )


def _stacked(parts: Sequence[Traits]) -> Traits:
    return Traits(
        np.concatenate([part.words for part in parts]),
        np.concatenate([part.letters for part in parts]),
        sparse.vstack([part.terms for part in parts], format="csr"),
        np.concatenate([part.opens_paragraph for part in parts]),
    )
