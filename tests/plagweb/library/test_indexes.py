import shutil

import pytest

from detection.retrieval import DamagedIndexError, Index, Scope, keyword_search
from plagweb.library.indexes import LocalIndex, maintain_all
from plagweb.serving.presence import Presence
from tests import texts
from tests.plagweb.school import figures, file, run_due_jobs


@pytest.fixture
def copy(school):
    school.add_source("shade.txt", texts.SHADE)
    return LocalIndex(school.collection.pk)


def blank_the_postings(copy):
    [postings] = copy.index.folder.glob("*.shard")
    with postings.open("r+b") as opened:
        opened.seek(700)
        opened.write(bytes(postings.stat().st_size // 2))


def delete(copy):
    shutil.rmtree(copy.index.folder)


@pytest.mark.parametrize("harm", [blank_the_postings, delete])
def test_a_harmed_index_is_never_searched_as_if_it_were_whole(school, copy, harm):
    harm(copy)
    with pytest.raises(DamagedIndexError):
        keyword_search([Scope(copy.index)], [["shade"]], 1)[0]
    maintain_all(inspect=False)
    assert keyword_search([Scope(copy.index)], [["shade"]], 1)[0]


@pytest.mark.parametrize("harm", [blank_the_postings, delete])
def test_a_check_mends_a_small_index_itself(school, copy, harm):
    harm(copy)
    school.teacher.send("upload", school.assignment, files=file("copy.txt", texts.COPIES_SHADE))
    run_due_jobs()
    assert figures(school.assignment.submissions.get())["similarity"] > 0.6


def test_an_index_that_vanishes_just_before_an_update_is_built_whole(school, copy, monkeypatch):
    update = Index.update
    monkeypatch.setattr(Index, "update", lambda *given, **named: (delete(copy), update(*given, **named)))
    school.add_source("handbook.txt", texts.HANDBOOK)
    assert len(copy.index.keys()) == 2


def test_checks_go_on_during_a_rebuild_and_the_page_follows_it(school, copy, monkeypatch):
    worker, entries, meanwhile = Presence("worker", slots=1), LocalIndex._entries, []

    def check_first(*arguments):
        monkeypatch.undo()
        school.teacher.send("upload", school.assignment, files=file("copy.txt", texts.COPIES_SHADE))
        run_due_jobs()
        meanwhile.append(figures(school.assignment.submissions.get()))
        yield from entries(*arguments)

    worker.report()
    assert "Rebuilding" in school.administrator.send("rebuild", school.collection).text
    monkeypatch.setattr(LocalIndex, "_entries", check_first)
    copy.maintain()
    assert meanwhile[0]["complete"]
    assert meanwhile[0]["similarity"] > 0.6
    worker.report()
    assert "Up to date" in school.administrator.reads("collection", school.collection)
