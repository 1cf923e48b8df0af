"""How much any two runs of sentences have in common, read off summed-area tables in constant time."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from detection.intrinsic.background import Background, manners
from detection.intrinsic.traits import BUCKETS, KINDS, Traits
from detection.text.arrays import Floats, Ints, unit_rows

Runs = tuple[Ints, Ints]  # The first sentence of each run, and the one after its last.
TYPICAL_SENTENCE = 20  # Words.


class Affinity:
    """Memory is quadratic in the sentences, so a long document is taken a section at a time."""

    def __init__(self, traits: Traits, background: Background) -> None:
        self.count = len(traits)
        self.mass = (traits.words / TYPICAL_SENTENCE).astype(np.float32)
        self._mass, self._own_mass = _running(self.mass), _running(self.mass**2)
        kinds = [_Terms(traits, background, kind) for kind in range(len(KINDS))]
        links = np.stack([*_shared_terms(kinds), self._manner_links(traits, background)])
        links[:, np.arange(self.count), np.arange(self.count)] = 0
        totals = links.sum(axis=(1, 2)) + 1e-6
        self.density = totals / (self._mass[-1] ** 2 - self._own_mass[-1])
        # Half a typical link is added to every count, so that one chance word proves little.
        self._slack = (np.einsum("vij,vij->v", links, links) / totals / self.density / 2 + 0.1).astype("f4")
        self.links = links / self.density[:, None, None].astype(np.float32)
        self._table = np.zeros((self.count + 1, self.count + 1, len(links)), np.float32)
        self._table[1:, 1:] = self.links.cumsum(2).cumsum(1).transpose(1, 2, 0)
        self.breaks = np.concatenate([[True], traits.opens_paragraph[1:], [True]])
        self.measures = _measures(traits, kinds)

    def mass_of(self, runs: Runs) -> Floats:
        return self._mass[runs[1]] - self._mass[runs[0]]

    def between(self, runs: Runs, *others: Runs) -> Floats:
        """For each run and view: the log of its links to the others, over what chance would give."""
        found = sum(self._links(runs, other) for other in others)
        return self.surprise(found, sum(self._pairs(runs, other) for other in others))

    def surprise(self, found: Floats, expected: Floats) -> Floats:
        return np.log((np.maximum(found, 0) + self._slack) / (np.maximum(expected, 0)[:, None] + self._slack))

    def mean(self, values: Floats, runs: Runs) -> Floats:
        """The mean of per-sentence values over each run, by words. An empty run gives 0."""
        running = _running(values * self.mass[:, None])
        return (running[runs[1]] - running[runs[0]]) / (self.mass_of(runs)[:, None] + 0.1)

    def _links(self, runs: Runs, other: Runs) -> Floats:
        (a, b), (c, d), table = runs, other, self._table
        return table[b, d] - table[a, d] - table[b, c] + table[a, c]

    def _pairs(self, runs: Runs, other: Runs) -> Floats:
        both = self._own_mass[np.minimum(runs[1], other[1])] - self._own_mass[np.maximum(runs[0], other[0])]
        return self.mass_of(runs) * self.mass_of(other) - np.maximum(both, 0)

    def _manner_links(self, traits: Traits, background: Background) -> Floats:
        """How alike each two sentences are in manner, made positive like a count of shared terms."""
        manner = manners(traits, background.common) @ background.manner_axes
        unit = unit_rows(manner - self.mass @ manner / self.mass.sum())
        return np.exp(1.6 * unit @ unit.T) * np.outer(self.mass, self.mass)


class _Terms:
    """Which sentences hold which terms of one kind."""

    def __init__(self, traits: Traits, background: Background, kind: int) -> None:
        entries = traits.terms.tocoo()
        wanted = entries.col // BUCKETS == kind
        columns, self.terms, self.spread = np.unique(
            entries.col[wanted], return_inverse=True, return_counts=True
        )
        self.sentences, self.count = entries.row[wanted], len(traits)
        self.rarity = background.rarity_of(columns)

    def links(self, weights: Floats) -> Floats:
        """For each two sentences, the total weight of the terms in both."""
        entries = np.sqrt(weights[self.terms], dtype=np.float32), (self.sentences, self.terms)
        matrix = sparse.csr_array(entries, shape=(self.count, len(weights)))
        return (matrix @ matrix.T).toarray()

    def reaches(self) -> Floats:
        """Links each term's first sentence to its last: inside a run, those are the terms it keeps to itself."""
        first, last = np.full(len(self.spread), self.count), np.zeros(len(self.spread), np.int64)
        np.minimum.at(first, self.terms, self.sentences)
        np.maximum.at(last, self.terms, self.sentences)
        links = np.zeros((self.count, self.count), np.float32)
        np.add.at(links, (first, last), self.rarity * np.log(self.spread))
        return links + links.T

    def mean(self, values: np.ndarray) -> Floats:
        """For each sentence, the mean of a value over its terms."""
        totals = np.bincount(self.sentences, values[self.terms], self.count)
        return totals / np.maximum(1, np.bincount(self.sentences, minlength=self.count))


def _shared_terms(kinds: list[_Terms]) -> Iterator[Floats]:
    stems, names, word_pairs, letter_runs, habits, habit_pairs = kinds
    yield stems.links(stems.rarity**2)
    yield stems.reaches()
    yield names.links(names.rarity / np.sqrt(names.spread))
    for kind in (stems, word_pairs, letter_runs, habits, habit_pairs):
        # Dividing by the spread keeps the document's main subject from drowning its other terms.
        yield kind.links(kind.rarity**2 / kind.spread)


def _measures(traits: Traits, kinds: list[_Terms]) -> Floats:
    """Standard scores of each sentence's length, and of how rare its terms are here and in the language."""
    columns = [np.log(traits.words), traits.letters / traits.words]
    for kind in kinds:
        columns += [kind.mean(kind.rarity), kind.mean(kind.spread == 1), kind.mean(np.log(kind.spread))]
    columns.append(kinds[0].mean(kinds[0].rarity * (kinds[0].spread >= max(4, len(traits) / 15))))
    table = np.column_stack(columns)
    table -= np.average(table, axis=0, weights=traits.words)
    return (table / (np.sqrt(np.average(table**2, axis=0, weights=traits.words)) + 1e-6)).astype(np.float32)


def _running(values: Floats) -> Floats:
    return np.concatenate([np.zeros_like(values[:1]), values.cumsum(axis=0)])
