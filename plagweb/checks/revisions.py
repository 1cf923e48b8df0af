"""From stored matches to a scored revision. Nothing here searches, so it is quick enough for a request."""

from uuid import UUID

import msgspec
from django.db import transaction

from detection.attribution import Rules
from detection.reading import Document
from detection.spans import Span
from detection.text import Text
from plagweb import __version__
from plagweb.checks import jobs
from plagweb.checks.jobs import Claim, Kind
from plagweb.checks.models import Dismissal, Revision, StoredYield
from plagweb.checks.snapshot import Ruling, Snapshot, Yield, compose
from plagweb.courses.models import Assignment, Submission

SOURCES_STAGE = "sources"
CLASS_STAGE = "class"


def lock(pk: UUID) -> Submission:
    """Inside a transaction, makes all changes to one report take turns."""
    return Submission.objects.select_for_update(no_key=True).defer("memo").get(pk=pk)


@transaction.atomic
def store(pk: UUID, stage: str, found: Yield) -> None:
    """Replace what one stage found, and rescore."""
    submission = lock(pk)
    body = msgspec.to_builtins(found)
    StoredYield.objects.update_or_create(submission=submission, stage=stage, defaults={"body": body})
    _revise(submission)


@transaction.atomic
def rescore(pk: UUID) -> None:
    _revise(lock(pk))


def rules_of(submission: Submission) -> Rules:
    inherited = submission.assignment.rules if submission.assignment else {}
    return Rules(**(submission.rules or inherited))


def scored(submission: Submission, text: Text, found: Yield) -> Snapshot:
    assignment = submission.assignment
    template = Text(Document(assignment.template)) if assignment and assignment.template else None
    rulings = [_ruling(dismissal) for dismissal in submission.dismissals.all()]
    return compose(text, found, rules_of(submission), template, rulings)


def rescore_soon(assignment: Assignment) -> None:
    """Until its turn comes, a report shows no figure in lists, and is rescored if someone opens it."""
    assignment.submissions.update(needs_rescoring=True)
    jobs.enqueue(Kind.RESCORE, assignment.pk)


def rescore_class(claim: Claim) -> None:
    stale = Submission.objects.filter(assignment=claim.subject, needs_rescoring=True)
    for pk in list(stale.values_list("pk", flat=True)):
        with claim.saving():
            if stale.filter(pk=pk).exists():
                rescore(pk)


def give_up(assignment_id: UUID, reason: str) -> None:
    Submission.objects.filter(assignment=assignment_id, needs_rescoring=True).update(
        needs_rescoring=False, summary=None, error=f"The new exclusions were not applied. {reason}"
    )


def _revise(submission: Submission) -> None:
    """Write a new revision, unless the report would read the same."""
    row = Submission.objects.filter(pk=submission.pk)
    row.update(needs_rescoring=False)
    yields = {stored.stage: stored.content for stored in submission.yields.order_by("-stage")}
    if SOURCES_STAGE not in yields:
        return
    text = Text(submission.document)
    snapshot = scored(submission, text, sum(yields.values(), Yield()))
    newest = submission.revisions.filter(number=submission.revision or 0).first()
    if not newest or newest.snapshot != snapshot:
        newest = Revision.objects.create(
            submission=submission,
            number=(submission.revision or 0) + 1,
            engine_version=__version__,
            body=msgspec.to_builtins(snapshot),
        )
    row.update(revision=newest.number, summary=msgspec.to_builtins(snapshot.summary(text)))


def _ruling(dismissal: Dismissal) -> Ruling:
    span = Span(dismissal.start or 0, dismissal.end) if dismissal.end else None
    return Ruling(str(dismissal.pk), tuple(dismissal.sources), span, dismissal.note)
