"""A trained scikit-learn perceptron, kept and run as plain arrays."""

from dataclasses import dataclass

import numpy as np

from detection.text.arrays import Floats


@dataclass(frozen=True)
class Network:
    """Several networks of one hidden layer, side by side, whose outputs are averaged before the softmax."""

    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    def chances(self, evidence: Floats) -> Floats:
        """One row for each row of evidence, one column for each class."""
        scores = np.maximum(evidence @ self.hidden + self.hidden_bias, 0) @ self.output + self.output_bias
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))
