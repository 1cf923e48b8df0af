"""Which revision of a report a user gets, and how much of it."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db.models import Count, Q
from django.shortcuts import get_object_or_404

from plagweb.accounts.models import User
from plagweb.checks import revisions
from plagweb.checks.models import Revision
from plagweb.checks.snapshot import Snapshot
from plagweb.courses.models import BUSY, State, Submission
from plagweb.reports import cards, wording
from plagweb.reports.blinding import blinded_document, blinded_snapshot
from plagweb.reports.page import SOURCES_PER_SEGMENT, Page
from plagweb.reports.wording import ClassSize


@dataclass(frozen=True)
class Report:
    user: User
    submission: Submission
    revision: Revision | None  # None while there is nothing for this viewer to see.
    staff: bool

    @cached_property
    def page(self) -> Page:
        assert self.revision
        submission, snapshot = self.submission, self.revision.snapshot
        if self.staff:
            found = cards.for_staff(self.user, submission, _keys(snapshot))
            return Page(
                submission.label, blinded_document(submission), blinded_snapshot(submission, snapshot), found
            )
        found = cards.for_student(submission, _keys(snapshot))
        released = submission.released is not None
        if self.user.teaches:  # A preview, which must not undo blind marking.
            return Page(submission.label, blinded_document(submission), snapshot, found, False, released)
        return Page(submission.title, submission.document, snapshot, found, False, released)

    @property
    def is_newest(self) -> bool:
        return self.revision is not None and self.revision.number == self.submission.revision

    @property
    def editable(self) -> bool:
        return self.staff and self.is_newest

    @cached_property
    def class_size(self) -> ClassSize | None:
        if self.submission.assignment is None or self.revision is None:
            return None
        others = self.submission.assignment.submissions.counting().exclude(pk=self.submission.pk)
        others = others.exclude(authors__in=self.submission.authors.all())
        if not self.is_newest:
            others = others.filter(created_at__lte=self.revision.created_at)
        states = {"compared": [State.DONE], "pending": BUSY, "unreadable": [State.FAILED]}
        return ClassSize(
            **others.aggregate(**{k: Count("pk", filter=Q(state__in=v)) for k, v in states.items()})
        )

    def context(self) -> dict[str, object]:
        """What the page and the exports are drawn from."""
        return {
            **wording.described(self.page, self.class_size),
            "report": self,
            "submission": self.submission,
            "assignment": self.submission.assignment,
        }


def open_report(user: User, pk: UUID, number: int | None = None, as_student: bool = False) -> Report:
    """Staff get the newest revision or the one they ask for. A student gets what has been shared."""
    taught = Submission.objects.taught_by(user)
    staff = taught.filter(pk=pk).exists()
    visible = (taught if staff else Submission.objects.written_by(user)).defer("memo")
    if visible.filter(pk=pk, needs_rescoring=True).exists():
        revisions.rescore(pk)
    submission = get_object_or_404(visible.select_related("assignment__course"), pk=pk)
    if staff and not as_student:
        number = number or submission.revision
        revision = get_object_or_404(submission.revisions, number=number) if number else None
        return Report(user, submission, revision, staff=True)
    revision = submission.revisions.filter(number=submission.shared_revision or 0).first()
    return Report(user, submission, revision, staff=False)


def _keys(snapshot: Snapshot) -> set[str]:
    found = snapshot.found
    in_segments = (each.source for segment in found.segments for each in segment.found[:SOURCES_PER_SEGMENT])
    return {*found.origins, *in_segments, *(ruling.sources[0] for ruling in snapshot.rulings)}
