"""The published methods, on examples small enough to work out on paper."""

import math
import zlib

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from detection.intrinsic import Deviation
from detection.intrinsic.papers import nfcp, stamatatos, suarez
from detection.intrinsic.weights import paper_settings
from detection.spans import Span
from tests.detection.intrinsic.essays import FOREIGN, HONEST, with_passage


def test_the_shipped_settings_are_the_papers():
    english, arabic = paper_settings("en"), paper_settings("ar")
    assert [(each.nfcp.n, len(each.nfcp.means[0])) for each in (english, arabic)] == [(4, 3), (1, 8)]
    assert [(each.stamatatos.n, each.stamatatos.window) for each in (english, arabic)] == [
        (4, 1500),
        (5, 1500),
    ]


@pytest.mark.parametrize(("words", "size"), [(599, 100), (600, 200), (1800, 200), (1801, 400)])
def test_nfcp_window_follows_the_length(words, size):
    assert nfcp.window_size(words) == size


def test_nfcp_classes_are_rounded_logarithms():
    # The base is 4, so the classes part at 2 and at 8.
    assert nfcp.frequency_classes(np.array([1, 2, 7, 8, 16]), 3).tolist() == [0, 1, 1, 2, 2]


def test_nfcp_counts_once_per_fragment_and_centres_the_shares():
    # "a" and the space are in both halves: class 1. "b" is frequent in one only: class 0. Digits are out.
    fragments, features = nfcp.class_proportions("a7 " * 100 + "ab " * 100, n=1, classes=2)
    assert fragments == [Span(start, start + 300) for start in (0, 75, 150, 225, 300)]
    shares = np.array([0, 1 / 3, 1 / 3, 1 / 3, 1 / 3])
    assert features == pytest.approx(np.column_stack([shares - 4 / 15, 4 / 15 - shares]))


def test_nfcp_classifier_is_gaussian_naive_bayes():
    features = np.random.default_rng(0).normal(size=(40, 3))
    bayes = GaussianNB().fit(features, features[:, 0] > 0.5)
    settings = nfcp.Settings(4, bayes.class_prior_, bayes.theta_, bayes.var_)
    assert settings.chances(features) == pytest.approx(bayes.predict_proba(features)[:, 1])


def test_stamatatos_dissimilarity():
    # The document is 3/4 "a" and 1/4 "b". Window "aa": (1/4 / 7/4)². Window "ab": mean of (1/5)² and (1/3)².
    windows = stamatatos.style_change("aA1ab", stamatatos.Settings(n=1, window=2, step=3))
    assert [(window.start, window.end) for window in windows] == [(0, 2), (3, 5)]
    assert [window.value for window in windows] == pytest.approx([1 / 49, (1 / 25 + 1 / 9) / 2])


def test_stamatatos_leaves_out_windows_with_few_letters():
    settings = stamatatos.Settings(n=1, window=2, step=2)
    assert [window.start for window in stamatatos.style_change("aba123", settings)] == [0]


def windows_of(*values: float) -> tuple[Deviation, ...]:
    return tuple(Deviation(10 * number, 10 * number + 10, value) for number, value in enumerate(values))


def test_stamatatos_sets_its_bar_without_the_likely_outliers():
    # Without 0.9 the mean is 0.33 and the deviation 0.09, so the bar is 0.51. With it, 0.6 would pass unseen.
    windows = windows_of(*[0.3] * 9, 0.9, 0.6)
    assert stamatatos.foreign_spans(windows, stamatatos.Settings(n=4)) == (Span(90, 110),)


def test_stamatatos_calls_an_even_document_clean():
    windows = windows_of(*[0.3] * 9, 0.35)  # The deviation is 0.015.
    assert stamatatos.foreign_spans(windows, stamatatos.Settings(n=4, clean_below=0.02)) == ()
    assert stamatatos.foreign_spans(windows, stamatatos.Settings(n=4, clean_below=0.01)) == (Span(90, 100),)


def test_suarez_compression_distance():
    whole, alone, both = (
        len(zlib.compress(part.encode(), 9)) for part in (HONEST, FOREIGN, HONEST + FOREIGN)
    )
    assert suarez.lempel_ziv_from(HONEST)(FOREIGN) == pytest.approx((both - alone) / whole)


def test_suarez_basile_distance():
    # "ab": 1 against 2/3 gives (1/5)². "ba" is in the document only and gives 1.
    assert suarez.basile_from("abab", n=2)("ab") == pytest.approx((1 / 25 + 1) / 2)


def test_suarez_honore_distance():
    assert suarez.honore("a A b c") == pytest.approx(100 * math.log(4) / (1 - 2 / 3))
    assert suarez.honore_from("a a b c")("a a") == pytest.approx(300 * math.log(4) - 100 * math.log(2))


@pytest.mark.parametrize(
    ("rule", "bar"), [("deviation", 4 + 0.9 * math.sqrt(10)), ("percentile", 4 + 1.5 * 2), ("mad", 3 + 3 * 1)]
)
def test_suarez_thresholds(rule, bar):
    assert suarez.threshold(np.array([1.0, 2, 3, 4, 10]), rule, suarez.PUBLISHED) == pytest.approx(bar)


def test_suarez_finds_a_paragraph_that_compresses_unlike_the_rest_and_skips_short_ones():
    string, passage = with_passage("Water the beans! " * 25 + "Now.", f"Gardens\n\n{HONEST}", HONEST)
    verdict = suarez.detect(string, [], suarez.PUBLISHED)
    assert verdict.foreign == (passage,)
    assert len(verdict.fragments) == 13


@pytest.mark.parametrize(("aggregation", "expected"), [(1, [(96, 103), (104, 111)]), (2, [(96, 111)])])
def test_suarez_joins_sentences_that_are_nearer_than_the_interval(aggregation, expected):
    string = "a a b b " * 12 + "c d e e f g h h"
    sentences = [Span(start, start + 7) for start in range(0, len(string), 8)]
    settings = suarez.Settings("sentences", 5, ("basile",), ("deviation",), aggregation=aggregation, n=2)
    assert suarez.detect(string, sentences, settings).foreign == tuple(Span(*edges) for edges in expected)
