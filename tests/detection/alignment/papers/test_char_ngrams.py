"""The tables named here are those of Sánchez-Vega et al."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.naive_bayes import GaussianNB

from detection.alignment.papers.char_ngrams import CATEGORIES, align, features, grams, shipped_judge
from detection.reading import Document
from detection.text import Excerpt, Text
from detection.training.char_ngrams import fitted
from tests.detection.alignment.papers.test_posng import SOURCE, UNRELATED

EXAMPLE = "The n-grams type analysis is useful for understanding how the method is working."
PREFIXES = "_n- _ty _an _is _us _fo _un _ho _th _me _wo"
SUFFIXES = "he_ ms_ pe_ is_ ul_ or_ ng_ ow_ od_"
TABLE_3 = {
    "punctuation": "ng. _n- n-g -gr",
    "prefixes": PREFIXES,
    "suffixes": SUFFIXES,
    "between words": f"{PREFIXES} {SUFFIXES} e_n s_t e_a s_i s_u l_f r_u g_h w_t e_m d_i s_w",
    "inner words": "The n-g -gr gra ram ams typ ype ana nal aly lys ysi sis use sef efu ful for und nde "
    "der ers rst sta tan and ndi din ing how the met eth tho hod wor ork rki kin ng.",
}


@pytest.mark.parametrize("category", TABLE_3)
def test_the_categories_of_table_3(category):
    found = {gram.replace(" ", "_") for gram in grams(EXAMPLE, 3) if CATEGORIES[category](gram)}
    assert found == set(TABLE_3[category].split())


def test_overlap_is_dice_over_distinct_n_grams():
    # "abcabcd" has abc, bca, cab and bcd; "abcd" has abc and bcd.
    assert features("abcabcd", "abcd")[: len(CATEGORIES)] == [0, 2 * 2 / 6, 0, 0, 0, 2 * 2 / 6]


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=40), st.text(max_size=40))
def test_twelve_symmetric_features_from_zero_to_one(one, other):
    values = features(one, other)
    assert values == features(other, one)
    assert len(values) == 12
    assert all(0 <= value <= 1 for value in values)


def test_the_stored_judge_decides_as_scikit_learn_does():
    rows = np.random.default_rng(0).random((60, 3))
    labels = rows.sum(axis=1) > 1.3
    expected = np.diff(GaussianNB().fit(rows, labels).predict_log_proba(rows)).ravel()
    assert [fitted(rows, labels).log_odds(row) for row in rows] == pytest.approx(expected, abs=1e-4)


def test_the_shipped_judge_tells_a_paraphrase_from_a_sentence_on_the_same_topic():
    original = (
        "If a colony grows too quickly, it will raise new queens and divide itself without any warning."
    )
    paraphrase = "When the colony is growing too fast, it raises new queens and divides without warning."
    same_topic = "The queen of a colony lays all of its eggs, and she may live for as long as five years."
    judge = shipped_judge()
    assert judge.log_odds(features(paraphrase, original)) > 0 > judge.log_odds(features(same_topic, original))


def test_accepted_sentences_make_one_passage_despite_misspellings():
    misspelt = SOURCE.replace("keeper", "keper").replace("whether", "wether").replace("colony", "collony")
    essay = f"{UNRELATED} {misspelt}"
    excerpts = [Excerpt("empty", 0, Text(Document("."))), Excerpt("book", 7, Text(Document(SOURCE)))]
    [match] = align(Text(Document(essay)), excerpts)
    assert (match.of(essay), match.source_start, match.source_end) == (misspelt, 7, 7 + len(SOURCE))
    assert all(essay[a:b] == SOURCE[c - 7 : d - 7] for a, b, c, d, _ in match.pairs)
