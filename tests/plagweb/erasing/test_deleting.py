import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from detection.retrieval import Index
from plagweb.accounts.models import User
from plagweb.checks import jobs, tasks
from plagweb.checks.models import Job
from plagweb.courses import batches, handing_in
from plagweb.courses.models import Submission
from plagweb.erasing import deleting
from plagweb.library import intake
from plagweb.library.indexes import maintain_all
from plagweb.library.models import Collection, Shelf, Source
from tests import texts
from tests.detection.reading.files import zipped
from tests.plagweb.erasing.remains import SECRET, places_holding
from tests.plagweb.school import figures, file, run_due_jobs, words_on, work

ESSAY = f"{texts.COLLUDING[0]}\n\n{SECRET}"


def erase(person, kind, subject):
    assert "cannot be undone" in person.reads(f"erase_{kind}", subject)
    assert "has been deleted" in words_on(person.send(f"erase_{kind}", subject))
    work()


def test_a_submission_leaves_no_row_file_or_index_entry(school):
    school.hand_in(school.classmate, texts.HONEST[0])
    submission = school.hand_in(school.student, ESSAY)
    assert places_holding() >= {"submission", "files", "index"}
    erase(school.teacher, "submission", submission)
    assert places_holding() == places_holding("essay by Student Quince") == set()
    assert school.teacher.open("report", submission).status_code == 404
    assert not Job.objects.exists()


def test_the_class_is_compared_again_and_says_what_it_lost(school):
    submission = school.hand_in(school.student, ESSAY)
    classmates = school.hand_in(school.classmate, texts.COLLUDING[1])
    assert figures(classmates)["classmates"] > 0.2
    erase(school.teacher, "submission", submission)
    assert figures(classmates)["classmates"] == 0
    assert "shared text with this one was removed" in school.teacher.reads("report", classmates)


def test_a_later_report_says_that_its_source_was_removed_and_loses_notes_on_it(school):
    submission = school.hand_in(school.student, ESSAY)
    later = school.upload("later.txt", texts.COLLUDING[1], school.new_assignment("Later", school.teacher))
    school.teacher.send("dismiss", later, later.revision, 1, note=SECRET)
    school.teacher.send("undo", later, later.dismissals.get())
    assert "revision" in places_holding()
    erase(school.teacher, "submission", submission)
    assert "A source that was removed" in school.teacher.reads("report", later)
    assert places_holding() == set()


def test_an_earlier_draft_stands_for_its_author_again(school):
    first = school.hand_in(school.student, texts.HONEST[0])
    erase(school.teacher, "submission", school.hand_in(school.student, ESSAY))
    assert list(Submission.objects.counting()) == [first]


def test_a_student_goes_with_every_draft_and_waiting_zip_but_not_a_groups_work(school):
    place, classmate = (each.user.enrolments.get() for each in (school.student, school.classmate))
    for draft in (ESSAY, f"{ESSAY} More."):
        school.hand_in(school.student, draft)
    shared = school.upload("group.txt", texts.HONEST[0])
    school.teacher.send("authors", shared, authors=[place.pk, classmate.pk])
    school.teacher.send("upload", school.assignment, files=file("all.zip", texts.as_zip({"a.txt": ESSAY})))
    page = school.teacher.reads("erase_student", place)
    assert all(part in page for part in ("2 submissions", "1 group submission", "discards 1 upload"))
    erase(school.teacher, "student", place)
    assert places_holding() == set()
    assert places_holding("Student Quince") == {"user"}
    assert list(Submission.objects.get().authors.all()) == [classmate]


def test_a_person_goes_from_every_course(school):
    other = school.new_assignment("Other", school.other_teacher, school.student)
    for assignment in (school.assignment, other):
        school.hand_in(school.student, ESSAY, assignment)
    erase(school.administrator, "person", school.student.user)
    assert places_holding() == places_holding("Quince") == places_holding("quince@") == set()


def test_a_teacher_takes_only_their_single_checks_along(school):
    school.teacher.send("single_check", files=file("one.txt", SECRET))
    school.teacher.send("upload", school.assignment, files=file("kept.txt", texts.HONEST[0]))
    erase(school.administrator, "person", school.teacher.user)
    assert [each.title for each in Submission.objects.all()] == ["kept.txt"]


def test_administrators_cannot_delete_themselves(school):
    assert school.administrator.send("erase_person", school.administrator.user).status_code == 404


def test_a_course_goes_with_its_readings_and_spares_the_others(school):
    kept = school.upload("kept.txt", texts.HONEST[0], school.new_assignment("Other", school.other_teacher))
    school.hand_in(school.student, ESSAY)
    school.teacher.send("readings", school.course)
    readings = Collection.objects.get(readings_of=school.course)
    school.teacher.send("add_sources", readings, files=file("reading.txt", SECRET))
    work()
    erase(school.teacher, "course", school.course)
    assert places_holding() == set()
    assert list(Submission.objects.all()) == [kept]
    assert default_storage.exists(kept.files.get().file.name)
    assert User.objects.filter(pk=school.student.user.pk).exists()


