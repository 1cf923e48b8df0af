import shutil

from detection.reading import read
from plagweb.checks import jobs, tasks
from plagweb.library import importing
from plagweb.library.models import Archive
from tests import texts
from tests.plagweb.school import figures, file, words_on, work


def test_a_zip_is_unpacked_with_a_reason_for_each_failure_and_no_double(school):
    entries = {
        "a/shade.docx": texts.as_docx(texts.SHADE),
        "handbook.txt": texts.HANDBOOK,
        "again.txt": texts.HANDBOOK,
    }
    zipped = texts.as_zip({**entries, "empty.txt": "", "__MACOSX/._shade.docx": "x"})
    school.administrator.send("add_sources", school.collection, files=file("sources.zip", zipped))
    work()
    outcomes = {source.title: bool(source.error) for source in school.collection.sources.all()}
    assert outcomes == {"a/shade.docx": False, "handbook.txt": False, "empty.txt": True}
    assert not Archive.objects.exists()
    assert "2 sources" in school.administrator.reads("collection", school.collection)


def test_a_damaged_zip_is_refused_at_once(school):
    page = school.administrator.send(
        "add_sources", school.collection, files=file("sources.zip", b"PK broken")
    )
    assert "sources.zip: The zip file is damaged" in words_on(page)


def test_a_deleted_index_is_rebuilt_from_the_database(school, settings):
    school.add_source("shade.txt", texts.SHADE)
    shutil.rmtree(settings.INDEX_DIR)
    assert figures(school.upload("copy.txt", texts.COPIES_SHADE))["similarity"] > 0.6


def test_a_hit_that_the_database_no_longer_has_is_dropped(school):
    school.add_source("handbook.txt", texts.HANDBOOK)
    school.add_source("shade.txt", texts.SHADE).delete()
    assert figures(school.upload("copy.txt", texts.COPIES_SHADE))["similarity"] == 0


def test_a_source_that_breaks_the_import_is_the_only_one_given_up(school, monkeypatch):
    def read_or_break(data, name, limit):
        assert name != "3.txt"
        return read(data, name, limit)

    monkeypatch.setattr(importing, "read", read_or_break)
    monkeypatch.setattr(tasks, "RETRY_DELAY", jobs.NO_DELAY)
    uploads = [file(f"{number}.txt", f"Source number {number}.") for number in range(8)]
    school.administrator.send("add_sources", school.collection, files=uploads)
    work()
    assert [source.title for source in school.collection.sources.failed()] == ["3.txt"]
    assert not school.collection.sources.unread().exists()
    monkeypatch.undo()
    school.administrator.send("steer_import", school.collection, action="retry")
    work()
    assert "8 sources" in school.administrator.reads("collection", school.collection)


def test_sources_are_found_by_title_or_text_and_can_be_retitled_and_downloaded(school):
    source = school.add_source("a.txt", "Lindens line the avenue.")
    school.add_source("b.txt", "Nothing grows here.")
    school.administrator.send("retitle", source, title="Street trees")

    def found(**query):
        page = school.administrator.reads("collection", school.collection, **query)
        return [title for title in ("Street trees", "b.txt") if title in page]

    assert found(q="STREET") == found(q="lindens", in_text="on") == ["Street trees"]
    assert found(q="lindens") == []
    download = school.teacher.open("source_file", source)
    assert download["Content-Disposition"].startswith("attachment")
    assert download.getvalue() == b"Lindens line the avenue."


def test_a_long_source_is_read_in_parts_that_lose_nothing(school):
    source = school.add_source("book.txt", "".join(f"This is line {n}.\n" for n in range(12_000)))
    parts = [school.teacher.open("source", source, page=n).context["page"][0] for n in (1, 2, 3)]
    assert "".join(parts) == source.text


def test_only_the_chosen_courses_may_use_a_closed_collection(school):
    source = school.add_source("shade.txt", texts.SHADE)
    other = school.new_assignment("Other", school.other_teacher)
    school.administrator.send("collection_settings", school.collection, name="Law", courses=school.course.pk)
    assert figures(school.upload("copy.txt", texts.COPIES_SHADE, other))["similarity"] == 0
    assert school.other_teacher.open("source", source).status_code == 404
    assert school.teacher.open("source", source).status_code == 200


def test_one_action_rechecks_an_assignment_after_sources_were_added(school):
    submission = school.upload("copy.txt", texts.COPIES_SHADE)
    school.add_source("shade.txt", texts.SHADE)
    assert figures(submission)["similarity"] == 0
    school.administrator.send("recheck_assignment", school.collection, school.assignment)
    work()
    assert figures(submission)["similarity"] > 0.6


def test_uploaded_json_lines_become_one_source_each_even_from_a_zip(school):
    zipped = texts.as_zip({"b.jsonl": '{"text": "Three."}', "c.json": '[{"text": "Four."}]'})
    uploads = [file("a.jsonl", '{"text": "One."}\n{"text": "Two."}'), file("b.zip", zipped)]
    school.administrator.send("add_sources", school.collection, files=uploads)
    work()
    assert sorted(each.text or each.title for each in school.collection.sources.all()) == [
        "One.",
        "Three.",
        "Two.",
        "c.json",
    ]
