from tests import texts
from tests.detection.retrieval.online.web import Reply, as_html
from tests.plagweb.school import figures, words_on, work

BASE = "http://repository.example/oai"
LANDING_PAGE = Reply(
    b'<html><head><meta name="citation_pdf_url" content="/files/1"></head><body>An abstract.</body></html>',
    headers={"Content-Type": "text/html"},
)


def answer(content):
    head = '<?xml version="1.0" encoding="UTF-8"?><OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">'
    return Reply(f"{head}<responseDate>2026-03-04T10:00:00Z</responseDate>{content}</OAI-PMH>".encode())


def listing(*records, token=""):
    return answer(f"<ListRecords>{''.join(records)}<resumptionToken>{token}</resumptionToken></ListRecords>")


def record(number, **fields):
    lists = {name: [value] if isinstance(value, str) else value for name, value in fields.items()}
    elements = "".join(f"<dc:{name}>{each}</dc:{name}>" for name, values in lists.items() for each in values)
    names = 'xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/"'
    metadata = f"<metadata><oai_dc:dc {names}>{elements}</oai_dc:dc></metadata>"
    return f"<record><header><identifier>oai:example:{number}</identifier></header>{metadata}</record>"


def withdrawn(number):
    return f'<record><header status="deleted"><identifier>oai:example:{number}</identifier></header></record>'


def harvest(school, **fields):
    school.administrator.send("harvest", school.collection, **{"url": f"{BASE}?verb=Identify", **fields})
    work()
    return dict(school.collection.sources.values_list("title", "error"))


def asked(web):
    return [seen.parameters for seen in web.seen if seen.target.startswith("/oai")]


def test_a_harvest_follows_its_tokens_and_takes_the_fullest_text_of_each_record(school, web):
    first = listing(
        record(1, title="Shade", identifier=["ISBN 123", "http://repository.example/items/1"]),
        record(2, title="Handbook", identifier=["http://a.example/2", "http://repository.example/2.txt"]),
        token="a/b&amp;c",
    )
    second = listing(
        record(3, title="Closed", identifier="http://repository.example/items/3"),
        record(
            4, title="On paper", description="Kept in\x0c the basement.", relation="http://a.example/x.pdf"
        ),
        record(5, title="Bare"),
    )
    web.serve("repository.example/oai", first, second)
    web.serve("repository.example/items/1", LANDING_PAGE)
    web.serve("repository.example/files/1", Reply(texts.as_pdf(texts.SHADE)))
    web.serve("repository.example/2.txt", Reply(texts.HANDBOOK.encode()))
    web.serve("repository.example/items/3", as_html())
    assert harvest(school, set_spec="theses") == {
        "Shade": "",
        "Handbook": "",
        "Closed (record page only)": "",
        "On paper (abstract only)": "",
        "Bare": "The record has no address and no abstract.",
    }
    assert asked(web) == [
        {"verb": "ListRecords", "metadataPrefix": "oai_dc", "set": "theses"},
        {"verb": "ListRecords", "resumptionToken": "a/b&c"},
    ]
    assert "5 records listed" in school.administrator.reads("collection", school.collection)
    assert figures(school.upload("copy.txt", texts.COPIES_SHADE))["similarity"] > 0.6


def test_a_later_harvest_asks_for_what_is_new_and_removes_what_was_withdrawn(school, web):
    old, new = (record(n, title=str(n), description=f"Abstract number {n}.") for n in (1, 2))
    web.serve("repository.example/oai", listing(old), listing(withdrawn(1), new))
    harvest(school)
    assert harvest(school) == {"2 (abstract only)": ""}
    assert asked(web)[1]["from"] == "2026-03-04"


def test_a_harvest_that_broke_off_goes_on_from_its_token(school, web):
    last = listing(record(1, title="Last", description="Words."))
    web.serve("repository.example/oai", listing(token="2"), Reply(status=403), last)
    harvest(school)
    assert "answered with status 403" in school.administrator.reads("collection", school.collection)
    assert harvest(school) == {"Last (abstract only)": ""}
    assert asked(web)[2]["resumptionToken"] == "2"


def test_an_expired_token_starts_the_list_anew(school, web):
    expired, nothing = (
        answer(f'<error code="{code}"/>') for code in ("badResumptionToken", "noRecordsMatch")
    )
    web.serve("repository.example/oai", listing(token="2"), expired, nothing)
    harvest(school)
    harvest(school)
    assert asked(web)[2] == asked(web)[0]
    assert school.collection.harvests.values_list("running", "error").get() == (False, "")


def test_a_repository_that_loops_or_is_none_ends_with_a_reason(school, web):
    web.serve("repository.example/oai", as_html(), listing(token="same"))
    harvest(school)
    assert "did not answer as an OAI-PMH repository" in school.collection.harvests.get().error
    harvest(school)
    assert "keeps sending the same page" in school.collection.harvests.get().error


def test_trust_reaches_the_repository_and_no_host_that_it_names(school, web):
    web.addresses = {"repository.example": ["10.0.0.1"], "payroll.example": ["10.0.0.2"]}
    own, other = "http://repository.example/1.txt", "http://payroll.example/2.txt"
    records = record(1, title="Own", identifier=own), record(2, title="Other", identifier=other)
    web.serve("repository.example/oai", listing(*records))
    web.serve("repository.example/1.txt", Reply(texts.SHADE.encode()))
    assert harvest(school) == {}
    assert not web.dialled
    assert harvest(school, trusted="on") == {"Own": "", "Other": "payroll.example is not a public address."}
    assert set(web.dialled) == {"10.0.0.1"}


def test_an_address_that_is_not_on_the_web_is_refused(school):
    page = school.administrator.send("harvest", school.collection, url="repository.example/oai")
    assert "Only plain http and https" in words_on(page)
