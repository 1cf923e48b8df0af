"""A teacher's decisions about one report. Each rescores it before the request ends."""

from typing import Any

from django.db import transaction
from django.db.models import F

from plagweb.accounts import audit
from plagweb.accounts.models import User
from plagweb.checks import revisions
from plagweb.checks.models import Dismissal
from plagweb.courses.models import Submission, SubmissionQuerySet
from plagweb.reports.page import PassageRow


@transaction.atomic
def dismiss(user: User, submission: Submission, row: PassageRow, note: str, whole_source: bool) -> None:
    """A passage is dismissed for every source that holds it, or the next of them would take its place."""
    match = row.passage.match
    Dismissal.objects.create(
        submission=submission,
        sources=[match.source, *(() if whole_source else row.passage.others)],
        start=None if whole_source else match.start,
        end=None if whole_source else match.end,
        note=note,
        by=user,
    )
    audit.record(user, "dismissed a source in" if whole_source else "dismissed a match in", submission)
    revisions.rescore(submission.pk)


@transaction.atomic
def undo(user: User, dismissal: Dismissal) -> None:
    audit.record(user, "undid a dismissal in", dismissal.submission)
    dismissal.delete()
    revisions.rescore(dismissal.submission_id)


@transaction.atomic
def set_rules(user: User, submission: Submission, rules: dict[str, Any] | None) -> None:
    Submission.objects.filter(pk=submission.pk).update(rules=rules)
    audit.record(user, "changed the exclusions of", submission)
    revisions.rescore(submission.pk)


@transaction.atomic
def release(user: User, submissions: SubmissionQuerySet) -> int:
    """Give the authors each report as it stands now. Returns how many had one to give."""
    for pk in submissions.filter(needs_rescoring=True).values_list("pk", flat=True):
        revisions.rescore(pk)
    ready = submissions.filter(revision__isnull=False, withdrawn=False)
    audit.record(user, "released", *ready.only("pk"))
    return ready.update(released=F("revision"))


def hold_back(user: User, submissions: SubmissionQuerySet) -> int:
    audit.record(user, "took back the release of", *submissions.exclude(released=None).only("pk"))
    return submissions.exclude(released=None).update(released=None)
