"""The tables named here are those of Yalçın's thesis."""

from dataclasses import replace

import numpy as np
import pytest
from gensim.models import KeyedVectors

from detection.alignment.papers import posng
from detection.alignment.papers.candidates import Candidate, best_candidates, candidate_runs
from detection.alignment.papers.semantic_lcs import lcs_similarity, word_similarities
from detection.alignment.papers.tag_grams import PENN_TAGS, gram_matrices, long_sentences, tag_grams, tagged
from detection.reading import Document
from detection.text import Excerpt, Text

SOURCE = (
    "The old keeper opened the wooden hive with a steady hand on the first warm morning of the year. "
    "She had never seen so many bees, and she wondered whether they would leave before the apples flowered. "
    "If a colony grows too quickly, it will raise new queens and divide itself without any warning at all."
)
REWORDED = (
    "The aged farmer lifted the heavy lid with a careful grip on the last cold evening of the month. "
    "He had rarely met so many insects, and he asked whether they might depart before the pears ripened."
)
UNRELATED = (
    "Why do trains stop here? Nobody in town knows, although several theories are going round these days."
)


def text_of(words: str) -> Text:
    return Text(Document(words))


def test_short_sentences_are_joined_until_they_exceed_twelve_words_as_in_table_4_2():
    sentences = [
        " ".join(["Word", *["word"] * (count - 1)]) + "." for count in (24, 9, 32, 5, 11, 13, 12, 1, 3)
    ]
    text = text_of(" ".join(sentences))
    lengths = [len(text.visible[start:end].split()) for start, end in long_sentences(text)]
    assert lengths == [24, 9 + 32, 5 + 11, 13, 12 + 1 + 3]


@pytest.mark.parametrize(
    ("n", "first", "last", "count"),
    [(3, "pSp", "p06", 29), (4, "pSpb", "ip06", 28), (5, "pSpbi", "bip06", 27)],
)
def test_the_n_grams_of_table_4_5(n, first, last, count):
    tags = "pSpbinWpbrvnn1cpntp25pmvWpbip06"

    def grams(letters: str) -> list[int]:
        symbols = np.array([sorted(set(tags)).index(letter) for letter in letters])
        return tag_grams(np.zeros_like(symbols), symbols, n)[1].tolist()

    found = grams(tags)
    assert (found[:1], found[-1:], len(found)) == (grams(first), grams(last), count)
    assert len(set(found)) == len({tags[at : at + n] for at in range(count)})


def test_no_n_gram_crosses_the_end_of_a_sentence():
    assert tag_grams(np.array([0, 0, 0, 1, 1, 2, 2, 2]), np.arange(8), 3)[0].tolist() == [0, 2]


def test_words_and_punctuation_get_penn_tags():
    symbols = tagged(text_of('The chef prepares each meal, and says: "Eat!"'))[2]
    assert " ".join(PENN_TAGS[symbol] for symbol in symbols) == "DT NN VBZ DT NN , CC VBZ : `` VB . ''"


def test_each_sentence_gets_the_top_c_candidates():
    matrices = gram_matrices(text_of(REWORDED), [text_of(UNRELATED), text_of(SOURCE)], n=3)
    assert best_candidates(*matrices, sizes=[1, 3], top=1) == [Candidate(1, 0, 0), Candidate(1, 1, 1)]
    assert len(best_candidates(*matrices, sizes=[1, 3], top=5)) > 2


def test_table_4_8_has_one_run_in_rows_10_to_15():
    rows = [
        (121, 27, 57),
        (121, 1411, 91),
        (123, 1172, 128),
        (124, 698, 148),
        (125, 439, 100),
        (130, 909, 52),
    ]
    rows += [(132, 276, 80), (138, 1154, 100), (154, 196, 151), (178, 6, 119), (178, 7, 117), (178, 8, 118)]
    rows += [(178, 9, 116), (178, 10, 120), (178, 11, 121), (195, 3273, 68), (207, 532, 79), (213, 2178, 52)]
    rows += [(213, 3578, 144), (213, 4035, 161)]
    runs = candidate_runs([Candidate(*row) for row in rows], distance=10)
    assert [run for run in runs if len(run) > 1] == [rows[9:15]]


