"""Which of an author's versions stands for them. Only that one is a source for others."""

from collections.abc import Iterable
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from plagweb.courses.models import Assignment, Submission, Twins
from plagweb.library.models import SUBMISSIONS_SHELF, Shelf

TWIN_SHARE = 0.7  # Of each of two uploads, found in the other.


def take_turn(assignment_id: UUID | None) -> bool:
    """Inside a transaction, makes changes to who wrote what in one class take turns. Call it first.

    False if the class has been deleted.
    """
    if assignment_id is None:
        return True
    return Assignment.objects.select_for_update(no_key=True).filter(pk=assignment_id).first() is not None


def shelve(submission: Submission) -> None:
    """Make a submission that has just been read a source. A teacher's single check never becomes one."""
    if submission.assignment_id:
        _reindex([submission.pk])
        others = Submission.objects.filter(assignment=submission.assignment_id).exclude(pk=submission.pk)
        if others.filter(authors__in=submission.authors.all()).exists():
            _settle(submission.assignment_id)


def resettle(assignment_id: UUID, changed: Iterable[UUID]) -> None:
    """After authors or withdrawals have changed."""
    read = Submission.objects.filter(pk__in=changed, shelved_at__isnull=False)
    _reindex(list(read.values_list("pk", flat=True)))
    _settle(assignment_id)


def find_twins(assignment_id: UUID) -> None:
    """Note a question for each upload with no known author that nearly equals an earlier one."""
    unnamed = Submission.objects.filter(assignment=assignment_id, authors=None).counting()
    shares = {pk.hex: each["shared_with"] for pk, each in unnamed.values_list("pk", "summary") if each}
    order = {key: position for position, key in enumerate(shares)}
    pairs = {}
    for key, shared in shares.items():
        earlier = [other for other in shared if order.get(other, len(order)) < order[key]]
        twins = [other for other in earlier if min(shared[other], shares[other].get(key, 0)) >= TWIN_SHARE]
        if twins:
            pairs[UUID(key)] = UUID(max(twins, key=order.__getitem__))
    for question in Twins.objects.filter(later__assignment=assignment_id, answered=False):
        if pairs.get(question.later_id) != question.earlier_id:
            question.delete()
    questions = (Twins(later_id=later, earlier_id=earlier) for later, earlier in pairs.items())
    Twins.objects.bulk_create(questions, ignore_conflicts=True)


@transaction.atomic
def join(earlier: Submission, later: Submission) -> None:
    """Treat two uploads, and any drafts that they have already, as one student's."""
    assert earlier.assignment_id
    take_turn(earlier.assignment_id)
    groups = [earlier.draft_group or earlier.pk, later.draft_group or later.pk]
    members = Submission.objects.filter(Q(pk__in=groups) | Q(draft_group__in=groups))
    members.update(draft_group=groups[0])
    resettle(earlier.assignment_id, members.values_list("pk", flat=True))


def _settle(assignment_id: UUID) -> None:
    """A version is superseded once each of its authors has a later one that could be read."""
    versions = Submission.objects.filter(assignment=assignment_id).light().prefetch_related("authors")
    represented: set[str] = set()
    for version in versions.reverse():
        authors = {author.pk.hex for author in version.authors.all()} or version.hands
        superseded = authors <= represented
        if version.shelved_at and not version.withdrawn:
            represented |= authors
        if superseded != version.superseded:
            Submission.objects.filter(pk=version.pk).update(superseded=superseded)
            _reindex([version.pk] if version.shelved_at else [])


def _reindex(pks: list[UUID]) -> None:
    if pks:
        Submission.objects.filter(pk__in=pks).update(shelved_at=Shelf.advance(SUBMISSIONS_SHELF))
