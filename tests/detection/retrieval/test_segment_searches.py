from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from detection.reading import Document
from detection.retrieval import Entry, Index, Scope
from detection.retrieval.merging import search_segments
from detection.retrieval.planning import MAX_QUERIES, in_search_order, plan_searches
from detection.spans import Span
from detection.text import Text

# Made-up words, so that no two stretches share one by chance.
WORDS = ["".join(letters) + "q" for letters in product("bdfgkpvz", "aou", "xjw", "bdfgkpvz", "aou", "xjw")]


def prose(first, count):
    words = [WORDS[number % len(WORDS)] for number in range(first, first + count)]
    return " ".join(f"The {' '.join(words[at : at + 9])}." for at in range(0, count, 9))


def text_of(string):
    return Text(Document(string))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(1, 900), st.sets(st.floats(0, 1), max_size=12), st.sampled_from([None, "soleman"]))
def test_segments_cover_the_text_with_at_most_one_query_per_50_words(count, places, method):
    text = text_of(prose(0, count))
    segments = plan_searches(text, [int(place * len(text.visible)) for place in places], method=method)
    assert "".join(segment.of(text.visible) for segment in segments) == text.visible
    assert len(in_search_order(segments)) <= max(1, len(text.words) / 50)
    for segment in segments:
        assert all(query.overlap(segment) == query.length for query in segment.queries)


def test_a_text_without_words_has_no_segments():
    assert plan_searches(text_of(" ... "), []) == ()


def test_rare_and_repeated_words_come_first_and_function_words_never():
    [query] = in_search_order(
        plan_searches(text_of("The good people saw an ibex. Ibexes like the Frío."), [])
    )
    assert set(query.words[:2]) == {"ibex", "frío"}
    assert not {"the", "an", "ibexes"} & set(query.words)


def test_the_paper_slides_ten_words_over_the_top_fifteen():
    queries = [
        query.words for query in in_search_order(plan_searches(text_of(prose(0, 400)), [], (), "soleman"))
    ]
    assert [len(words) for words in queries] == [10] * 6
    assert all(one[1:] == other[:-1] for one, other in pairwise(queries))


def test_a_thesis_gets_a_bounded_number_of_queries_with_its_suspect_passage_first():
    text = text_of(prose(0, 30_000))
    suspect = Span(100_000, 102_000)
    queries = in_search_order(plan_searches(text, [], [suspect]))
    assert len(queries) == MAX_QUERIES
    assert sum(query.overlap(suspect) for query in queries[:8]) == suspect.length
    assert queries[-1].start > 0.99 * len(text.visible)


@pytest.fixture
def search(tmp_path):
    def run(sources, text, borders=(), method=None):
        Index(tmp_path).rebuild(Entry(key, Document(source)) for key, source in sources.items())
        return search_segments(
            text, plan_searches(text, borders, (), method), [Scope(Index(tmp_path))], method
        )

    return run


@pytest.mark.parametrize("method", [None, "soleman"])
def test_each_segment_finds_its_own_source(search, method):
    first, second = prose(0, 180), prose(500, 180)
    sources = {"first": first, "second": second, "unrelated": prose(1000, 180)}
    segments, leads = search(sources, text_of(f"{first} {second}"), [len(first) + 1], method)
    assert [[found.source for found in segment.found] for segment in segments] == [["first"], ["second"]]
    assert segments[1].queries[0].sources == ("second",)
    assert sorted(leads) == ["first", "second"]


def test_near_duplicates_collapse_into_one_but_a_source_with_more_to_offer_stays(search):
    page, extra = prose(0, 90), prose(500, 90)
    mirrors = {f"mirror {number}": f"{prose(900, 9 * number)} {page}" for number in range(1, 4)}
    _, leads = search({**mirrors, "longer": f"{page} {extra}"}, text_of(f"{page} {extra}"))
    assert leads == ("longer",)


def test_one_strong_result_outranks_a_book_that_every_query_hits_by_chance(search):
    filler = prose(2000, 60)
    books = {
        f"book {book}": " ".join(
            f"{' '.join(WORDS[at + book : at + 45 : 5])}. {prose(2000 + 400 * book, 90)}"
            for at in range(0, 900, 45)
        )
        for book in range(5)
    }
    essay = text_of(prose(0, 900))
    _, leads = search({**books, "source": f"{prose(0, 45)} {filler}"}, essay)
    assert leads[0] == "source"
