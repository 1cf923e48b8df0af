import pytest

from detection.alignment import align_class
from tests.detection.writing import LIGHTHOUSE, LIGHTHOUSE_REWRITTEN, babble, text

PROMPT = (
    "Some towns close their old harbours to fishing boats in order to attract wealthy tourists. "
    "Is this good for the people who live there?"
)


def class_of(size: int, passages: dict[int, str], opening: str = "") -> dict:
    return {
        f"essay {n}": text(f"{opening} {babble(n, 6)} {passages.get(n, '')} {babble(1000 + n, 6)}")
        for n in range(size)
    }


def sources(matches: dict) -> dict[str, list[str]]:
    return {key: [match.source for match in found] for key, found in matches.items() if found}


@pytest.mark.parametrize("size", [3, 300])
def test_both_reports_show_a_shared_passage_and_nobody_is_matched_for_the_prompt(size):
    texts = class_of(size, {0: LIGHTHOUSE, 1: LIGHTHOUSE_REWRITTEN}, opening=PROMPT)
    matches = align_class(texts, {})
    assert sources(matches) == {"essay 0": ["essay 1"], "essay 1": ["essay 0"]}
    assert matches["essay 0"][0].of(texts["essay 0"].visible) == LIGHTHOUSE
    assert matches["essay 1"] == [matches["essay 0"][0].mirrored("essay 0")]


def test_one_sentence_from_a_classmate_is_found():
    sentence = LIGHTHOUSE.partition(". ")[0] + "."
    assert set(sources(align_class(class_of(3, {0: sentence, 2: sentence}), {}))) == {"essay 0", "essay 2"}


@pytest.mark.parametrize("size", [2, 8])
def test_short_answers_that_are_the_same_throughout_are_no_prompt(size):
    answer = LIGHTHOUSE.partition(" Its")[0]
    found = sources(align_class({f"answer {number}": text(answer) for number in range(size)}, {}))
    assert [len(others) for others in found.values()] == [size - 1] * size


def test_a_long_passage_that_thirty_share_names_the_other_twenty_nine():
    found = sources(align_class(class_of(40, dict.fromkeys(range(30), LIGHTHOUSE)), {}))
    assert [len(set(others)) for others in found.values()] == [29] * 30


def test_classmates_who_retell_one_story_in_their_own_words_do_not_match():
    retellings = [
        "Three ships sank on the reef one winter, so the village wanted a lighthouse. It was hard to build "
        "because of the tide. The story shows how lonely the two keepers were until a machine replaced them.",
        "The author begins with the wrecks that led to the lighthouse. We then learn about the granite tower "
        "and the daily duties of its keepers. I found the ending sad, when the last family has to leave.",
    ]
    assert sources(align_class(class_of(3, dict(enumerate(retellings))), {})) == {}


def test_texts_with_an_author_in_common_never_match():
    authors = {"essay 0": frozenset({"a", "b"}), "essay 1": frozenset({"b"}), "essay 2": frozenset({"c"})}
    found = sources(align_class(class_of(3, dict.fromkeys(range(3), LIGHTHOUSE)), authors))
    assert found == {"essay 0": ["essay 2"], "essay 1": ["essay 2"], "essay 2": ["essay 0", "essay 1"]}


def test_the_order_of_hand_in_changes_nothing():
    texts = class_of(8, {1: LIGHTHOUSE, 4: LIGHTHOUSE_REWRITTEN, 6: LIGHTHOUSE})
    assert align_class(texts, {}) == align_class(dict(reversed(texts.items())), {})


def test_empty_texts_and_lone_ones_have_no_matches():
    assert align_class({}, {}) == {}
    assert align_class({"a": text(LIGHTHOUSE), "b": text("")}, {}) == {"a": [], "b": []}


@pytest.mark.parametrize("seed", range(6))
def test_a_few_lines_that_draw_on_a_whole_essay_do_not_mark_all_of_it(seed):
    essay = babble(50 + seed, 24)
    scraps = [" ".join(sentence.split()[4:10]) for sentence in essay.split(". ")[::2]]
    digest = " ".join(
        f"{one} {other}.".capitalize() for one, other in zip(scraps[::2], scraps[1::2], strict=True)
    )
    found = align_class(class_of(6, {0: essay, 1: digest}), {})
    assert sum(match.length for match in found["essay 0"]) < 2 * len(digest)
