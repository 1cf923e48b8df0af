from dataclasses import replace
from itertools import pairwise

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.alignment.match import Match, WordPair
from detection.attribution import Rules, Score, score, with_shared_quotations
from detection.reading import Block
from detection.spans import Span
from tests.detection.attribution.essays import LINE, OWN, PARAGRAPH, copied, essay, words_of

PROMPT = "Explain how a colony of bees reaches a decision, and say whether people could learn from it."
FIRST, SECOND, THIRD = (sentence.rstrip(".") + "." for sentence in PARAGRAPH.split(". "))


def reasons(result: Score) -> list[str]:
    return [exclusion.reason for exclusion in result.excluded]


def test_similarity_is_the_share_of_words_in_passages():
    text = essay(OWN, PARAGRAPH)
    result = score(text, [copied(text, PARAGRAPH)])
    assert result.words == len(f"{OWN} {PARAGRAPH}".split())
    assert result.similarity == len(PARAGRAPH.split()) / result.words
    assert msgspec.json.decode(msgspec.json.encode(result), type=Score) == result


def test_a_text_without_words_scores_nothing():
    assert score(essay("..."), []) == Score(words=0, similarity=0)


def test_hidden_words_do_not_dilute_the_figure():
    text = essay(OWN, PARAGRAPH, hidden=(Span(0, len(OWN)),))
    assert score(text, [copied(text, PARAGRAPH)]).similarity == 1


def test_a_passage_in_several_sources_counts_once_under_the_closest():
    text = essay(OWN, PARAGRAPH)
    matches = [copied(text, PARAGRAPH, f"classmate {number}", "lightly edited") for number in range(29)]
    [passage] = score(text, [*matches, copied(text, PARAGRAPH), copied(text, FIRST, "leaflet")]).passages
    assert passage.match.source == "book"
    assert sorted(passage.others) == sorted(match.source for match in matches)


def test_a_weaker_source_keeps_what_the_best_one_lacks_with_its_own_part_of_the_source():
    text = essay(OWN, PARAGRAPH)
    result = score(
        text, [copied(text, f"{FIRST} {SECOND}"), copied(text, f"{SECOND} {THIRD}", "web", "paraphrase")]
    )
    rest = result.passages[1]
    assert words_of(text, result.passages) == [f"{FIRST} {SECOND}", THIRD]
    assert f"{SECOND} {THIRD}"[rest.source_start : rest.source_end] == THIRD


def test_what_is_quoted_and_cited_is_left_out_with_the_words_that_lead_into_it():
    sentence = f'As Hale (2010) explains, "{LINE}" (p. 4).'
    text = essay(OWN, sentence)
    result = score(text, [copied(text, sentence)])
    assert (result.similarity, reasons(result)) == (0, ["quoted and cited"])
    assert words_of(text, result.excluded) == [f'"{LINE}"']


def test_a_long_lead_in_that_the_source_does_not_have_is_not_counted():
    sentence = f'Nobody in my family would have believed for one minute that "{LINE}" (Hale 4).'
    text = essay(OWN, sentence)
    assert score(text, [copied(text, sentence, pairs=copied(text, LINE).pairs)]).passages == ()


def test_the_writers_own_sentences_between_a_copy_and_a_quotation_are_trimmed_off():
    passage = f'{FIRST} {SECOND}\n\nI could hardly believe it at first. As one guide puts it, "{THIRD}"'
    text = essay(OWN, f"{passage} (Hale 4)")
    pairs = copied(text, f"{FIRST} {SECOND}").pairs + copied(text, THIRD).pairs
    result = score(text, [copied(text, passage, pairs=pairs)])
    assert words_of(text, result.passages) == [f"{FIRST} {SECOND}"]
    assert result.passages[0].group == "neither quoted nor cited"


def test_copying_beside_a_proper_quotation_still_counts():
    passage = f'{FIRST} {SECOND} "{THIRD}"'
    text = essay(OWN, f"{passage} (Hale 4)")
    result = score(text, [copied(text, passage)])
    assert words_of(text, result.passages) == [f"{FIRST} {SECOND}".rstrip(".")]
    assert result.passages[0].group == "neither quoted nor cited"
    assert words_of(text, result.excluded) == [f'"{THIRD}"']


def test_a_quotation_copied_with_its_citation_and_its_paragraph_counts():
    passage = f'{FIRST} In short, "{LINE}" (Hale 4). {SECOND}'
    text = essay(OWN, passage)
    assert words_of(text, score(text, [copied(text, passage)]).passages) == [passage]


