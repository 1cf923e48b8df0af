"""Nine views of what each two sentences of a text have in common, and each sentence's own measures."""

import numpy as np
from scipy import sparse

from detection.intrinsic.background import Background, manners
from detection.intrinsic.traits import BUCKETS, KINDS, Traits
from detection.text.arrays import Floats, unit_rows

MANNER_SHARPNESS = 1.6


def links_and_measures(traits: Traits, background: Background) -> tuple[Floats, Floats]:
    """A square table of non-negative links for each view, and a row of measures for each sentence."""
    kinds = [_Terms(traits, background, kind) for kind in range(len(KINDS))]
    stems, names, word_pairs, letter_runs, habits, habit_pairs = kinds
    views = [stems.links(stems.rarity**2), stems.reaches(), names.links(names.rarity / np.sqrt(names.spread))]
    # Dividing by the spread keeps the document's main subject from drowning its other terms.
    views += [
        kind.links(kind.rarity**2 / kind.spread)
        for kind in (stems, word_pairs, letter_runs, habits, habit_pairs)
    ]
    links = np.stack([*views, _manner_links(traits, background)], dtype=np.float32)
    links[:, np.eye(len(traits), dtype=np.bool_)] = 0
    return links, _measures(traits, kinds)


class _Terms:
    """Which sentences hold which terms of one kind. A term's spread is its number of sentences."""

    def __init__(self, traits: Traits, background: Background, kind: int) -> None:
        entries = traits.terms.tocoo()
        wanted = entries.col // BUCKETS == kind
        columns, self.terms, self.spread = np.unique(
            entries.col[wanted], return_inverse=True, return_counts=True
        )
        self.sentences, self.count = entries.row[wanted], len(traits)
        self.rarity = background.rarity_of(columns)

    def links(self, weights: np.ndarray) -> Floats:
        """For each two sentences, the total weight of the terms in both."""
        entries = np.sqrt(weights[self.terms], dtype=np.float32), (self.sentences, self.terms)
        matrix = sparse.csr_array(entries, shape=(self.count, len(weights)))
        return np.asarray((matrix @ matrix.T).toarray())

    def reaches(self) -> Floats:
        """Links each term's first sentence to its last, so a run holds the terms it keeps to itself."""
        first, last = np.full(len(self.spread), self.count), np.zeros(len(self.spread), np.int64)
        np.minimum.at(first, self.terms, self.sentences)
        np.maximum.at(last, self.terms, self.sentences)
        links = np.zeros((self.count, self.count), np.float32)
        np.add.at(links, (first, last), self.rarity * np.log(self.spread))
        return links + links.T

    def mean(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the mean of a value over its terms."""
        totals = np.bincount(self.sentences, values[self.terms], self.count)
        return totals / np.maximum(1, np.bincount(self.sentences, minlength=self.count))


def _manner_links(traits: Traits, background: Background) -> Floats:
    """How alike each two sentences are in manner, made positive like a count of shared terms."""
    manner = manners(traits, background.common) @ background.manner_axes
    unit = unit_rows(manner - np.average(manner, axis=0, weights=traits.words))
    return np.asarray(np.exp(MANNER_SHARPNESS * unit @ unit.T) * np.outer(traits.words, traits.words))


def _measures(traits: Traits, kinds: list[_Terms]) -> Floats:
    """Standard scores of each sentence's length, and of how rare its terms are here and in the language."""
    columns = [np.log(traits.words), traits.letters / traits.words]
    for kind in kinds:
        columns += [kind.mean(kind.rarity), kind.mean(kind.spread == 1), kind.mean(np.log(kind.spread))]
    columns.append(kinds[0].mean(kinds[0].rarity * (kinds[0].spread >= max(4, len(traits) / 15))))
    table = np.column_stack(columns)
    table -= np.average(table, axis=0, weights=traits.words)
    spread = np.sqrt(np.average(table**2, axis=0, weights=traits.words))
    return np.asarray(table / (spread + 1e-6), np.float32)