@pytest.mark.parametrize(("distance", "rows"), [(3, 7), (10, 12)])
def test_the_distance_decides_how_much_of_table_6_4_is_found(distance, rows):
    sources = (392, 394, 395, 396, 399, 400, 402, 406, 412, 417, 426, 434)
    sentences = (49, 51, 52, 53, 56, 57, 59, 61, 67, 72, 80, 87)
    candidates = [Candidate(7440, *pair) for pair in zip(sources, sentences, strict=True)]
    assert [run for run in candidate_runs(candidates, distance) if len(run) > 1] == [candidates[:rows]]


def test_the_similarity_of_table_4_9():
    table = [
        [0.9682, 0.8004, 0.7076, 0.8733, 0.7124, 0.7014],
        [0.8793, 0.9560, 0.7270, 0.8686, 0.7442, 0.6735],
        [0.6755, 0.6764, 0.9252, 0.7367, 0.4433, 0.5705],
        [0.7748, 0.7360, 0.6266, 0.8746, 0.6755, 0.6477],
        [0.6834, 0.8446, 0.6558, 0.8665, 0.8324, 0.8916],
    ]
    assert lcs_similarity(np.array(table)) == pytest.approx(0.7272, abs=1e-4)


def test_the_similarity_of_the_passive_sentence_in_table_4_11():
    table = [
        [0.5086, 0.6706, 0.5359, 0.8493, 0.9784, 0.7014, 0.5808, 0.8469],
        [0.5707, 0.5876, 0.7202, 0.7558, 0.6805, 0.8779, 0.7347, 0.7024],
        [0.5662, 0.7308, 0.6240, 0.9267, 0.8421, 0.7507, 0.7341, 0.8484],
        [0.4906, 0.6309, 0.5391, 0.6846, 0.5154, 0.5764, 0.7350, 0.5994],
        [0.6246, 0.7522, 0.7021, 0.8504, 0.7774, 0.6038, 0.7235, 0.8754],
        [0.8324, 0.7748, 0.7021, 0.7465, 0.6575, 0.5767, 0.6973, 0.7272],
        [0.5677, 0.6689, 0.5010, 0.6331, 0.6214, 0.5642, 0.6240, 0.5685],
        [0.6909, 0.6569, 0.7278, 0.6994, 0.6507, 0.6238, 0.7031, 0.7337],
    ]
    assert lcs_similarity(np.array(table)) == 0.5


def test_words_without_a_vector_resemble_only_themselves():
    vectors = KeyedVectors(2)
    vectors.add_vectors(["huge", "massive"], np.array([[1, 0], [0.9, 0.1]]))
    assert lcs_similarity(word_similarities(["huge", "zorp"], ["massive", "zorp"], vectors)) == 1
    assert lcs_similarity(word_similarities(["zorp", "blick"], ["frell", "quab"], vectors)) == 0


@pytest.mark.parametrize("n", [3, 4, 5])
def test_a_passage_is_found_though_its_words_are_replaced(n):
    excerpts = [Excerpt("other", 0, text_of(UNRELATED)), Excerpt("book", 100, text_of(SOURCE))]
    [match] = posng.align(text_of(REWORDED), excerpts, replace(posng.TAGS_ALONE, n=n))
    assert (match.of(REWORDED), match.source, match.kind) == (REWORDED, "book", "paraphrase")
    assert (match.source_start, match.source_end) == (100, 100 + SOURCE.index(" If a colony"))


def test_only_the_semantic_step_finds_a_single_sentence():
    sentence = SOURCE[: SOURCE.index(" She had")].replace("steady", "firm")
    excerpts = [Excerpt("book", 0, text_of(SOURCE))]
    assert posng.align(text_of(sentence), excerpts) == []
    assert [match.of(sentence) for match in posng.align(text_of(sentence), excerpts, posng.WITH_SSBS)] == [
        sentence
    ]
    assert posng.align(text_of(UNRELATED), excerpts, posng.WITH_SSBS) == []


def test_another_language_is_skipped_with_a_reason():
    german = text_of(
        "Die Bienen verlassen den Stock, sobald es draußen warm genug für einen Ausflug ist. " * 3
    )
    assert posng.align(german, [Excerpt("book", 0, german)]) == []
    assert "English" in posng.skipped_for(german)[0].reason
