"""Accepting work. A request stores the files and a job row together; a worker does the rest."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.core.files.base import ContentFile
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from detection.reading import limits
from plagweb import files
from plagweb.accounts.models import User
from plagweb.checks import jobs
from plagweb.checks.jobs import Kind
from plagweb.courses import drafts
from plagweb.courses.models import Assignment, State, Student, Submission, Upload

File = tuple[str, bytes]


class RefusedError(Exception):
    """A student may not hand in now. The message says why."""


def loaded(uploads: Sequence["UploadedFile[Any]"]) -> list[File]:
    limits.check_size(sum(upload.size or 0 for upload in uploads))
    return [(upload.name or "", upload.read()) for upload in uploads]


def accept(
    assignment: Assignment | None,
    sender: User,
    work: Sequence[File],
    authors: Sequence[Student] = (),
    handed_in_at: datetime | None = None,
    origin: str = "",
) -> Submission | None:
    """A new submission, or None if it is here already. `origin` tells apart identical files from a zip."""
    names = [files.plain_name(name) for name, _ in work]
    whose = origin or "/".join(names)
    fingerprint = files.fingerprint(whose.encode(), *(data for _, data in work))
    with transaction.atomic():
        if not drafts.take_turn(assignment.pk if assignment else None):
            raise Assignment.DoesNotExist  # Before a file is stored that no row would own.
        if assignment and assignment.submissions.filter(fingerprint=fingerprint).exists():
            return None
        submission = Submission.objects.create(
            assignment=assignment,
            uploaded_by=sender,
            title=files.plain_name(", ".join(names)),
            fingerprint=fingerprint,
            handed_in_at=handed_in_at or timezone.now(),
            timed=handed_in_at is not None,
        )
        submission.authors.add(*authors)
        for position, (name, (_, data)) in enumerate(zip(names, work, strict=True)):
            stored = ContentFile(data, name="upload")
            Upload.objects.create(submission=submission, position=position, name=name, file=stored)
        jobs.enqueue(Kind.CHECK, submission.pk)
    return submission


def note_refusal(assignment: Assignment, sender: User, title: str, reason: str) -> None:
    """A row for work in a zip that could not be taken out, so that it is not simply missing."""
    assignment.submissions.get_or_create(
        fingerprint=files.fingerprint(title.encode(), reason.encode()),
        defaults={
            "uploaded_by": sender,
            "title": files.plain_name(title),
            "state": State.FAILED,
            "error": reason,
        },
    )


def drafts_left(assignment: Assignment, student: Student) -> int:
    """A file that could not be read, or that the teacher withdrew, uses up nothing."""
    used = assignment.submissions.filter(authors=student, withdrawn=False).exclude(state=State.FAILED)
    return max(0, assignment.drafts - used.count())


@transaction.atomic
def hand_in(assignment: Assignment, student: Student, work: Sequence[File]) -> Submission:
    assert student.user
    drafts.take_turn(assignment.pk)
    if not work:
        raise RefusedError("Choose a file to hand in.")
    if not drafts_left(assignment, student):
        raise RefusedError("You have used all your drafts for this assignment. Ask your teacher.")
    newest = assignment.submissions.filter(authors=student, withdrawn=False).last()
    group = list(newest.authors.all()) if newest else [student]
    # Going back to an earlier draft is a new version; sending the newest one again is not.
    if newest and [files.content(each.file) for each in newest.files.all()] == [data for _, data in work]:
        raise RefusedError("This is the file that you handed in last, so it has not used up a draft.")
    version = assignment.submissions.filter(authors=student).count()
    origin = f"{student.user.email} {version}"
    submission = accept(assignment, student.user, work, group, timezone.now(), origin)
    if submission is None:
        raise RefusedError("You have handed in this file already.")
    return submission
