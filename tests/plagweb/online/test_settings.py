import pytest

from detection.retrieval.online import PROVIDERS
from plagweb.accounts.models import AuditEntry
from plagweb.online.models import Service
from tests.detection.retrieval.online.web import Reply, as_json
from tests.plagweb.school import words_on

KEY = "k3y-of-the-school"
USUAL = {"contact": "it@school.test", "budget": 40}


def test_every_provider_is_off_at_first_and_says_what_it_would_send(school):
    page = school.administrator.reads("providers")
    for name, kind in PROVIDERS.items():
        assert f"{kind.title} Off {kind.sends}" in page
        assert kind.sends in school.administrator.reads("provider", name)
    assert "en.wikipedia.org" in school.administrator.open("provider", "mediawiki").text
    assert school.administrator.open("provider", "unknown").status_code == 404


def test_a_key_is_kept_until_deleted_and_never_shown_again(school):
    school.administrator.send("provider", "brave", key=KEY, enabled="on", **USUAL)
    refused = school.administrator.send("provider", "brave", key=KEY, contact="nonsense")
    assert KEY not in refused.text + school.administrator.open("provider", "brave").text
    school.administrator.send("provider", "brave", key="", enabled="on", **USUAL)
    assert (Service.objects.get().key, Service.objects.get().enabled) == (KEY, True)
    school.administrator.send("provider", "brave", forget_key="on", **USUAL)
    assert (Service.objects.get().key, Service.objects.get().enabled) == ("", False)
    assert AuditEntry.objects.filter(subject_type="service").count() == 3


@pytest.mark.parametrize(
    ("name", "fields", "complaint"),
    [
        ("brave", {}, "cannot be used without it"),
        ("brave", {"key": "kéy"}, "unaccented"),
        ("cited", {"contact": ""}, "cannot be used without it"),
        ("cited", {"budget": 0}, "greater than or equal to 2"),
        ("searxng", {"address": "searx.test"}, "http and https"),
        ("mediawiki", {"address": "http://wiki.test/api.php?action=query"}, "question mark"),
    ],
)
def test_bad_settings_are_refused_with_a_reason(school, name, fields, complaint):
    assert complaint in words_on(school.administrator.send("provider", name, enabled="on", **USUAL | fields))
    assert not Service.objects.exists()


def test_the_test_button_tries_a_provider_without_turning_it_on(school, web):
    web.addresses["searxng"] = ["10.0.0.7"]
    web.serve("searxng:8888/search", Reply(status=403), as_json({"results": [{"url": "http://site.test/"}]}))

    def press():
        fields = {"address": "http://searxng:8888", "test": "", **USUAL}
        return words_on(school.administrator.send("provider", "searxng", **fields))

    assert "The test failed. SearXNG refuses JSON" in press()
    assert "answered a test query. Results: 1." in press()
    assert not Service.objects.get().enabled
