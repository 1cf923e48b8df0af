"""Fits what the papers fit: Bensalem's classifier, and the two thresholds of Stamatatos' method."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.naive_bayes import GaussianNB

from detection.intrinsic.papers import nfcp, stamatatos
from detection.intrinsic.weights import PaperSettings
from detection.spans import Span
from detection.training.measures import Case, mean, passage_accuracy

Annotated = tuple[str, list[Span]]
CLEAN_BELOW = [step / 1000 for step in range(0, 32, 2)]
SENSITIVITIES = [step / 2 for step in range(1, 8)]
MOST_ALARMS = 1 / 3  # The F-measure alone would all but switch off the test for a clean document.


def fit_papers(documents: Sequence[Annotated], language: str) -> PaperSettings:
    return PaperSettings(fit_nfcp(documents, language), tune_stamatatos(documents, language))


def fit_nfcp(documents: Sequence[Annotated], language: str) -> nfcp.Settings:
    n, classes = nfcp.SHAPES[language]
    features, labels = [], []
    for string, passages in documents:
        fragments, proportions = nfcp.class_proportions(string, n, classes)
        features.append(proportions)
        labels += [sum(map(fragment.overlap, passages)) > fragment.length / 2 for fragment in fragments]
    bayes = GaussianNB().fit(np.vstack(features), labels)
    means, variances = (tuple(map(tuple, table.tolist())) for table in (bayes.theta_, bayes.var_))
    return nfcp.Settings(n, tuple(bayes.class_prior_.tolist()), means, variances)


def tune_stamatatos(documents: Sequence[Annotated], language: str) -> stamatatos.Settings:
    """The thresholds with the best F-measure, among those that leave most clean documents alone."""
    untuned = stamatatos.Settings(stamatatos.NGRAM_LENGTHS[language])
    curves = [stamatatos.style_change(string, untuned) for string, _ in documents]
    truth = cases_of([passages for _, passages in documents])

    def quality(settings: stamatatos.Settings) -> tuple[bool, float]:
        found = [stamatatos.foreign_spans(curve, settings) for curve in curves]
        alarms = mean(bool(spans) for spans, (_, true) in zip(found, documents, strict=True) if not true)
        return alarms <= MOST_ALARMS, passage_accuracy(truth, cases_of(found)).f1

    grid = (replace(untuned, clean_below=low, sensitivity=a) for low in CLEAN_BELOW for a in SENSITIVITIES)
    return max(grid, key=quality)


def cases_of(documents: Sequence[Sequence[Span]]) -> list[Case]:
    return [
        Case(str(number), span.start, span.end) for number, spans in enumerate(documents) for span in spans
    ]
