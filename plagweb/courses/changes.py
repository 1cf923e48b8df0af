"""What a teacher changes about work that is already in, and the checks that must follow."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction

from plagweb.checks import checking, comparing
from plagweb.courses import drafts
from plagweb.courses.models import Assignment, Student, Submission, SubmissionQuerySet, Twins


@transaction.atomic
def withdraw(assignment: Assignment, submissions: SubmissionQuerySet, withdrawn: bool = True) -> None:
    drafts.take_turn(assignment.pk)
    pks = list(submissions.values_list("pk", flat=True))
    Submission.objects.filter(pk__in=pks).update(withdrawn=withdrawn)
    _follow_up(assignment.pk, pks)


@transaction.atomic
def set_authors(submission: Submission, authors: Iterable[Student]) -> None:
    assert submission.assignment_id
    drafts.take_turn(submission.assignment_id)
    submission.authors.set(authors)
    Submission.objects.filter(pk=submission.pk).update(draft_group=None)
    _follow_up(submission.assignment_id, [submission.pk])


@transaction.atomic
def answer_twins(twins: Twins, same_student: bool) -> None:
    if same_student:
        drafts.join(twins.earlier, twins.later)
        comparing.compare_soon(twins.later.assignment_id)
    Twins.objects.filter(pk=twins.pk).update(answered=True)


def _follow_up(assignment_id: UUID, changed: list[UUID]) -> None:
    drafts.resettle(assignment_id, changed)
    checking.recheck(Submission.objects.filter(pk__in=changed))
    comparing.compare_soon(assignment_id)
