import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.reading import Document
from detection.retrieval.online import Outgoing
from detection.spans import Span
from detection.text import Text
from tests.detection.retrieval.online.web import ARTICLE

ROSTER = ["Åsa Lindqvist-Okoro", "asa.lq@school.test", "Tam O'Rourke", "s2041877", "王伟"]


def sent(essay, roster=ROSTER, **structure):
    queries = Outgoing(Text(Document(essay, **structure)), roster).keyword_queries(100)
    return {word for query in queries for word in query.words}


def around(sentence):
    """Amid common words, so that any rare word of the sentence would make it into a query."""
    plain = "It was a good day for all of us and we had so much to do that we did not go out at all. " * 4
    return f"{plain}\n{sentence}\n{plain}"


def test_rare_words_are_sent():
    assert {"zebrafish", "frío"} <= sent(around("We saw a zebrafish in the Frío."))


@pytest.mark.parametrize(
    "name",
    [
        "Lindqvist",
        "LINDQVIST",
        "Okoro's",
        "Asa",
        "Åsas",
        "O’Rourke",
        "asalindqvist",
        "Lіndqvіst",
        "Ok\u200boro",
    ],
)
def test_a_name_on_the_roster_is_withheld_in_any_spelling(name):
    assert sent(around(f"We saw {name} with a zebrafish.")) == sent(around("We saw it with a zebrafish."))


@pytest.mark.parametrize(
    ("line", "secrets"),
    [
        ("Write to quill.ferro@mailhost.test about the zebrafish.", "quill ferro mailhost"),
        ("Write to quill [at] mailhost.test about the zebrafish.", "quill mailhost"),
        ("My zebrafish has the number XQZ-20418-KV on it.", "xqz 20418 kv"),
        ("See @quillferro and https://blog.test/ferrous for a zebrafish.", "quillferro ferrous"),
        ("Supervisor: Dr Ingeborg Vantongeren\nVantongeren has a zebrafish.", "ingeborg vantongeren"),
        ("A zebrafish.\n\nIngeborg van Tongeren 3\n", "ingeborg tongeren"),
        ("We saw 王伟 with a zebrafish.", "王 伟"),
    ],
)
def test_addresses_ids_and_people_whom_no_roster_lists_are_withheld(line, secrets):
    words = sent(around(line))
    assert "zebrafish" in words
    assert not words & set(secrets.split())


def test_the_cover_page_is_withheld_and_its_names_everywhere():
    words = sent(
        "Northwold Polytechnic\n\nMirela Vukasin\n\nhydrology module\n\n" + around("Vukasin's gecko.")
    )
    assert "gecko" in words
    assert not words & {"northwold", "mirela", "vukasin", "hydrology"}


def test_a_sparse_first_page_is_a_cover_even_with_a_sentence_on_it():
    cover = "I declare that I wrote all of this by myself while I was living in Ystradgynlais with my aunt.\n"
    assert "ystradgynlais" in sent(cover + around(""))
    assert "ystradgynlais" not in sent(cover + around(""), page_starts=(0, len(cover)))


def test_acknowledgements_are_withheld():
    assert "bartholomew" not in sent(around("Acknowledgements\nI thank my brother Bartholomew."))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.from_regex(r"[A-ZÉØ][a-zéñß]{3,12}", fullmatch=True), st.integers(0, 60), st.booleans())
def test_no_roster_name_is_sent_wherever_it_stands(name, place, shouted):
    words = ARTICLE.split()
    words.insert(place, name.upper() if shouted else name)
    assert not sent(" ".join(words), [f"Kim {name}"]) & {name.lower(), name.upper().lower()}


def test_suspect_passages_are_asked_about_first():
    essay = " ".join([ARTICLE] * 5)
    suspect = Span(len(essay) - 50, len(essay))
    queries = Outgoing(Text(Document(essay)), [], suspect=[suspect]).keyword_queries(3)
    assert [bool(query.overlap(suspect)) for query in queries] == [True, False, False]


def test_cited_addresses_are_completed_and_personal_ones_left_out():
    essay = """See (https://wiki.test/Arch_(bridge)), www.site.test/a. Also doi:10.1000/xyz12; and
        https://wiki.test/Arch_(bridge)#History, <http://news.test/?id=7>. Mine: https://blog.test/lindqvist
        https://school.test/~s2041877/ https://forms.test/?to=someone%40school.test ftp://files.test/a"""
    cited = Outgoing(Text(Document(essay)), ROSTER).cited_addresses()
    assert sum(not query.words for query in cited) == 3
    assert [address for query in cited for address in query.words] == [
        "https://wiki.test/Arch_(bridge)",
        "https://www.site.test/a",
        "https://doi.org/10.1000/xyz12",
        "http://news.test/?id=7",
    ]
