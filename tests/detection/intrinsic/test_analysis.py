import textwrap
from itertools import pairwise

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.intrinsic import METHODS, Style, analyse_style
from detection.intrinsic.ensemble import Proposal, decide
from detection.reading.document import Block, Document
from detection.spans import Span
from detection.text import Text
from tests.detection.intrinsic import essays
from tests.detection.intrinsic.essays import FOREIGN, HONEST, text_of, with_passage

SPLICED, PASSAGE = with_passage(FOREIGN)
EVERY_METHOD = [None, *METHODS]


def found(style: Style) -> list[Span]:
    return [Span(passage.start, passage.end) for passage in style.passages]


def test_a_foreign_passage_is_found_to_the_sentence():
    assert found(analyse_style(text_of(SPLICED))) == [PASSAGE]


def test_an_arabic_passage_is_found():
    string, passage = with_passage(essays.ARABIC_FOREIGN, essays.ARABIC_OPENING, essays.ARABIC_CLOSING)
    assert found(analyse_style(text_of(string))) == [passage]


def test_an_honest_essay_is_judged_and_left_alone():
    style = analyse_style(text_of(HONEST))
    assert style.curve
    assert (style.passages, style.skipped) == ((), ())


def test_the_curve_peaks_on_the_passage():
    curve = analyse_style(text_of(SPLICED)).curve
    inside = [point.value for point in curve if point.overlap(PASSAGE)]
    assert min(inside) > max(point.value for point in curve if not point.overlap(PASSAGE))


@pytest.mark.parametrize("method", EVERY_METHOD)
def test_what_the_caller_ignores_is_no_style_change(method):
    style = analyse_style(text_of(SPLICED), method, ignore=[PASSAGE])
    assert style.curve
    assert not any(span.overlap(PASSAGE) for span in (*style.passages, *style.curve))


@pytest.mark.parametrize("role", ["quotation", "table", "code", "heading", "footnote"])
def test_a_block_is_no_style_change(role):
    assert analyse_style(text_of(SPLICED, Block(PASSAGE.start, PASSAGE.end, role))).passages == ()


def test_hidden_text_is_no_style_change():
    assert analyse_style(Text(Document(SPLICED, hidden=(PASSAGE,)))).passages == ()


@pytest.mark.parametrize(
    "lines",
    [
        "Results And Their Discussion",
        "\n".join(f"plot {row} | 12.{row} | 40{row} | 0.3{row} | 17" for row in range(20)),
        "\n".join(f"for item_no in range({row}):\n    total_weight = weigh(item_no)" for row in range(20)),
    ],
)
def test_headings_tables_and_code_in_plain_text_are_not_judged(lines):
    string, span = with_passage(lines)
    style = analyse_style(text_of(string))
    assert style.curve
    assert not any(part.overlap(span) for part in (*style.passages, *style.curve))


@pytest.mark.parametrize(
    "restyle", [lambda part: part.replace(". ", ".  "), lambda part: textwrap.fill(part, 80)]
)
def test_spacing_changes_nothing(restyle):
    first, rest = HONEST.split("\n\n", 1)
    curves = (analyse_style(text_of(string)).curve for string in (HONEST, f"{restyle(first)}\n\n{rest}"))
    plain, restyled = ([point.value for point in curve] for curve in curves)
    assert plain == restyled


@pytest.mark.parametrize("method", EVERY_METHOD)
@pytest.mark.parametrize("string", ["", " \n", FOREIGN, "word " * 1000])
def test_a_text_too_short_to_judge_says_so(string, method):
    style = analyse_style(text_of(string), method)
    assert (style.passages, style.curve) == ((), ())
    assert "too short" in style.skipped[0].reason


def test_quotations_do_not_make_a_text_long_enough():
    assert (
        "too short" in analyse_style(text_of(HONEST), ignore=[Span(0, len(essays.OPENING))]).skipped[0].reason
    )


def test_another_language_is_skipped_by_default_but_open_to_the_papers():
    text = text_of("Wir haben hinter unserer Schule einen kleinen Garten angelegt. " * 60)
    assert "English and Arabic" in analyse_style(text).skipped[0].reason
    assert analyse_style(text, "stamatatos").curve


def test_a_method_with_nothing_to_compare_says_so():
    assert "fewer than two" in analyse_style(text_of(HONEST.replace("\n\n", " ")), "suarez").skipped[0].reason


def test_an_unknown_method_is_refused():
    with pytest.raises(ValueError, match="nfcp, stamatatos, suarez"):
        analyse_style(text_of(HONEST), "guess")


@pytest.mark.parametrize("method", [None, "nfcp", "stamatatos"])
def test_a_long_text_is_judged_in_every_part(method):
    string, passage = with_passage(FOREIGN, "\n\n".join([HONEST] * 20), "\n\n".join([HONEST] * 5))
    style = analyse_style(text_of(string), method)
    assert len(style.curve) <= 400
    assert (style.curve[0].start, style.curve[-1].end) == (0, len(string))
    assert max(point.value for point in style.curve if point.overlap(passage)) > 0.5


def test_weak_passages_are_shown_only_beside_a_convincing_one():
    weak = [Proposal(20, 25, 0.5), Proposal(22, 30, 0.45), Proposal(40, 45, 0.1)]
    assert decide(weak, 100) == []
    assert decide([Proposal(0, 5, 0.85), *weak], 100) == [Span(0, 5), Span(20, 25)]


def test_a_longer_document_needs_stronger_evidence():
    assert decide([Proposal(0, 5, 0.9)], 100) == [Span(0, 5)]
    assert decide([Proposal(0, 5, 0.9)], 2000) == []
    assert decide([Proposal(0, 5, 1.0)], 2000) == [Span(0, 5)]
    assert decide([Proposal(0, 100, 0.9)], 2000) == [Span(0, 100)]


PIECES = st.one_of(
    st.sampled_from(
        [HONEST, FOREIGN, essays.ARABIC_OPENING, "It is. " * 160, "and so on " * 900, "\n\n", "\0"]
    ),
    st.text(max_size=40),
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(PIECES, max_size=6), st.sampled_from(EVERY_METHOD), st.integers(0, 5000), st.integers(0, 900))
def test_any_text_gives_a_sound_result(pieces, method, start, length):
    string, ignore = " ".join(pieces), [Span(start, start + length)]
    style = analyse_style(text_of(string), method, ignore)
    assert bool(style.curve) != bool(style.skipped)
    for spans in (style.passages, style.curve):
        assert all(0 <= span.start < span.end <= len(string) for span in spans)
        assert all(span.end <= following.start for span, following in pairwise(spans))
    assert all(0 <= point.value <= 1 for point in style.curve)
    assert all(passage.reason.endswith(".") for passage in style.passages)
    assert msgspec.json.decode(msgspec.json.encode(style), type=Style) == style
    assert analyse_style(text_of(string), method, ignore) == style
