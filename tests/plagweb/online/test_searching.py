import re
from datetime import timedelta
from urllib.parse import unquote_plus

import pytest
from django.db.models import F
from django.utils import timezone

from plagweb.checks.jobs import Kind
from plagweb.courses.models import Submission
from plagweb.library.models import Source
from plagweb.online.models import Service, Turn
from plagweb.online.pages import forget_unused_pages
from tests import texts
from tests.detection.retrieval.online.web import Reply, as_html, as_json
from tests.plagweb.school import figures, file, run_due_jobs, work

RESULTS = as_json({"results": [{"url": "http://site.test/shade"}, {"url": "http://site.test/aqueducts"}]})


@pytest.fixture(autouse=True)
def sites(web):
    web.serve("api.test/search", RESULTS)
    web.serve("site.test/shade", as_html(texts.SHADE.replace("\n\n", "</p><p>"), "Shade and the City"))
    web.serve("site.test/aqueducts", as_html())


def turn_on(*names, budget=40):
    for name in names:
        settings = {"address": "http://api.test", "key": "key", "contact": "it@school.test", "budget": budget}
        Service.objects.create(name=name, enabled=True, **settings)


def hand_in_and_check_locally(school, essay):
    school.student.send("hand_in", school.assignment, files=file("essay.txt", essay))
    run_due_jobs(kind__in=[Kind.CHECK, Kind.COMPARE])
    return Submission.objects.get()


def test_nothing_leaves_the_server_by_default(school, web):
    submission = school.hand_in(school.student, texts.COPIES_SHADE + " See http://site.test/shade.")
    assert "The web was not searched" in school.teacher.reads("report", submission)
    assert web.dialled == []


def test_online_matches_join_the_local_report_later(school, web):
    turn_on("searxng")
    submission = hand_in_and_check_locally(school, texts.COPIES_SHADE)
    assert "SearXNG: still being searched" in school.teacher.reads("report", submission)
    assert (figures(submission)["similarity"], figures(submission)["complete"], web.seen) == (0, False, [])
    assert school.teacher.open("online_progress", submission, provider="searxng").status_code == 204

    work()
    assert "reload" in school.teacher.reads("online_progress", submission, provider="searxng")
    assert figures(submission)["similarity"] > 0.2
    assert figures(submission)["complete"]
    report = school.teacher.reads("report", submission)
    assert "http://site.test/shade, fetched" in report
    assert web.seen[0].parameters["q"] in report


def test_an_honest_essay_matches_none_of_the_pages_that_it_leads_to(school):
    turn_on("searxng")
    submission = school.hand_in(school.student, texts.HONEST[0])
    assert "2 pages compared" in school.teacher.reads("report", submission)
    assert figures(submission)["similarity"] == 0


def test_a_page_that_two_providers_find_counts_once(school):
    essay = texts.COPIES_SHADE + "\n\nhttp://site.test/shade"
    turn_on("cited")
    submission = school.hand_in(school.student, essay)
    alone = figures(submission)["similarity"]
    turn_on("searxng")
    school.teacher.send("recheck", submission)
    work()
    assert figures(submission)["similarity"] == alone > 0
    assert "1 source." in school.teacher.reads("report", submission)


def test_no_request_holds_a_name_an_address_an_id_or_a_phrase(school, web):
    turn_on("mediawiki", "openalex", "searxng", "brave", "cited")
    web.serve("api.test/", as_json({"batchcomplete": True}))
    web.serve("api.test/works", as_json({"results": []}))
    web.serve("api.test/res/v1/web/search", as_json({"type": "search"}))
    school.course.students.create(name="Ngozi Þórsdóttir", username="zibbet", ids=["7741902"])
    school.teacher.user.name = "Perpetua Oyelaran"
    school.teacher.user.save()
    cover = "Northwold Polytechnic\n\nStudent number: XQZ-7741902\n\nSupervisor: Dr Vantongeren\n\n"
    thanks = (
        "\n\nAs Oyelaran told Quince and Medlar, Þórsdóttir's (zibbet) notes are with Vantongeren at "
        "ferrous@mailhost.test and at http://site.test/~zibbet/notes, next to http://site.test/shade."
    )
    submission = school.hand_in(school.student, cover + texts.COPIES_SHADE + thanks)

    assert {search.state for search in submission.online_searches.all()} == {"searched"}
    sent = " ".join(unquote_plus(f"{seen.target} {seen.headers}") for seen in web.seen).lower()
    secrets = "northwold xqz 7741902 vantongeren oyelaran quince medlar þórsdóttir zibbet ferrous mailhost"
    assert [secret for secret in secrets.split() if secret in sent] == []
    words = texts.COPIES_SHADE.lower().split()
    assert not any(" ".join(words[start : start + 5]) in sent for start in range(len(words) - 4))
    assert "1 not fetched because the address holds a name" in school.teacher.reads("report", submission)


