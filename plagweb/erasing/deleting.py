"""Rows are deleted at once. Files follow by a job, and index entries by each machine's indexer."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from plagweb.accounts import audit
from plagweb.accounts.models import User
from plagweb.checks import comparing
from plagweb.checks.models import Job
from plagweb.courses import changes, drafts
from plagweb.courses.models import Assignment, Batch, Course, Student, Submission, Upload
from plagweb.erasing import shredding, traces
from plagweb.library.models import SUBMISSIONS_SHELF, Collection, Shelf, Source
from plagweb.records import Record


@transaction.atomic
def erase_submissions(actor: User | None, submissions: QuerySet[Submission]) -> None:
    classes = _take_turns(submissions.values_list("assignment", flat=True))
    # Locked, so that a running check cannot add a revision in between.
    rows = Submission.objects.filter(pk__in=list(submissions.values_list("pk", flat=True)))
    doomed = list(rows.select_for_update().only("pk"))
    shredding.files_of(Upload.objects.filter(submission__in=rows))
    traces.wipe_notes_about({submission.key for submission in doomed})
    pages = list(Source.objects.filter(online_searches__submission__in=rows).values_list("pk", flat=True))
    rows.only("pk").delete()
    Source.objects.filter(pk__in=pages, online_searches=None).only(
        "pk"
    ).delete()  # No other report needs them.
    for assignment in classes:
        drafts.resettle(assignment, [])  # An earlier draft may now stand for its author.
    if classes:
        Shelf.advance(SUBMISSIONS_SHELF, removal=True)
    for assignment in classes:
        comparing.compare_soon(assignment)
    _finish(actor, *doomed)


@transaction.atomic
def erase_student(actor: User | None, student: Student) -> None:
    """Work by a group stays for its other members. A waiting zip may hold the student's work, so it goes."""
    _take_turns(student.course.assignments.values_list("pk", flat=True))
    erase_submissions(actor, written_alone([student]))
    for submission in student.submissions.light():
        changes.set_authors(submission, list(submission.authors.exclude(pk=student.pk)))
    _drop_batches(Batch.objects.filter(assignment__course=student.course))
    _finish(actor, student)
    student.delete()


@transaction.atomic
def erase_person(actor: User | None, person: User) -> None:
    """A teacher's courses stay, with their students' work."""
    for student in person.enrolments.all():
        erase_student(actor, student)
    erase_submissions(actor, uploaded_for_oneself(person))
    _finish(actor, person)
    person.delete()


@transaction.atomic
def erase_assignment(actor: User | None, assignment: Assignment) -> None:
    drafts.take_turn(assignment.pk)
    erase_submissions(actor, assignment.submissions.all())
    _drop_batches(assignment.batches.all())
    _finish(actor, assignment)
    assignment.delete()


@transaction.atomic
def erase_course(actor: User | None, course: Course) -> None:
    _take_turns(course.assignments.values_list("pk", flat=True))
    for assignment in course.assignments.all():
        erase_assignment(actor, assignment)
    if course.readings:
        erase_collection(actor, course.readings)
    _finish(actor, course)
    course.delete()


@transaction.atomic
def erase_sources(actor: User | None, sources: QuerySet[Source]) -> None:
    for shelf in sorted(filter(None, set(sources.values_list("collection", flat=True)))):
        Shelf.advance(shelf, removal=True)  # An import locks the shelf first too, so neither deadlocks.
    _finish(actor, *_drop_sources(sources))


@transaction.atomic
def erase_collection(actor: User | None, collection: Collection) -> None:
    # Locked in an import's order. After these, it can neither change a source nor add one.
    Shelf.advance(collection.pk)
    Collection.objects.select_for_update().filter(pk=collection.pk).first()
    _drop_sources(collection.sources.all())
    shredding.files_of(collection.archives.all())
    Shelf.objects.filter(pk=collection.pk).delete()
    _finish(actor, collection)
    collection.delete()


@transaction.atomic
def erase_batches(batches: QuerySet[Batch]) -> None:
    _drop_batches(batches)
    shredding.soon()


def written_alone(students: Iterable[Student]) -> QuerySet[Submission]:
    pks = [student.pk for student in students]
    others = Student.objects.filter(submissions__authors__in=pks).exclude(pk__in=pks)
    return Submission.objects.filter(authors__in=pks).exclude(authors__in=others)


def uploaded_for_oneself(person: User) -> QuerySet[Submission]:
    """A teacher's single checks, or what a student handed in and is no longer named on."""
    own = Q(assignment=None) if person.teaches else Q(authors=None)
    return Submission.objects.filter(own, uploaded_by=person)


def _take_turns(assignment_ids: Iterable[UUID | None]) -> list[UUID]:
    """Always in one order, so that two deletions cannot wait for each other."""
    ordered = sorted(set(filter(None, assignment_ids)))
    for pk in ordered:
        drafts.take_turn(pk)
    return ordered


def _drop_sources(sources: QuerySet[Source]) -> list[Source]:
    doomed = [Source(pk=pk) for pk in sources.values_list("pk", flat=True)]
    if doomed:
        shredding.files_of(sources)
        traces.wipe_notes_about({source.key for source in doomed})
        sources.only("collection").delete()  # A collection's own manager reads this field of each row.
    return doomed


def _drop_batches(batches: QuerySet[Batch]) -> None:
    shredding.files_of(batches)
    batches.delete()


def _finish(actor: User | None, *subjects: Record) -> None:
    if subjects:
        audit.record(actor, "deleted", *subjects)
        given_up = Job.objects.filter(due_at=None, heartbeat_at=None)
        ids = {subject.pk for subject in subjects}.intersection(given_up.values_list("subject", flat=True))
        given_up.filter(subject__in=ids).delete()
        shredding.soon()
