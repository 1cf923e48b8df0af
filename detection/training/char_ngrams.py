"""Rebuilds the Naive Bayes judge of `char-ngrams`: python -m detection.training.char_ngrams CORPORA"""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from sklearn.naive_bayes import GaussianNB

from detection.alignment.papers.char_ngrams import WEIGHTS, Judge, features
from detection.training.split import held_back


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    paraphrase: bool


def sentence_pairs(corpora: Path) -> list[Pair]:
    lines = (corpora / "sentence-pairs" / "pairs.jsonl").read_bytes().splitlines()
    return [Pair(**json.loads(line)) for line in lines]


def fitted(rows: Sequence[Sequence[float]], labels: Sequence[bool]) -> Judge:
    """Means and variances have a closed form, so there is nothing to seed."""
    model = GaussianNB().fit(rows, labels)
    return Judge(*(np.round(table, 8).tolist() for table in (model.class_prior_, model.theta_, model.var_)))


def main(corpora: Path) -> None:
    pairs = [pair for pair in sentence_pairs(corpora) if not held_back(pair.a)]
    judge = fitted([features(pair.b, pair.a) for pair in pairs], [pair.paraphrase for pair in pairs])
    WEIGHTS.write_text(json.dumps(asdict(judge)) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
