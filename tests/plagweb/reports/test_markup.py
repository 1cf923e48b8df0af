from html.parser import HTMLParser

from hypothesis import given, settings
from hypothesis import strategies as st

from detection.reading import Document
from plagweb.filters import percent
from plagweb.reports.markup import Mark, annotate, as_html


class Reader(HTMLParser):
    """Each visible character of a page, with the passages that mark it."""

    def __init__(self, html):
        super().__init__()
        self.characters, self.passages, self.tags = [], set(), set()
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.passages = set(map(int, dict(attributes).get("data-p", "").split()))

    def handle_endtag(self, tag):
        self.passages = set()

    def handle_data(self, data):
        self.characters += [(character, self.passages) for character in data if not character.isspace()]


@settings(derandomize=True, deadline=None)
@given(
    st.text("ab <>&\"'\n\r😀", max_size=60),
    st.lists(st.tuples(st.integers(0, 60), st.integers(1, 30)), max_size=5),
)
def test_every_character_is_shown_once_as_text_under_exactly_its_marks(text, stretches):
    marks = [
        Mark(start, start + length, "match", number) for number, (start, length) in enumerate(stretches, 1)
    ]
    reader = Reader(as_html(annotate(Document(text), marks)))
    assert reader.tags <= {"p", "mark"}
    assert reader.characters == [
        (character, {mark.passage for mark in marks if mark.start <= offset < mark.end})
        for offset, character in enumerate(text)
        if not character.isspace()
    ]


def test_a_share_is_never_rounded_to_none_or_all():
    assert [percent(share) for share in (0, 0.001, 0.235, 0.999, 1, None)] == [
        "0%",
        "<1%",
        "24%",
        "99%",
        "100%",
        "–",
    ]
