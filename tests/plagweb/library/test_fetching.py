from django.utils import timezone

from plagweb.checks.models import Job
from plagweb.library.models import Link
from tests import texts
from tests.detection.retrieval.online.web import ARTICLE, Reply, as_html
from tests.plagweb.school import figures, words_on, work

SHADE = Reply(texts.SHADE.encode(), headers={"Content-Type": "text/plain"})


def add(school, *addresses):
    page = school.administrator.send("add_addresses", school.collection, addresses="\n".join(addresses))
    work()
    return words_on(page)


def outcomes(school):
    return dict(school.collection.sources.values_list("title", "error"))


def test_pages_and_documents_become_sources_and_failures_get_a_reason(school, web):
    web.serve("a.example/page", as_html())
    web.serve("a.example/shade.txt", SHADE)
    add(school, "http://a.example/page", "http://a.example/shade.txt", "http://a.example/gone")
    assert outcomes(school) == {
        "Aqueducts": "",
        "http://a.example/shade.txt": "",
        "http://a.example/gone": "a.example answered with status 404.",
    }
    page = school.collection.sources.get(title="Aqueducts").text
    assert ARTICLE in page
    assert "Souvenir shop" not in page
    assert figures(school.upload("copy.txt", texts.COPIES_SHADE))["similarity"] > 0.6


def test_neither_an_address_nor_a_text_is_taken_twice(school, web):
    web.serve("a.example/one", SHADE)
    web.serve("a.example/mirror", SHADE)
    add(school, "http://a.example/one", "http://a.example/one#top")
    assert "Left out 1 that it had" in add(school, "http://a.example/one", "http://a.example/mirror")
    assert [seen.target for seen in web.seen] == ["/one", "/mirror"]
    assert school.collection.sources.count() == 1


def test_a_private_address_is_never_dialled(school, web):
    web.addresses["intranet.example"] = ["10.0.0.7"]
    add(school, "http://intranet.example/")
    assert outcomes(school) == {"http://intranet.example/": "intranet.example is not a public address."}
    assert not web.dialled


def test_a_bad_line_is_named_and_nothing_is_added(school, web):
    assert "Line 3: This is not an address" in add(school, "", "http://a.example/", "www.example.org")
    assert not web.seen


def test_a_failure_can_be_tried_again(school, web):
    web.serve("a.example/page", Reply(status=403), as_html())
    add(school, "http://a.example/page")
    school.administrator.send("steer_import", school.collection, action="retry")
    work()
    assert outcomes(school) == {"Aqueducts": ""}


def test_a_host_that_asks_for_a_pause_is_put_off_while_the_others_go_on(school, web):
    web.serve("busy.example/", Reply(status=429, headers={"Retry-After": "3600"}))
    web.serve("a.example/page", as_html())
    add(school, "http://busy.example/", "http://a.example/page")
    assert outcomes(school) == {"Aqueducts": ""}
    assert Link.objects.get().due_at > timezone.now()
    assert Job.objects.get().due_at > timezone.now()
    assert not figures(school.upload("essay.txt", texts.HONEST[0]))["complete"]
    school.administrator.send("steer_import", school.collection, action="stop")
    work()
    assert figures(school.assignment.submissions.get())["complete"]
