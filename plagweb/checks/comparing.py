"""The job for one class: compare its submissions as a whole, so that arrival order cannot matter."""

import contextlib
from datetime import timedelta
from uuid import UUID

from django.db import transaction

from detection import pipeline
from detection.alignment.match import Match
from detection.text import Text
from plagweb.checks import jobs, revisions
from plagweb.checks.jobs import Claim, Kind
from plagweb.checks.models import StoredYield
from plagweb.checks.snapshot import Searched, Yield
from plagweb.courses import drafts
from plagweb.courses.models import BUSY, UNCHECKED, State, Submission

LULL = timedelta(seconds=20)
WAIT_PER_FILE = timedelta(seconds=1)
REMOVED = "A classmate's paper that shared text with this one was removed."


def compare_soon(assignment_id: UUID | None) -> None:
    """Compare at once if no file is still being checked. Otherwise wait for them, but not for ever."""
    if assignment_id is None:
        return
    members = Submission.objects.filter(assignment=assignment_id)

    def enqueue() -> None:
        jobs.enqueue(Kind.COMPARE, assignment_id, LULL * members.filter(state__in=UNCHECKED).exists())

    # While files keep finishing, the rest are worth the wait: a comparison now would only be done again.
    patience = LULL + members.filter(state__in=BUSY).count() * WAIT_PER_FILE
    jobs.postpone(Kind.COMPARE, assignment_id, LULL, patience)
    enqueue()
    # Two files that finish together each see the other as waiting until both have committed.
    transaction.on_commit(enqueue)


def compare_class(claim: Claim) -> None:
    members = list(
        Submission.objects.filter(assignment=claim.subject).comparable().prefetch_related("authors")
    )
    essays = [pipeline.Essay(m.key, Text(m.document, bytes(m.memo)), m.hands) for m in members]
    results = pipeline.check(essays, options=pipeline.Options(only="matches", peers=True))
    counting = {member.key for member in members if not member.superseded}
    before = _previous(claim.subject)
    existing = {
        pk.hex for pk in Submission.objects.filter(assignment=claim.subject).values_list("pk", flat=True)
    }
    for member, essay, findings in zip(members, essays, results, strict=True):
        previous = before.get(member.pk, Yield())
        matches = tuple(match for match in findings.peer_matches if match.source in counting)
        found = _yield(matches, lost_a_source=bool(previous.notes or previous.origins.keys() - existing))
        if found != previous or member.state == State.COMPARING:
            with contextlib.suppress(Submission.DoesNotExist), claim.saving():
                _save(member, essay.text, found)
    with claim.saving():
        drafts.find_twins(claim.subject)


def give_up(assignment_id: UUID, reason: str) -> None:
    before = _previous(assignment_id)
    failed = Searched("classmate", "Classmates", problem=reason)
    waiting = Submission.objects.filter(assignment=assignment_id, state=State.COMPARING)
    for pk in list(waiting.values_list("pk", flat=True)):
        known = before.get(pk, Yield())
        revisions.store(pk, revisions.CLASS_STAGE, Yield(known.matches, known.origins, (failed,)))
    waiting.update(state=State.DONE)


def _previous(assignment_id: UUID) -> dict[UUID, Yield]:
    stored = StoredYield.objects.filter(submission__assignment=assignment_id, stage=revisions.CLASS_STAGE)
    return {each.submission_id: each.content for each in stored}


def _yield(matches: tuple[Match, ...], lost_a_source: bool) -> Yield:
    # The size of the class is left out, or one late essay would revise every report.
    return Yield(
        matches,
        origins={match.source: "classmate" for match in matches},
        searched=(Searched("classmate", "Classmates"),),
        notes=(REMOVED,) if lost_a_source else (),
    )


def _save(member: Submission, text: Text, found: Yield) -> None:
    revisions.store(member.pk, revisions.CLASS_STAGE, found)
    row = Submission.objects.filter(pk=member.pk)
    if member.state == State.COMPARING:
        row.filter(state=State.COMPARING).update(state=State.DONE, memo=text.memo())
