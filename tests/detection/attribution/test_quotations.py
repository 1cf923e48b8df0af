import pytest

from detection.attribution.page import Page
from detection.attribution.quotations import find_quotations
from detection.reading import Block
from detection.spans import Span
from tests.detection.attribution.essays import LINE, OWN, PARAGRAPH, essay, words_of


def quoted(*paragraphs: str, **structure) -> list[str]:
    text = essay(*paragraphs, **structure)
    return [words.strip() for words in words_of(text, find_quotations(Page(text)))]


ENGLISH = ['"…"', "“…”", "'…'", "‘…’", "``…''"]
GERMAN = ["„…“", "„…”", "‚…‘", "»…«", "›…‹"]
FRENCH = ["«…»", "« … »", "«\u00a0…\u00a0»", "‹…›"]
OTHERS = ["”…”", "»…»", "「…」"]


@pytest.mark.parametrize("marks", [*ENGLISH, *GERMAN, *FRENCH, *OTHERS])
def test_every_kind_of_mark_pairs_up_twice_in_a_row(marks):
    first, second = marks.replace("…", LINE), marks.replace("…", "bees vote")
    assert quoted(f"It is said that {first}, or in short {second} at home.") == [first, second]


def test_guillemets_of_both_directions_in_one_text():
    assert quoted("Il dit « les abeilles votent » ici.", "Er sagt »Bienen wählen« hier.") == [
        "« les abeilles votent »",
        "»Bienen wählen«",
    ]


def test_apostrophes_are_not_quotation_marks():
    assert quoted("It's the bees' choice, as it was in the '90s, and it isn't the keepers' to make.") == []


def test_a_single_quotation_runs_past_apostrophes_inside_it():
    line = "'the scouts' dances aren't for show'"
    assert quoted(f"He says {line} at the start.") == [line]


def test_a_quotation_inside_another_is_part_of_it():
    line = "“they call it ‘piping’ in the trade”"
    assert quoted(f"She adds that {line}.") == [line]


def test_a_stray_mark_does_not_turn_the_quotations_after_it_inside_out():
    assert quoted(f'The box is 12" wide and "never full. {OWN} He says "{LINE}" too.') == [f'"{LINE}"']


def test_a_quotation_of_two_paragraphs_opens_twice_and_closes_once():
    assert quoted(f'"{OWN}', f'"{PARAGRAPH}"', "So it goes.") == [f'"{OWN}\n\n"{PARAGRAPH}"']


def test_a_quotation_may_start_with_an_ellipsis_or_span_lines():
    assert quoted('He ends: ". . . and so\nthey leave".') == ['". . . and so\nthey leave"']


def test_hidden_marks_quote_nothing():
    assert quoted(f'"{LINE}"', hidden=(Span(0, 1), Span(len(LINE) + 1, len(LINE) + 2))) == []


def test_the_files_own_block_quotations_join_up():
    second = len(OWN) + 2
    blocks = (Block(0, len(OWN), "quotation"), Block(second, second + len(PARAGRAPH), "quotation"))
    assert quoted(OWN, PARAGRAPH, "So it goes.", blocks=blocks) == [f"{OWN}\n\n{PARAGRAPH}"]


@pytest.mark.parametrize(
    "block",
    [
        f"> {LINE}\n> {LINE}",
        f"    {LINE}\n    {LINE}",
        f"\t{PARAGRAPH}",
        f"{LINE},\n{LINE}. (p. 16)",
        f"{PARAGRAPH} (Hale, 2010, p. 4)",
    ],
)
def test_block_quotations_in_plain_text(block):
    assert quoted("Hale puts it this way:", block, OWN) == [block.strip()]


def test_an_indented_paragraph_after_a_colon_is_only_a_paragraph_where_all_are_indented():
    wrapped = "\tMy grandmother kept bees\nbehind the mill."
    assert quoted(wrapped, wrapped, "I have two reasons:", wrapped, wrapped) == []