def test_the_file_name_is_withheld_when_no_author_is_known(school, web):
    turn_on("searxng")
    school.upload("Vukasin.txt", texts.COPIES_SHADE.replace(". ", ", says Vukasin of Ystrad. "))
    sent = " ".join(seen.target for seen in web.seen)
    assert "ystrad" in sent
    assert "vukasin" not in sent


def test_the_budget_holds_and_a_recheck_spends_none(school, web):
    turn_on("searxng", budget=2)
    submission = school.hand_in(school.student, texts.COPIES_SHADE)
    school.teacher.send("recheck", submission)
    school.teacher.send("retry_online", submission, provider="searxng")
    work()
    assert [seen.host for seen in web.seen].count("api.test") == 2
    assert re.search(
        r"the queries came from [5-7]\d% of the text", school.teacher.reads("report", submission)
    )
    assert figures(submission)["similarity"] > 0


@pytest.mark.parametrize(
    ("refusal", "reason"),
    [
        (Reply(status=403), "settings.yml"),
        (Reply(status=429, headers={"Retry-After": "900"}), "no more requests"),
    ],
)
def test_a_provider_that_fails_or_runs_out_shows_as_not_searched_until_retried(school, web, refusal, reason):
    turn_on("searxng")
    web.serve("api.test/search", refusal, RESULTS)
    submission = school.hand_in(school.student, texts.COPIES_SHADE)
    school.release(submission)
    for_staff, for_student = (
        person.reads("report", submission) for person in (school.teacher, school.student)
    )
    assert all("SearXNG: not searched" in report for report in (for_staff, for_student))
    assert all(text in for_staff and text not in for_student for text in (reason, "Retry SearXNG"))
    assert not figures(submission)["complete"]

    Turn.objects.update(next_at=timezone.now())
    school.teacher.send("retry_online", submission, provider="searxng")
    work()
    assert figures(submission)["complete"]
    assert figures(submission)["similarity"] > 0.2


def test_a_retry_that_fails_at_once_keeps_the_earlier_matches(school, web):
    turn_on("searxng")
    web.serve("api.test/search", RESULTS, Reply(status=403))
    submission = school.hand_in(school.student, texts.COPIES_SHADE)
    before = figures(submission)["similarity"]
    school.teacher.send("retry_online", submission, provider="searxng")
    assert figures(submission)["similarity"] == before > 0
    work()
    assert figures(submission)["similarity"] == before


def test_turning_a_provider_off_stops_the_searches_that_wait(school, web):
    turn_on("searxng")
    submission = hand_in_and_check_locally(school, texts.COPIES_SHADE)
    Service.objects.update(enabled=False)
    work()
    assert "The provider is turned off" in school.teacher.reads("report", submission)
    assert web.dialled == []


def test_evidence_outlives_the_page_and_the_cache(school, web):
    turn_on("searxng")
    submission = school.hand_in(school.student, texts.COPIES_SHADE)
    school.hand_in(school.classmate, texts.HONEST[0])
    assert [seen.host for seen in web.seen].count("site.test") == 2
    evidence = school.teacher.reads("match", submission, 1)

    web.serve("site.test/shade", Reply(status=404))
    Source.objects.update(created_at=F("created_at") - timedelta(days=40))
    forget_unused_pages()
    assert [source.url for source in Source.objects.all()] == ["http://site.test/shade"]
    assert school.teacher.reads("match", submission, 1)[-200:] == evidence[-200:]

    submission.online_searches.all().delete()
    forget_unused_pages()
    assert not Source.objects.exists()


def test_a_result_that_is_no_web_address_never_becomes_a_link(school, web):
    turn_on("openalex")
    abstract = {word: [place] for place, word in enumerate(texts.SHADE.split())}
    works = [
        {"id": url, "abstract_inverted_index": abstract} for url in ("javascript:go()", "http://a.test/\0")
    ]
    web.serve("api.test/works", as_json({"results": works}))
    submission = school.hand_in(school.student, texts.COPIES_SHADE)
    assert "2 of 2 pages could not be read" in school.teacher.reads("report", submission)
    assert not Source.objects.exists()


def test_an_address_in_an_essay_cannot_get_a_provider_held(school, web):
    turn_on("cited")
    web.serve("api.test/limited", Reply(status=429, headers={"Retry-After": "9000"}))
    school.hand_in(school.classmate, texts.HONEST[0] + " http://api.test/limited")
    turn_on("searxng")
    assert figures(school.hand_in(school.student, texts.COPIES_SHADE))["complete"]
