"""How much any two runs of sentences have in common, read off a summed-area table in constant time."""

import numpy as np

from detection.intrinsic.background import Background
from detection.intrinsic.links import links_and_measures
from detection.intrinsic.traits import Traits
from detection.text.arrays import Floats, Ints

Runs = tuple[Ints, Ints]  # The first sentence of each run, and the one after its last.
TYPICAL_SENTENCE = 20  # Words. This is the unit of mass.


class Affinity:
    """Memory is quadratic in the sentences, so a long document is taken a section at a time."""

    def __init__(self, traits: Traits, background: Background) -> None:
        self.count = len(traits)
        self.mass = (traits.words / TYPICAL_SENTENCE).astype(np.float32)
        self.breaks = np.concatenate([[True], traits.opens_paragraph[1:], [True]])  # One for each gap.
        self._mass, self._own_mass = _running(self.mass), _running(self.mass**2)
        links, self.measures = links_and_measures(traits, background)
        totals = links.sum(axis=(1, 2)) + 1e-6
        self.density = totals / (self._mass[-1] ** 2 - self._own_mass[-1])
        # On this scale, chance links two sentences by the product of their masses.
        self.links = links / self.density[:, None, None]
        # Half a typical link is added to every count, so that one chance word proves little.
        self._slack = np.einsum("vij,vij->v", links, self.links) / totals / 2 + 0.1
        self._table = np.zeros((self.count + 1, self.count + 1, len(links)), np.float32)
        self._table[1:, 1:] = self.links.cumsum(2).cumsum(1).transpose(1, 2, 0)

    def mass_of(self, runs: Runs) -> Floats:
        return self._mass[runs[1]] - self._mass[runs[0]]

    def between(self, runs: Runs, *others: Runs) -> Floats:
        """For each run and view: the log of its links to the others, over what chance would give."""
        found = np.sum([self._links(runs, other) for other in others], axis=0)
        return self.surprise(found, np.sum([self._pairs(runs, other) for other in others], axis=0))

    def surprise(self, found: Floats, expected: Floats) -> Floats:
        ratios = (np.maximum(found, 0) + self._slack) / (np.maximum(expected, 0)[:, None] + self._slack)
        return np.asarray(np.log(ratios))

    def mean(self, values: Floats, runs: Runs) -> Floats:
        """The mean of per-sentence values over each run, by words. An empty run gives 0."""
        running = _running(values * self.mass[:, None])
        return (running[runs[1]] - running[runs[0]]) / (self.mass_of(runs)[:, None] + 0.1)

    def _links(self, runs: Runs, other: Runs) -> Floats:
        (a, b), (c, d), table = runs, other, self._table
        return table[b, d] - table[a, d] - table[b, c] + table[a, c]

    def _pairs(self, runs: Runs, other: Runs) -> Floats:
        both = self._own_mass[np.minimum(runs[1], other[1])] - self._own_mass[np.maximum(runs[0], other[0])]
        return np.asarray(self.mass_of(runs) * self.mass_of(other) - np.maximum(both, 0))


def _running(values: Floats) -> Floats:
    return np.concatenate([np.zeros_like(values[:1]), values.cumsum(axis=0)])
