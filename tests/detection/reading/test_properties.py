"""The parsers are called directly here: a process for each example would be too slow."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.reading import Document, UnreadableError, joined, unmasked
from detection.reading.flags import flagged
from detection.reading.formats import html, latex, markdown, office, pdf
from detection.reading.formats.paragraphs import BLANK, PAGE, SHOWN, Paragraph, assemble, unmarked
from tests.detection.reading.files import PASSAGE, Run, doc_of, pdf_of

quick = settings(derandomize=True, max_examples=80, deadline=None)
WORDS = st.text("abcé𝐱ب", min_size=1, max_size=6)
RUNS = st.lists(st.tuples(WORDS, st.booleans(), st.booleans()), min_size=1, max_size=5)
PARAGRAPHS = st.lists(st.tuples(RUNS, st.sampled_from([None, "heading"])), min_size=1, max_size=4)


def assembled(paragraphs):
    return assemble(
        Paragraph(
            " ".join(PAGE * page + (BLANK + word + SHOWN if unseen else word) for word, unseen, page in runs),
            role,
        )
        for runs, role in paragraphs
    )


def assert_sound(document):
    document.text.encode()
    assert "\0" not in document.text
    assert unmarked(document.text) == document.text
    assert len(document.visible_text()) == len(document.text)
    for span in (*document.blocks, *document.hidden, *document.flags):
        assert 0 <= span.start < span.end <= len(document.text)
    assert list(document.page_starts) == sorted(document.page_starts)


@quick
@given(PARAGRAPHS)
def test_marks_become_the_right_offsets(paragraphs):
    document = assembled(paragraphs)
    runs = [run for own, _ in paragraphs for run in own]
    assert_sound(document)
    assert document.visible_text().split() == [word for word, unseen, _ in runs if not unseen]
    assert [document.text[at:].split()[0] for at in document.page_starts] == [
        word for word, _, page in runs if page
    ]
    headings = [" ".join(run[0] for run in own) for own, role in paragraphs if role]
    assert [block.of(document.text) for block in document.blocks] == headings


@quick
@given(st.lists(PARAGRAPHS.map(assembled), min_size=1, max_size=3))
def test_joining_keeps_every_span_on_its_words(documents):
    whole = joined(documents, ["name"] * len(documents))
    for kind in ("blocks", "hidden", "flags"):
        expected = [span.of(document.text) for document in documents for span in getattr(document, kind)]
        assert [span.of(whole.text) for span in getattr(whole, kind)] == expected


def test_joining_names_the_file_of_an_unread_part():
    whole = joined([Document("a"), Document("b", unread=("Page 2 is a picture.",))], ["a.txt", "b.pdf"])
    assert whole.unread == ("b.pdf: Page 2 is a picture.",)


@quick
@given(st.text("aeо𝐱α \u200b\u200d\u202e\u3164\u2800ب\u0301", max_size=40))
def test_flags_lie_within_the_text_and_unmasking_settles(text):
    assert_sound(flagged(Document(text)))
    assert unmasked(unmasked(text)) == unmasked(text)


FRAGMENTS = {
    html: '<p>|</p>|<a href="#n">1</a>|<li id="n">|<pre>|<i hidden>|<style>a{b:c}}|'
    '<p style="margin:;font-size:0">|&#xfdd0;|&#0;',
    markdown: "# |> |[^a]|[^a]: |```|<b hidden>|*|---",
    latex: r"{|}|$|%|\footnote|\section|\begin{quote}|\end{quote}|\begin{verbatim}|"
    r"\end{verbatim}|\cite|\item|[|\frac|\textcolor{white}|\'|\href|\begin{pmatrix}|\sqrt",
    office: r"{|}|\v |\par |\li720 |\u-10187?|\u0?|\'e9|\footnote |\cf9 |\fs1 |\*|\pard ",
}


@pytest.mark.parametrize("parser", FRAGMENTS, ids=["html", "markdown", "latex", "rtf"])
@quick
@given(st.data())
def test_broken_markup_gives_a_sound_document(parser, data):
    pieces = st.lists(
        st.sampled_from([*FRAGMENTS[parser].split("|"), "word ", "\n\n", "\ufdd1"]), max_size=12
    )
    source = "{\\rtf1 " * (parser is office) + "".join(data.draw(pieces))
    with suppress(UnreadableError):
        assert_sound(parser.parse(source.encode(), 1000))


@pytest.mark.parametrize(
    ("parser", "sample"),
    [(office, doc_of([(PASSAGE, 720)], "harbour")), (pdf, pdf_of([Run(PASSAGE)]))],
    ids=["doc", "pdf"],
)
@quick
@given(st.randoms(use_true_random=True))
def test_a_damaged_file_is_read_or_refused(parser, sample, random):
    damaged = bytearray(sample)
    for _ in range(len(sample) // 300):
        damaged[random.randrange(len(sample))] = random.randrange(256)
    with suppress(UnreadableError):
        assert_sound(parser.parse(bytes(damaged), 1000))
