"""Each provider against a server that answers as the service's documentation says."""

from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from detection.retrieval.online import PROVIDERS, Access, OnlineError
from detection.retrieval.online.errors import RanOutError
from detection.retrieval.online.pages import Link
from tests.detection.retrieval.online.web import ARTICLE, Reply, as_html, as_json

WORDS = ("aqueduct", "frío")
KEY = "k3y-of-the-school"
ENDPOINTS = {
    "mediawiki": "api.test/",
    "openalex": "api.test/works",
    "searxng": "api.test/search",
    "brave": "api.test/res/v1/web/search",
}
NOTHING_FOUND = {
    "mediawiki": {"batchcomplete": True},
    "openalex": {"meta": {"count": 0}, "results": []},
    "searxng": {"query": "aqueduct", "results": [], "unresponsive_engines": []},
    "brave": {"type": "search", "query": {"original": "aqueduct"}},
}
each_provider = pytest.mark.parametrize("name", ENDPOINTS)


@pytest.fixture
def answering(web, pace):
    def provider(name, *replies):
        web.serve(ENDPOINTS[name], *replies)
        return PROVIDERS[name](Access("http://api.test/", KEY, "it@school.test"), pace)

    return provider


@each_provider
def test_an_empty_result_is_no_error_and_the_request_says_who_asks(web, answering, name):
    web.addresses["api.test"] = ["10.0.0.7"]
    assert answering(name, as_json(NOTHING_FOUND[name])).search(WORDS) == []
    assert "aqueduct frío" in web.seen[0].parameters.values()
    assert web.seen[0].headers["User-Agent"].startswith("Plagweb/1 (it@school.test)")


@each_provider
@pytest.mark.parametrize("reply", [as_html(), as_json({}), as_json([]), Reply(b"\xff"), Reply(status=400)])
def test_an_answer_of_another_shape_never_passes_for_an_empty_result(answering, name, reply):
    with pytest.raises(OnlineError) as raised:
        answering(name, reply).search(WORDS)
    assert KEY not in str(raised.value)


@each_provider
def test_waits_as_long_as_it_is_told_and_asks_again(answering, pace, name):
    slow_down = Reply(status=429, headers={"Retry-After": "7"})
    assert answering(name, slow_down, as_json(NOTHING_FOUND[name])).search(WORDS) == []
    assert pace.holds == [7]


def test_a_long_wait_given_as_a_date_ends_the_search(web, answering, pace):
    later = format_datetime(datetime.now(UTC) + timedelta(hours=2), usegmt=True)
    with pytest.raises(RanOutError, match="no more requests"):
        answering("openalex", Reply(status=429, headers={"Retry-After": later})).search(WORDS)
    assert pace.holds == [pytest.approx(7200, abs=300)]
    assert len(web.seen) == 1


def test_backs_off_further_each_time_and_then_gives_up(web, answering, pace):
    with pytest.raises(OnlineError, match="status 503"):
        answering("searxng", Reply(status=503)).search(WORDS)
    assert pace.holds == [5, 10, 20]


def test_mediawiki_ranks_its_articles_and_reads_them_through_the_api(web, answering):
    pages = [
        {"title": "Arch", "fullurl": "http://api.test/wiki/Arch", "index": 2},
        {"title": "Segovia", "fullurl": "http://api.test/wiki/Segovia", "index": 1},
    ]
    html = f'<div><p>{ARTICLE}<sup class="reference">[1]</sup></p></div>'
    wiki = answering("mediawiki", as_json({"query": {"pages": pages}}), as_json({"parse": {"text": html}}))
    links = wiki.search(WORDS)
    assert [link.title for link in links] == ["Segovia", "Arch"]
    assert wiki.read(links[0]).document.text == ARTICLE
    assert web.seen[1].parameters["page"] == "Segovia"


@pytest.mark.parametrize("code", ["maxlag", "ratelimited", "cirrussearch-too-busy-error"])
def test_mediawiki_asks_again_after_a_passing_error_inside_a_200(web, answering, pace, code):
    busy = as_json({"error": {"code": code}}, headers={"Retry-After": "6"})
    assert answering("mediawiki", busy, as_json(NOTHING_FOUND["mediawiki"])).search(WORDS) == []
    assert pace.holds == [6]
    assert web.seen[0].parameters["maxlag"] == "5"


def test_mediawiki_names_any_other_error_inside_a_200(answering):
    with pytest.raises(OnlineError, match="readapidenied"):
        answering("mediawiki", as_json({"error": {"code": "readapidenied"}})).search(WORDS)


def test_openalex_gives_pdfs_and_rebuilt_abstracts(web, answering):
    works = [
        {
            "id": "https://openalex.org/W1",
            "display_name": "Arches",
            "abstract_inverted_index": {"stone": [0, 2], "upon": [1]},
            "best_oa_location": {"pdf_url": "https://press.test/1.pdf"},
        },
        {"id": "https://openalex.org/W2", "abstract_inverted_index": None, "best_oa_location": None},
    ]
    assert answering("openalex", as_json({"results": works})).search(WORDS) == [
        Link("https://press.test/1.pdf", "Arches"),
        Link("https://openalex.org/W1", "Arches (abstract)", "stone upon stone"),
    ]
    assert web.seen[0].parameters["api_key"] == KEY


def test_openalex_runs_out(answering):
    with pytest.raises(RanOutError, match="allowance"):
        answering("openalex", as_json({"error": "Rate limit exceeded"}, 429)).search(WORDS)


def test_searxng_says_how_to_turn_json_on(answering):
    with pytest.raises(OnlineError, match=r"search\.formats"):
        answering("searxng", Reply(status=403)).search(WORDS)


def test_searxng_fails_only_if_silent_engines_leave_it_without_results(answering):
    silent = {"unresponsive_engines": [["qwant", "timeout"]]}
    some = as_json({**silent, "results": [{"url": None}, {"url": "http://site.test/", "title": "Site"}]})
    searxng = answering("searxng", some, as_json({**silent, "results": []}))
    assert searxng.search(WORDS) == [Link("http://site.test/", "Site")]
    with pytest.raises(OnlineError, match=r"qwant \(timeout\)"):
        searxng.search(WORDS)


def test_brave_gets_the_key_in_a_header_and_the_sites_do_not(web, answering):
    found = {"type": "search", "web": {"results": [{"url": "http://site.test/", "title": "Site"}]}}
    web.serve("site.test/", as_html())
    brave = answering("brave", as_json(found))
    assert ARTICLE in brave.read(brave.search(WORDS)[0]).document.text
    assert [seen.headers.get("X-Subscription-Token") for seen in web.seen] == [KEY, None]


@pytest.mark.parametrize(
    ("limit", "remaining", "hold"), [("1, 2000", "0, 50", 1), ("1, 2000", "1, 0", 9000), ("1, 0", "0, 0", 1)]
)
def test_brave_waits_for_the_window_that_is_used_up(answering, pace, limit, remaining, hold):
    headers = {"X-RateLimit-Limit": limit, "X-RateLimit-Remaining": remaining, "X-RateLimit-Reset": "1, 9000"}
    with pytest.raises(RanOutError):
        answering("brave", Reply(status=429, headers=headers)).search(WORDS)
    assert pace.holds[0] == hold


def test_brave_names_a_wrong_key(answering):
    refusal = as_json({"type": "ErrorResponse", "error": {"code": "SUBSCRIPTION_TOKEN_INVALID"}}, 422)
    with pytest.raises(OnlineError, match="does not accept the key"):
        answering("brave", refusal).search(WORDS)
