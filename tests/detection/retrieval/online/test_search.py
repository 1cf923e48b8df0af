import pytest
from fpdf import FPDF

from detection.reading import Document
from detection.retrieval.online import PROVIDERS, Access, Budget, Outgoing, search_online
from detection.text import Text
from tests.detection.retrieval.online.doubles import MemoryCache
from tests.detection.retrieval.online.web import ARTICLE, Reply, as_html, as_json

ESSAY = " ".join(f"{ARTICLE} So says the {bird}." for bird in ["hoopoe", "wryneck", "dotterel", "avocet"] * 3)


def results(*urls):
    return as_json({"results": [{"url": url} for url in urls]})


@pytest.fixture
def search(pace):
    cache = MemoryCache()

    def run(name, essay=ESSAY, **budget):
        provider = PROVIDERS[name](Access("http://api.test", "key", "it@school.test"), pace)
        return search_online(provider, Outgoing(Text(Document(essay)), []), cache, Budget(**budget))

    return run


def test_a_page_is_reduced_to_its_main_text_and_fetched_once(web, search):
    web.serve("api.test/search", results("http://site.test/"))
    web.serve("site.test/", as_html())
    outcome = search("searxng")
    (page,) = outcome.pages
    assert (outcome.state, page.url, page.title) == ("searched", "http://site.test/", "Aqueducts")
    assert page.document.text == f"Aqueducts\n\n{ARTICLE}"
    assert search("searxng").pages == (page,)
    assert [seen.host for seen in web.seen].count("site.test") == 1


def test_a_cited_pdf_is_read(web, search):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica")
    pdf.multi_cell(0, text=ARTICLE)
    web.serve("site.test/a.pdf", Reply(bytes(pdf.output()), headers={"Content-Type": "application/pdf"}))
    (page,) = search("cited", "See http://site.test/a.pdf.").pages
    assert page.document.text.split() == ARTICLE.split()


@pytest.mark.parametrize("budget", [1, 2, 5])
def test_shorter_queries_follow_empty_results_within_the_budget(web, search, budget):
    web.serve("api.test/", as_json({"batchcomplete": True}))
    outcome = search("mediawiki", queries=budget)
    sent = [tuple(seen.parameters["gsrsearch"].split()) for seen in web.seen]
    assert [len(words) for words in sent] == [6, 3, 6, 3][:budget]
    assert [query.words for query in outcome.queries] == sent


@pytest.mark.parametrize(
    ("reply", "state"),
    [
        (Reply(status=403), "failed"),
        (Reply(status=503), "failed"),
        (Reply(status=429, headers={"Retry-After": "900"}), "ran out"),
    ],
)
def test_a_provider_that_stops_midway_keeps_what_it_found(web, search, reply, state):
    web.serve("api.test/search", results("http://site.test/"), reply)
    web.serve("site.test/", as_html())
    outcome = search("searxng")
    assert (outcome.state, len(outcome.queries), len(outcome.pages)) == (state, 1, 1)
    assert outcome.reason


def test_running_out_of_time_is_reported(web, search):
    assert search("searxng", seconds=0).state == "ran out"
    assert web.seen == []


def test_pages_that_cannot_be_read_are_listed_with_their_reasons(web, search):
    web.addresses["api.test"] = ["10.0.0.7"]
    web.serve("site.test/good", as_html())
    web.serve("site.test/blank", Reply(b"<html><body></body></html>", headers={"Content-Type": "text/html"}))
    web.serve("site.test/image", Reply(b"\x89PNG\r\n\x1a\n" + bytes(range(256))))
    paths = ["site.test/gone", "site.test/good", "site.test/blank", "site.test/image", "api.test/admin"]
    outcome = search("cited", " ".join(f"http://{path}" for path in paths))
    assert (outcome.state, len(outcome.pages), len(outcome.unread)) == ("failed", 1, 4)
    assert "404" in outcome.unread[0].reason
    assert "not a public address" in outcome.unread[-1].reason


@pytest.mark.parametrize(("status", "state"), [(403, "searched"), (429, "ran out")])
def test_an_unread_result_calls_for_a_retry_only_if_a_retry_could_read_it(web, search, status, state):
    web.serve("api.test/search", results("http://site.test/", "http://paywall.test/"))
    web.serve("site.test/", as_html())
    web.serve("paywall.test/", Reply(status=status))
    outcome = search("searxng")
    assert (outcome.state, [page.url for page in outcome.unread]) == (state, ["http://paywall.test/"])


def test_a_search_whose_pages_are_all_unreadable_has_failed(web, search):
    web.serve("api.test/search", results("http://site.test/gone"))
    assert search("searxng").state == "failed"


def test_a_retry_gets_past_the_pages_that_used_up_the_budget(web, search):
    for number in range(3):
        web.serve(f"site.test/{number}", as_html())
    essay = " ".join(f"http://site.test/{number}" for number in range(3))
    first, second = search("cited", essay, pages=2), search("cited", essay, pages=2)
    assert (first.state, len(first.pages)) == ("ran out", 2)
    assert (second.state, len(second.pages)) == ("searched", 3)