def test_a_block_quotation_needs_a_citation():
    for lead_in, left_out in (("Hale (2010) writes:", ["quoted and cited"]), ("It goes like this:", [])):
        start = len(OWN) + len(lead_in) + 4
        text = essay(
            OWN, lead_in, PARAGRAPH, OWN, blocks=(Block(start, start + len(PARAGRAPH), "quotation"),)
        )
        assert reasons(score(text, [copied(text, PARAGRAPH)])) == left_out


def test_quotation_marks_around_most_of_an_essay_hide_nothing():
    for paragraphs in ([f'"{PARAGRAPH}" (Hale 4)'], [OWN, *[f'"{PARAGRAPH}" (Hale 4)'] * 3]):
        text = essay(*paragraphs)
        result = score(text, [copied(text, PARAGRAPH)])
        assert (words_of(text, result.passages), result.excluded) == ([PARAGRAPH], ())
        assert "quotation" in result.notes[0]


def shared_with_classmate(own: str, classmates: str, passage: str = LINE) -> Score:
    text, classmate = essay(OWN, own, OWN, OWN, OWN), essay(classmates, OWN)
    here, there = copied(text, passage), copied(classmate, passage)
    pair = WordPair(here.start, here.end, there.start, there.end, False)
    match = replace(here, source="b", source_start=there.start, source_end=there.end, pairs=(pair,))
    return score(text, with_shared_quotations({"a": [match]}, {"a": text, "b": classmate})["a"])


def test_a_line_that_two_classmates_both_quote_does_not_count():
    result = shared_with_classmate(f"We read that “{LINE}”.", f"The book has '{LINE}' in it.")
    assert (result.similarity, reasons(result)) == (0, ["quoted by both"])


def test_a_line_that_only_one_of_two_classmates_quotes_counts_for_both():
    assert shared_with_classmate(f"We read that “{LINE}”.", f"I think {LINE}.").similarity > 0
    assert shared_with_classmate(f"I think {LINE}.", f"We read that “{LINE}”.").similarity > 0


def test_pages_that_two_classmates_both_put_in_quotation_marks_count():
    pages = " ".join([PARAGRAPH] * 3)
    assert (
        shared_with_classmate(f"“{pages}”", f"“{pages}”", pages).passages[0].group == "quoted but not cited"
    )


def test_the_prompt_is_left_out_even_if_lightly_changed_and_so_are_its_headings():
    echo = PROMPT.replace("reaches", "arrives at")
    text = essay("Question one", echo, PARAGRAPH)
    template = essay("Question One:", PROMPT)
    matches = [copied(text, text.document.text)]
    result = score(text, matches, template=template)
    assert words_of(text, result.passages) == [PARAGRAPH]
    assert words_of(text, result.excluded) == [f"Question one\n\n{echo}".rstrip(".")]
    assert score(text, matches, Rules(template=False), template).similarity == 1


def test_a_phrase_that_the_prompt_happens_to_have_does_not_split_a_passage():
    text = essay(PARAGRAPH)
    template = essay("Watch the hive for several days while you take notes.")
    assert score(text, [copied(text, PARAGRAPH)], template=template).similarity == 1


def test_short_matches_and_cited_paraphrases_can_be_left_out():
    text = essay(f"{LINE}.", OWN, f"{PARAGRAPH} (Hale 4)")
    matches = [copied(text, LINE), copied(text, PARAGRAPH, kind="paraphrase")]
    assert len(score(text, matches).passages) == 2
    result = score(text, matches, Rules(cited_paraphrases=True, shorter_than=20))
    assert (result.similarity, reasons(result)) == (0, ["short match", "cited paraphrase"])


PIECES = [
    OWN,
    LINE,
    PROMPT,
    *"\"'“”«»()[]:.\t>",
    " ",
    "\n\n",
    " (Hale 4)",
    "¹",
    "\nReferences\n",
    "Hale, R. (2010).",
]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=25), st.data())
def test_any_score_is_disjoint_within_its_matches_and_independent_of_their_order(pieces, data):
    text = essay("".join(pieces))
    ends = st.lists(st.integers(0, len(text.document.text)), min_size=2, max_size=2, unique=True).map(sorted)
    matches = [
        Match(start, end, f"source {number}", 5, 50, "verbatim", 0.9)
        for number, (start, end) in enumerate(data.draw(st.lists(ends, max_size=6)))
    ]
    result = score(text, matches, template=essay(PROMPT))
    parts = sorted([*result.passages, *result.excluded], key=lambda part: part.start)
    assert all(one.start < one.end <= other.start for one, other in pairwise(parts))
    assert all(passage.overlap(passage.match) == passage.length for passage in result.passages)
    assert all(5 <= passage.source_start <= passage.source_end <= 50 for passage in result.passages)
    assert 0 <= result.similarity <= 1
    assert result == score(text, matches[::-1], template=essay(PROMPT))
