import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from detection.reading import Document
from detection.retrieval.segmentation import find_borders, skipped_for, windows
from detection.retrieval.segmentation.soleman import FEATURE_TYPES, similarities
from detection.text import ModelUnavailableError, Text
from detection.text.models import Model

FORMAL = """The aqueduct of Segovia was built by Roman engineers in the first century. The aqueduct
carried water from the mountains to the city of Segovia. Its granite arches were raised without mortar by
the Roman masons. The channel of the aqueduct ran along the top of the granite arches. Water flowed
through the channel into the tanks of the city. The arches were repaired in the fifteenth century by the
monks of Segovia. The masons of that century copied the Roman arches with care. The aqueduct supplied the
city with water until the last century."""
CHATTY = """Sourdough is easier than you think, and you'll love it! You just mix your flour with your
starter. Then you knead your dough until it feels springy. Don't rush your dough, because sourdough needs
time! You can leave your dough in your fridge overnight. When you're ready, heat your oven and score your
loaf. Bake your loaf until you see a dark crust. You'll never buy a sourdough loaf again, will you?"""
FORMAL, CHATTY = (" ".join(part.split()) for part in (FORMAL, CHATTY))


def borders(string, method=None):
    return find_borders(Text(Document(string)), method)


@pytest.mark.parametrize("gap", [" ", "\n", "\r\n\r\n", "  \n\t\n\n "])
def test_finds_where_the_author_changes_whatever_the_white_space(gap):
    assert borders(FORMAL + gap + CHATTY) == (len(FORMAL + gap),)


def test_one_authors_passage_has_no_border():
    assert borders(FORMAL) == borders(CHATTY) == ()


def test_the_papers_method_finds_it_to_within_a_sentence():
    [border] = borders(f"{FORMAL} {CHATTY}", "soleman")
    assert abs(border - len(FORMAL)) < 80


def test_the_papers_words_and_phrases_are_least_alike_across_the_change():
    cosines = similarities(Text(Document(f"{FORMAL} {CHATTY}")))
    assert cosines.shape == (15, len(FEATURE_TYPES))
    assert cosines[:, FEATURE_TYPES.index("WU")].argmin() == 7
    assert cosines[7, FEATURE_TYPES.index("NP")] == 0


def test_without_the_tagger_the_default_stands_in_and_says_so(monkeypatch):
    def unavailable(model):
        raise ModelUnavailableError("Offline.")

    monkeypatch.setattr(Model, "folder", unavailable)
    text = Text(Document(f"{FORMAL}\n\n{CHATTY}"))
    assert find_borders(text, "soleman") == find_borders(text) == (len(FORMAL) + 2,)
    assert [skipped.reason for skipped in skipped_for(text, "soleman")] == ["Offline."]
    assert skipped_for(text, None) == []


def test_an_unknown_method_is_an_error():
    with pytest.raises(ValueError, match="soleman"):
        borders(FORMAL, "guesswork")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.sampled_from([FORMAL, CHATTY, "A. ", "No. ", "\n\n", "كتب الطالب. ", "水。", "7! ", "\ud800"])
    )
)
def test_borders_are_sentence_starts_in_order_in_any_text(parts):
    text = Text(Document(" ".join(parts)))
    with np.errstate(all="raise"):
        found = find_borders(text)
    assert set(found) <= set(text.sentences[1:, 0].tolist())
    assert all(np.diff(found) > 200)


def test_window_cosines_agree_with_the_definition_across_chunks(monkeypatch):
    monkeypatch.setattr(windows, "CHUNK", 7)
    rows = np.random.default_rng(0).random((30, 5))
    sides = [(rows[max(0, at - 5) : at].sum(axis=0), rows[at : at + 2].sum(axis=0)) for at in range(1, 30)]
    expected = [left @ right / np.linalg.norm(left) / np.linalg.norm(right) for left, right in sides]
    assert windows.cosines(csr_array(rows), [(5, 2)])[:, 0] == pytest.approx(expected)