def test_a_source_goes_with_the_notes_on_it_and_no_others(school):
    source = school.add_source("shade.txt", f"{texts.SHADE}\n\n{SECRET}")
    school.add_source("handbook.txt", texts.HANDBOOK)
    copies = [school.upload(f"{n}.txt", text) for n, text in enumerate([texts.COPIES_SHADE, texts.HANDBOOK])]
    for copy, note in zip(copies, (SECRET, "Another note."), strict=True):
        school.teacher.send("dismiss", copy, copy.revision, 1, note=note)
    erase(school.administrator, "source", source)
    assert places_holding() == set()
    assert places_holding("Another note.") == {"dismissal", "revision"}


def test_a_collection_goes_with_its_index_and_waiting_zips(school):
    school.add_source("secret.txt", SECRET)
    school.administrator.send(
        "add_sources", school.collection, files=file("a.zip", texts.as_zip({"a": SECRET}))
    )
    erase(school.administrator, "collection", school.collection)
    assert places_holding() == set()


def test_a_file_outlives_no_outage_of_the_storage(school, monkeypatch):
    submission = school.hand_in(school.student, ESSAY)
    monkeypatch.setattr(tasks, "RETRY_DELAY", jobs.NO_DELAY)
    with monkeypatch.context() as outage:
        outage.setattr(default_storage, "delete", lambda name: 1 / 0)
        erase(school.teacher, "submission", submission)
    assert places_holding() == {"files"}
    assert "Shred" in school.administrator.reads("status")
    tasks.housekeeping()
    work()
    assert places_holding() == set()


def test_deleting_takes_no_query_for_each_row(school):
    def queries(size):
        collection, assignment = Collection.objects.create(name="More"), school.course.assignments.create()
        for number in range(size):
            collection.sources.create(fingerprint=f"{number:064x}")
            assignment.submissions.create(fingerprint=f"{number:064x}")
        with CaptureQueriesContext(connection) as captured:
            deleting.erase_collection(None, collection)
            deleting.erase_assignment(None, assignment)
        return len(captured)

    queries(1)  # The first deletion also makes the jobs' rows.
    assert queries(30) == queries(3)


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer at a time.")
@pytest.mark.parametrize("whole", [True, False])
def test_deleting_waits_for_an_import_and_does_not_deadlock(transactional_db, whole):
    collection, saving = Collection.objects.create(name="Library"), threading.Event()
    collection.sources.create(fingerprint="0" * 64)
    Shelf.advance(collection.pk)

    def save_as_an_import_does():
        with closing(connection), transaction.atomic():
            version = Shelf.advance(collection.pk)
            saving.set()
            time.sleep(0.3)
            return Source.objects.update(shelved_at=version)

    with ThreadPoolExecutor(1) as worker:
        saved = worker.submit(save_as_an_import_does)
        saving.wait(10)
        if whole:
            deleting.erase_collection(None, collection)
        else:
            deleting.erase_sources(None, collection.sources.all())
    assert (saved.result(), Source.objects.count()) == (1, 0)


def test_text_goes_from_the_index_even_if_the_indexer_is_killed_just_after_its_commit(school, monkeypatch):
    school.add_source("secret.txt", SECRET)
    deleting.erase_sources(None, Source.objects.all())
    run_due_jobs()
    with monkeypatch.context() as killed:
        killed.setattr(Index, "_drop_unlisted", lambda index: None)
        maintain_all()
    assert places_holding() == {"index"}
    maintain_all()
    assert places_holding() == set()


def accept(assignment, upload):
    handing_in.accept(assignment, User.objects.first(), [(upload.name, upload.read())])


@pytest.mark.parametrize(
    ("into", "take", "name"),
    [
        ("collection", intake.add_upload, "secret.txt"),
        ("collection", intake.add_upload, "secret.zip"),
        ("assignment", accept, "secret.txt"),
        ("assignment", batches.keep_zip, "secret.zip"),
    ],
)
def test_a_file_that_arrives_as_its_home_is_deleted_is_not_kept(transactional_db, school, into, take, name):
    home = getattr(school, into)
    data = zipped({"secret.txt": SECRET}, zipfile.ZIP_STORED) if name.endswith(".zip") else SECRET.encode()
    getattr(deleting, f"erase_{into}")(None, type(home).objects.get(pk=home.pk))
    with pytest.raises((IntegrityError, ObjectDoesNotExist)):
        take(home, ContentFile(data, name))
    assert places_holding() == set()
