"""What is usual in a language, against which one document's words and habits are weighed."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from detection.intrinsic.traits import Traits
from detection.text.arrays import Floats, Ints

RARITY_STEPS = 4  # Stored steps to one nat.


@dataclass(frozen=True)
class Background:
    rarity: NDArray[np.uint8]  # For each hashed term: minus the log of the share of sentences that hold it.
    common: Ints  # The columns of the commonest habits.
    manner_axes: Floats  # Directions in which authors differ from each other more than from themselves.

    def rarity_of(self, columns: NDArray[np.integer]) -> Floats:
        return np.asarray(self.rarity[columns] / RARITY_STEPS, np.float32)


def manners(traits: Traits, common: Ints) -> Floats:
    """For each sentence: its rate of each common habit, its length and the length of its words."""
    words = traits.words[:, None]
    rates = traits.terms[:, common].toarray() / (words + 2)
    lengths = [np.log(words), np.log(words) ** 2, traits.letters[:, None] / words]
    return np.hstack([rates, *lengths]).astype(np.float32)
