"""What each part of the default detector earns, on held-back data.

    python -m tests.benchmarks.ablation CORPORA

The first table switches one part off at a time, without retraining. The second asks whether the papers'
signals would correct the judge. The third compares its confidence with how often it is right.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from detection.alignment import align, cascade, chains, pool, tiling
from detection.alignment.passage import Passage
from detection.alignment.rules import is_plain_copy
from detection.attribution import score
from detection.training import planting
from detection.training.examples import examples_of
from detection.training.measures import Case, mean, passage_accuracy
from detection.training.scenes import Scene, listed_pairs, searched_corpus, texts_in
from detection.training.split import HELD_BACK_CLASSES
from tests.benchmarks.planted import matched_shares
from tests.benchmarks.signals import SIGNALS

CONFIDENCE_BANDS = (0, 0.1, 0.3, 0.6, 0.9, 1.01)


def main(corpora: Path) -> None:
    groups = {
        "pan13": list(islice(listed_pairs(corpora / "pan13", held=True), 0, None, 3)),
        "rewrite": list(searched_corpus(corpora / "rewrite", held=True)),
        "pan11, tuning part": list(searched_corpus(corpora / "pan11")),  # The held-back part has three files.
        "books": list(planting.spliced_books(corpora / "books", 12, Random(1), held=True)),
    }
    classes = [texts_in(corpora / "honest" / name) for name in sorted(HELD_BACK_CLASSES)]
    groups["earlier year"] = list(planting.earlier_year(classes[0], Random(1)))
    for name, change in _changes().items():
        with change:
            row = {group: round(_plagdet(scenes), 3) for group, scenes in groups.items()}
            row["honest essays matched"] = round(
                mean(share > 0 for essays in classes for share in matched_shares(essays)), 3
            )
        print(json.dumps({"without": name, **row}), flush=True)
    judged = list(_judged([*groups["pan13"], *groups["rewrite"], *groups["earlier year"]]))
    _print_added_signals([(passage, right) for passage, right in judged if 0.01 < passage.confidence < 0.99])
    # The corpora leave some real copies unlabelled, and a rule decides those anyway.
    _print_calibration([(passage, right) for passage, right in judged if right or not is_plain_copy(passage)])


def _changes() -> dict:
    keys_of, look_up, candidates = pool.keys_of, pool.Pool.look_up, chains._candidates

    def single_keys(prose):
        keys = keys_of(prose)
        return pool.Keys(*(column[~keys.is_pair] for column in keys))

    def general_chances(self, keys):
        return *look_up(self, keys)[:2], (pool.PRIOR_WEIGHT * keys.prior).astype(np.float32)

    def seed_span(tiled, options, model):
        own, theirs = tiled.chain.seeds.own, tiled.chain.seeds.theirs
        return Passage(tiled, range(own.min(), own.max()), range(theirs.min(), theirs.max()))

    return {
        "nothing": nullcontext(),
        "sentence vectors": patch.object(cascade, "is_in_doubt", lambda passage: False),
        "term vectors": patch.object(tiling, "vector_rows", lambda terms: np.full(len(terms), -1)),
        "word pairs in the pool": patch.object(pool, "keys_of", single_keys),
        "frequencies in the pool and the text": patch.object(pool.Pool, "look_up", general_chances),
        "faint chains": patch.object(
            chains, "_candidates", lambda seeds, setting, _: candidates(seeds, setting, True)
        ),
        "edge models": patch.object(cascade, "best_passage", seed_span),
        "joining": patch.object(cascade, "joined", list),
        "judges": patch.object(cascade, "LEAST_CONFIDENCE", 0),
    }


def _plagdet(scenes: Sequence[Scene]) -> float:
    truth, found = [], []
    for number, scene in enumerate(scenes):
        name, (text,) = str(number), scene.texts.values()  # One essay may be in several scenes.
        foreign = {case.source for case in scene.truth if case.kind == "cross-language"}
        truth += [replace(case, file=name) for case in scene.truth if case.kind != "cross-language"]
        matches = [match for match in align(text, scene.excerpts) if match.source not in foreign]
        counted = {passage.match for passage in score(text, matches).passages}
        found += [Case(name, m.start, m.end, m.source, m.source_start, m.source_end) for m in counted]
    return passage_accuracy(truth, found).plagdet


def _judged(scenes: Sequence[Scene]) -> Iterator[tuple[Passage, bool]]:
    models = cascade.shipped_models()
    for scene in scenes:
        for example in examples_of(scene, models.worth_tiling, Random(1)):
            for passage in cascade.judged_passages([example.chain], models):
                yield passage, example.is_right(passage)


def _print_added_signals(doubtful: Sequence[tuple[Passage, bool]]) -> None:
    labels = np.array([right for _, right in doubtful])
    for name, signal in {"nothing": lambda passage: [], **SIGNALS}.items():
        rows = [[logit(passage.confidence), *signal(passage)] for passage, _ in doubtful]
        model = make_pipeline(StandardScaler(), LogisticRegression())
        chances = cross_val_predict(model, rows, labels, method="predict_proba")[:, 1]
        figures = {
            "log loss": round(log_loss(labels, chances), 3),
            "wrong": int(((chances > 0.5) != labels).sum()),
        }
        print(json.dumps({"judge with": name, "doubtful passages": len(labels), **figures}), flush=True)


def _print_calibration(judged: Sequence[tuple[Passage, bool]]) -> None:
    bands = defaultdict(list)
    for passage, right in judged:
        bands[np.digitize(passage.confidence, CONFIDENCE_BANDS) - 1].append((passage.confidence, right))
    for band, rows in sorted(bands.items()):
        confidence, right = np.mean(rows, axis=0).round(3).tolist()
        print(
            json.dumps(
                {
                    "from": CONFIDENCE_BANDS[band],
                    "passages": len(rows),
                    "confidence": confidence,
                    "right": right,
                }
            )
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
