import shutil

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
