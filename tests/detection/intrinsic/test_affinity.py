import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.intrinsic.affinity import Affinity
from detection.intrinsic.prose import Prose
from detection.intrinsic.traits import traits_of
from detection.intrinsic.weights import ensemble
from tests.detection.intrinsic.essays import HONEST, text_of

AFFINITY = Affinity(traits_of(Prose(text_of(HONEST))), ensemble("en").background)
RUNS = st.lists(st.integers(0, AFFINITY.count), min_size=2, max_size=2).map(sorted)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(RUNS, RUNS)
def test_the_table_agrees_with_adding_up_each_pair(run, other):
    pairs = [(row, column) for row in range(*run) for column in range(*other) if row != column]
    found = sum((AFFINITY.links[:, row, column] for row, column in pairs), np.zeros(len(AFFINITY.links)))
    expected = sum(AFFINITY.mass[row] * AFFINITY.mass[column] for row, column in pairs)
    looked_up = AFFINITY.between(tuple(np.array(run)[:, None]), tuple(np.array(other)[:, None]))
    assert looked_up == pytest.approx(AFFINITY.surprise(found[None], np.array([expected])), abs=0.01)


def test_the_kind_of_quotation_mark_or_dash_leaves_no_trace():
    plain, typeset = (
        traits_of(Prose(text_of(string))).terms
        for string in ("""It's a "big" garden -- we like it...""", "It’s a “big” garden — we like it…")
    )
    assert plain.nnz
    assert (plain != typeset).nnz == 0
