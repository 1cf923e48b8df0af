import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.reading import Block, Document
from detection.spans import Span
from detection.text import Text
from detection.text.normalising import analysed
from tests.detection.writing import BEES, text


def pieces(whole: Text, spans: np.ndarray) -> list[str]:
    return [whole.document.text[start:end] for start, end in spans]


def test_apostrophes_accents_and_invisible_characters_do_not_split_a_word():
    sample = text("Don’t re-use the cafe\u0301's ta\u200bbles.²")
    assert sample.forms == ["dont", "re", "use", "the", "cafes", "tables"]


def test_look_alike_letters_read_as_the_word_they_imitate():
    assert text("Тhе оcean").forms == ["the", "ocean"]


def test_misspelt_and_inflected_words_have_one_term():
    assert len(set(text("government govornment govenrment governmment governments").term_ids)) == 1


def test_known_words_one_letter_apart_stay_apart():
    assert len(set(text("house horse mouse").term_ids)) == 3


@pytest.mark.parametrize(
    "words", ["كتاب الكتاب والكتاب بالكتاب كِتَاب كتـــاب كتابهم", "مدرسة مدرسه المدرسة", "إسلام اسلام الإسلام"]
)
def test_arabic_spellings_and_clitics_have_one_stem(words):
    assert len(set(text(words).stems)) == 1


def test_each_character_of_a_script_without_spaces_is_a_word():
    assert text("用Python写字").forms == ["用", "python", "写", "字"]


def test_hidden_text_holds_no_words():
    assert Text(Document("seen unseen seen", hidden=(Span(5, 11),))).forms == ["seen", "seen"]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee paid 3.50 dollars, e.g. in coins. ", "J. K. Moss did not."],
        ["“Stop!” she cried. ", "He said “no.”¹ ", "Why?"],
        [
            "A heading\n",
            "The first line of this paragraph is wrapped at a margin, just before\nMonday.\n\n",
            "so it ends",
        ],
        ["No space follows.", "Still it ends."],
        ["هل جاء؟ ", "نعم."],
        ["天亮了。", "他走了！"],
    ],
)
def test_sentences(sentences):
    sample = text("".join(sentences))
    assert pieces(sample, sample.sentences) == [sentence.strip() for sentence in sentences]


def test_no_sentence_crosses_the_edge_of_a_block():
    sample = Text(Document("Results we found little", blocks=(Block(0, 7, "heading"),)))
    assert pieces(sample, sample.sentences) == ["Results", "we found little"]


@pytest.mark.parametrize(
    ("written", "language"),
    [
        (BEES, "en"),
        ("If a colony grows too rapidly, it will raise new queens and divide itself.", "en"),
        ("تعيش النحلة في خلية كبيرة مع آلاف العاملات.", "ar"),
        ("Het is in de stad altijd druk, want we hebben over het water geen brug.", "other"),
        ("La situation est devenue difficile pour les étudiants, qui demandent une solution.", "other"),
        ("蜜蜂在冬天围着蜂王取暖。", "other"),
    ],
)
def test_language(written, language):
    assert text(written).language == language


def test_common_words_are_known_to_be_common():
    the, water, reef, unknown = text("the water reef xqzvtk").frequencies
    assert the > water > reef > unknown > 0


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text(st.sampled_from("aB.’ \n!\u0301\u200bـب字ั²ﷺ") | st.characters(), max_size=40))
def test_any_text_has_ordered_words_each_in_one_sentence(written):
    sample = text(written)
    assert (np.diff(sample.words.ravel()) >= 0).all()
    assert all(sample.forms)
    assert sample.term_ids.tolist() == [analysed(written[a:b]).facts.term_id for a, b in sample.words]
    inside = [
        ((start >= sample.sentences[:, 0]) & (end <= sample.sentences[:, 1])).sum()
        for start, end in sample.words
    ]
    assert inside == [1] * len(sample.words)
    assert sample.language in ("en", "ar", "other")


def test_spellings_that_share_a_slot_keep_their_own_facts():
    written = " ".join(f"w{number}" for number in range(20_000))  # Hundreds of these meet in one slot.
    expected = [analysed(word).facts.form_id for word in written.split()]
    assert text(written).form_ids.tolist() == text(written).form_ids.tolist() == expected
