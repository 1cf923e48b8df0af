from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.alignment import Match, align, skipped_for
from detection.spans import Span
from detection.text import Excerpt, Text, models
from detection.training import disguising
from tests.detection.writing import (
    BEES,
    CLOSING,
    LIGHTHOUSE,
    LIGHTHOUSE_REWRITTEN,
    OPENING,
    babble,
    essay_with,
    text,
)

SOURCE = f"{BEES}\n\n{LIGHTHOUSE}"
SENTENCES = [LIGHTHOUSE[start:end] for start, end in text(LIGHTHOUSE).sentences]
SYNONYMS = LIGHTHOUSE.replace("built", "constructed").replace("vessel", "ship").replace("heavy", "massive")
PASSIVE = (
    "Whale oil was burned by its lamp until paraffin became cheaper, and the heavy lens was turned by a "
    "clockwork motor. The watch was shared by two keepers. The wicks were trimmed by them. Every passing "
    "vessel was recorded in a ledger."
)


def against(essay: Text, source: str = SOURCE) -> list[Match]:
    return align(essay, [Excerpt("source", 0, text(source))])


def source_side(match: Match, source: str = SOURCE) -> str:
    return source[match.source_start : match.source_end]


@pytest.mark.parametrize(
    ("passage", "kind"),
    [
        (LIGHTHOUSE, "verbatim"),
        (LIGHTHOUSE.replace("e", "е").replace("in", "i\u200bn"), "verbatim"),
        (SYNONYMS.replace("cheaper", "less dear").replace("Two", "A pair of"), "lightly edited"),
        (disguising.misspelled(LIGHTHOUSE, (), Random(0)), "lightly edited"),
        (disguising.every_fourth_replaced(LIGHTHOUSE, ["blue", "quite"], Random(0)), "lightly edited"),
        (" ".join(reversed(SENTENCES)), "lightly edited"),
        (LIGHTHOUSE_REWRITTEN, "paraphrase"),
    ],
    ids=["copy", "look-alikes", "synonyms", "misspelt", "every fourth", "reordered", "rewritten"],
)
def test_a_disguised_passage_is_found_whole(passage, kind):
    essay = essay_with(passage)
    (match,) = against(essay)
    assert (match.of(essay.visible), source_side(match), match.kind) == (passage, LIGHTHOUSE, kind)
    assert match.confidence > 0.9


def test_passive_voice_and_split_sentences():
    essay = essay_with(PASSIVE)
    (match,) = against(essay)
    assert (match.of(essay.visible), source_side(match)) == (PASSIVE, " ".join(SENTENCES[2:4]))


def test_words_shuffled_across_sentences():
    words = LIGHTHOUSE.split()
    passage = " ".join(Random(0).sample(words, len(words))) + "."
    (match,) = against(essay_with(passage))
    assert match.overlap(Span(len(OPENING), len(OPENING) + len(passage))) > 0.9 * len(passage)


@pytest.mark.parametrize("sentence", SENTENCES)
def test_one_copied_sentence_is_found(sentence):
    essay = essay_with(sentence)
    assert [match.of(essay.visible) for match in against(essay)] == [sentence]


def test_a_copy_that_starts_inside_a_sentence_leaves_the_writers_words_out():
    copied = LIGHTHOUSE[LIGHTHOUSE.index("the masons") :]
    essay = essay_with(f"My aunt, who knows about these things, once told me over dinner that {copied}")
    assert [match.of(essay.visible) for match in against(essay)] == [copied]


def test_the_writers_own_sentence_between_two_copies_is_not_matched():
    own = "To me that sounds like a miserable way of earning a living, whatever the wages were."
    essay = essay_with(" ".join([*SENTENCES[:2], own, *SENTENCES[2:]]))
    assert [match.of(essay.visible) for match in against(essay)] == [
        " ".join(SENTENCES[:2]),
        " ".join(SENTENCES[2:]),
    ]


def test_honest_writing_on_the_same_topic_is_left_alone():
    honest = (
        "A lighthouse warns ships away from rocks at night. Each tower flashes in its own rhythm, so a "
        "sailor can tell which coast he is passing. Keepers used to live beside the lamp with their "
        "families, but satellites have made their work needless, and many stations are now hotels."
    )
    assert against(essay_with(honest)) == []


def test_pairs_show_which_words_are_shared_and_which_are_swapped():
    essay = essay_with(SYNONYMS)
    (match,) = against(essay)
    pairs = [
        (essay.visible[p.start : p.end], SOURCE[p.source_start : p.source_end], p.swapped)
        for p in match.pairs
    ]
    swaps = [(own, theirs) for own, theirs, swapped in pairs if swapped]
    assert swaps == [("constructed", "built"), ("massive", "heavy"), ("ship", "vessel")]
    assert all(own == theirs for own, theirs, swapped in pairs if not swapped)


def test_a_synonym_is_paired_even_where_the_sentence_was_rebuilt():
    essay = essay_with(LIGHTHOUSE_REWRITTEN)
    (match,) = against(essay)
    swaps = [
        (essay.visible[p.start : p.end], SOURCE[p.source_start : p.source_end])
        for p in match.pairs
        if p.swapped
    ]
    assert any("ship" in own and "vessel" in theirs for own, theirs in swaps)


def test_every_source_gets_its_match_at_its_own_offsets_in_any_order():
    excerpts = [Excerpt(f"mirror {number}", 1000 * number, text(SOURCE)) for number in range(6)]
    matches = align(essay_with(LIGHTHOUSE_REWRITTEN), excerpts)
    assert [match.source_start for match in matches] == [1000 * n + len(BEES) + 2 for n in range(6)]
    assert align(essay_with(LIGHTHOUSE_REWRITTEN), excerpts[::-1]) == matches


def test_without_the_model_words_still_decide_and_the_gap_is_named(tmp_path, monkeypatch):
    def offline(*_):
        raise ConnectionError

    monkeypatch.setenv("PLAGWEB_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(models.Model, "_install", offline)
    essay = essay_with(LIGHTHOUSE_REWRITTEN)
    assert [match.kind for match in against(essay)] == ["paraphrase"]
    assert [skipped.analysis for skipped in skipped_for(essay)] == ["paraphrase by meaning"]


def test_a_long_copy_is_one_match():
    book = babble(1, 600)
    assert [(match.length, match.kind) for match in against(text(book), book)] == [(len(book), "verbatim")]


@pytest.mark.parametrize("written", ["", "...", "word", "the " * 3000, "Same words again. " * 500])
def test_empty_and_repetitive_texts_are_survived(written):
    assert against(text(written)) == against(essay_with(BEES), written) == []
    assert all(match.kind == "verbatim" for match in against(text(written), written))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, 10_000), st.floats(0, 0.6), st.integers(1, 8))
def test_matches_and_pairs_are_ordered_and_stay_inside_their_texts(seed, rate, sentences):
    source = f"{babble(seed, sentences)} {LIGHTHOUSE}"
    passage = disguising.randomly_edited(rate)(source, CLOSING.split(), Random(seed))
    essay = essay_with(passage)
    matches = against(essay, source)
    assert matches or rate > 0.4
    for match in matches:
        assert 0 <= match.start < match.end <= len(essay.visible)
        assert 0 <= match.source_start < match.source_end <= len(source)
        for view in (match, match.mirrored("essay")):
            edges = [view.start, *(edge for pair in view.pairs for edge in pair[:2]), view.end]
            assert all(before <= after for before, after in pairwise(edges))
