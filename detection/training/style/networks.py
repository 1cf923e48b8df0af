"""Fits the two networks of the default method."""

from collections.abc import Sequence

import numpy as np
from sklearn.neural_network import MLPClassifier

from detection.intrinsic.affinity import Affinity, Runs
from detection.intrinsic.background import Background
from detection.intrinsic.evidence import candidates, gap_evidence, passage_evidence
from detection.intrinsic.network import Network
from detection.text.arrays import Floats, Ints, spread
from detection.training.style.splicing import Spliced

MEMBERS = 3
HIDDEN = 64
NOISE = 0.25  # Standard deviations added to the evidence: there are few authors, and they must not be learnt.
BATCH_SIZES = (256, 512, 512, 1024, 1024, 2048, 8192)  # One for each pass. Larger batches settle the weights.

Example = tuple[Spliced, Background]


def fit_gaps(examples: Sequence[Example], random: np.random.Generator) -> Network:
    evidence = np.vstack(
        [gap_evidence(Affinity(document.traits, background)) for document, background in examples]
    )
    kinds = np.concatenate([_gap_kinds(document) for document, _ in examples])
    return fit_network(evidence, np.eye(4, dtype=np.float32)[kinds], random)


def fit_passages(examples: Sequence[Example], gaps: Network, random: np.random.Generator) -> Network:
    evidence, overlaps = [], []
    for document, background in examples:
        affinity = Affinity(document.traits, background)
        chances = gaps.chances(gap_evidence(affinity))
        runs = candidates(affinity, chances)
        evidence.append(passage_evidence(affinity, chances, runs))
        overlaps.append(_overlaps(affinity, runs, document.passages))
    # The cube rewards exact edges: a candidate that is four fifths right counts half.
    wanted = np.concatenate(overlaps) ** 3
    return fit_network(np.vstack(evidence), np.column_stack([1 - wanted, wanted]), random)


def _gap_kinds(document: Spliced) -> Ints:
    foreign = np.zeros(len(document.traits) + 2, np.int64)
    foreign[spread(*document.passages.T)[0] + 1] = 1
    return 2 * foreign[:-1] + foreign[1:]


def _overlaps(affinity: Affinity, runs: Runs, passages: Ints) -> Floats:
    """Each candidate's best intersection over union with a true passage."""
    starts, ends = runs[0][:, None], runs[1][:, None]
    both = affinity.mass_of((np.maximum(starts, passages[:, 0]), np.minimum(ends, passages[:, 1])))
    either = affinity.mass_of((np.minimum(starts, passages[:, 0]), np.maximum(ends, passages[:, 1])))
    return np.asarray((both / either).max(axis=1, initial=0))


def fit_network(evidence: Floats, chances: Floats, random: np.random.Generator) -> Network:
    """Each row of `chances` is the wanted answer to one row of evidence."""
    centre, scale = evidence.mean(axis=0), evidence.std(axis=0) + 1e-3
    standard = (evidence - centre) / scale
    members = [_fit_member(standard, chances, random) for _ in range(MEMBERS)]
    hidden = np.hstack([member.coefs_[0] for member in members]) / scale[:, None]
    hidden_bias = np.concatenate([member.intercepts_[0] for member in members]) - centre @ hidden
    output = np.vstack([member.coefs_[1] for member in members]) / MEMBERS
    output_bias = np.mean([member.intercepts_[1] for member in members], axis=0)
    if output.shape[1] == 1:  # Of two classes, scikit-learn scores only the second.
        output, output_bias = np.pad(output, ((0, 0), (1, 0))), np.pad(output_bias, (1, 0))
    return Network(hidden, hidden_bias, output, output_bias)


def _fit_member(standard: Floats, chances: Floats, random: np.random.Generator) -> MLPClassifier:
    member = MLPClassifier((HIDDEN,), learning_rate_init=2e-3, random_state=int(random.integers(2**31)))
    for batch_size in BATCH_SIZES:
        # scikit-learn divides the penalty by the batch size.
        member.set_params(batch_size=min(batch_size, len(standard)), alpha=1e-4 * batch_size)
        # The classifier takes no soft labels, so each pass draws its own.
        labels = (random.random((len(chances), 1)) > chances.cumsum(axis=1)[:, :-1]).sum(axis=1)
        noisy = standard + NOISE * random.standard_normal(standard.shape, np.float32)
        member.partial_fit(noisy, labels, classes=np.arange(chances.shape[1]))
    return member
