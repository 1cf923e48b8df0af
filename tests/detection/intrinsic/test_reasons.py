from detection.intrinsic.prose import Prose
from detection.intrinsic.reasons import reasons
from detection.spans import Span
from tests.detection.intrinsic.essays import text_of, with_passage

PLAIN = "The dog ran to the red barn. " * 20  # Seven words each.


def reason_for(passage: str, rest: str = PLAIN) -> str:
    string, span = with_passage(passage, rest, rest)
    return reasons(Prose(text_of(string)), [span])[0]


def test_sentence_length_is_counted():
    passage = "The dog ran to the red barn and the dog ran to the barn. " * 4
    assert reason_for(passage) == "Longer sentences: 14 words on average, against 7 elsewhere."


def test_a_habit_is_counted_against_as_much_text_elsewhere():
    commas = "The dog ran, to the red barn. " * 20
    assert (
        reason_for(PLAIN[:290], commas) == "Fewer commas: none, against about 10 in as much text elsewhere."
    )
    assert reason_for(commas[:300]) == "More commas: 10, against none in as much text elsewhere."


def test_own_vocabulary_is_named_with_the_repeated_words_first():
    reason = reason_for(
        "The dog ran to the red tower. The dog swam to the red towers. The dog ran to the barn."
    )
    assert (
        reason
        == "Vocabulary used nowhere else: 2 of its 6 different content words, such as “tower” and “swam”."
    )


def test_a_word_quoted_elsewhere_is_not_called_unique():
    string, span = with_passage("The dog swam to the red tower.", PLAIN, f"{PLAIN}“The tower fell.”")
    [reason] = reasons(Prose(text_of(string), [Span(string.index("“"), len(string))]), [span])
    assert "“swam”" in reason
    assert "tower" not in reason


def test_missing_key_words_are_named():
    assert (
        reason_for("The dog ran to the dog too. " * 6)
        == "No use of “red” or “barn”, which the rest uses often."
    )


def test_no_difference_is_invented():
    assert "no one habit stands out" in reason_for(PLAIN[:145])
