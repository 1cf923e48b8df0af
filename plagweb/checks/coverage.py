"""Where a submission is looked for, and how much of each place can be searched right now."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from detection.retrieval import Scope
from plagweb.checks import jobs
from plagweb.checks.jobs import Kind
from plagweb.checks.snapshot import Origin, Searched
from plagweb.courses.models import UNCHECKED, Student, Submission
from plagweb.library.indexes import RETIRED, LocalIndex
from plagweb.library.models import SUBMISSIONS_SHELF, Collection
from plagweb.serving import status


@dataclass(frozen=True)
class Place:
    """One index, and the rows in it that a submission may match."""

    origin: Origin
    name: str
    public: bool
    copy: LocalIndex
    allowed: QuerySet[Any]
    forbidden_labels: tuple[str, ...] = ()
    gathering: bool = False

    def catch_up(self) -> None:
        """A check waits for the submissions that it may match, but never for a bulk import."""
        if self.origin == "collection":
            self.copy.catch_up_if_quick()
        elif self.allowed.filter(shelved_at__gt=self.copy.version()).exists():
            self.copy.catch_up()

    def searched(self) -> Searched:
        indexed = Q(shelved_at__lte=self.copy.version())
        counts = self.allowed.aggregate(covered=Count("shelved_at", filter=indexed), total=Count("*"))
        problem = "More sources were still being unpacked or fetched." if self.gathering else ""
        return Searched(self.origin, self.name, counts["covered"], counts["total"], problem, self.public)

    def scope(self) -> Scope:
        return Scope(self.copy.index, forbid=self.forbidden_labels, confirm=self.confirm)

    def confirm(self, keys: Iterable[str]) -> set[str]:
        return {pk.hex for pk in self.allowed.filter(pk__in=keys).order_by().values_list("pk", flat=True)}


def places_for(submission: Submission) -> list[Place]:
    places = [_collection_place(collection) for collection in _collections_for(submission)]
    if submission.assignment is None or submission.assignment.search_earlier:
        places.append(_earlier_place(submission))
    return places


def origins(submission: Submission, places: list[Place], keys: set[str]) -> dict[str, Origin]:
    found: dict[str, Origin] = {key: place.origin for place in places for key in place.confirm(keys)}
    own = Submission.objects.filter(pk__in=keys, authors__in=_same_people(submission))
    return found | {pk.hex: "reuse" for pk in own.values_list("pk", flat=True) if pk.hex in found}


def recheck_when_complete() -> None:
    """Refresh the reports that were made while some of their sources were still being imported."""
    complete: dict[object, bool] = {}
    for submission in Submission.objects.filter(awaits_sources=True).light().select_related("assignment"):
        fellows = submission.assignment_id or submission.pk  # A class waits for the same sources.
        if complete.get(fellows, True):
            complete[fellows] = _complete_everywhere(places_for(submission))
        if complete[fellows]:
            with transaction.atomic():
                if Submission.objects.filter(pk=submission.pk, awaits_sources=True).update(
                    awaits_sources=False
                ):
                    jobs.enqueue(Kind.CHECK, submission.pk)


def _complete_everywhere(places: list[Place]) -> bool:
    """Any machine may get the check, and one that is still indexing would only ask for another."""
    states = status.index_states([place.copy.shelf_id for place in places if place.origin == "collection"])
    return not any(state.busy for state in states.values()) and all(p.searched().complete for p in places)


def _collections_for(submission: Submission) -> QuerySet[Collection]:
    if assignment := submission.assignment:
        chosen = assignment.course.usable_collections().filter(assignments=assignment)
        return Collection.objects.filter(Q(pk__in=chosen) | Q(readings_of=assignment.course))
    teacher = submission.uploaded_by
    return Collection.objects.usable_by(teacher) if teacher else Collection.objects.none()


def _collection_place(collection: Collection) -> Place:
    readable, copy = collection.sources.filter(error=""), LocalIndex(collection.pk)
    return Place(
        "collection", collection.name, collection.published, copy, readable, (), collection.gathering
    )


def _earlier_place(submission: Submission) -> Place:
    """Other assignments' work, less the authors' own in this course, which is taken for their drafts."""
    earlier = (
        Submission.objects.counting()
        .filter(Q(shelved_at__isnull=False) | Q(state__in=UNCHECKED))
        .filter(assignment__isnull=False, handed_in_at__lt=submission.handed_in_at)
        .exclude(assignment=submission.assignment_id)
        .exclude(pk__in=Submission.objects.filter(authors__in=submission.authors.all()))
    )
    assignment = [submission.assignment_id.hex] if submission.assignment_id else []
    forbidden = (RETIRED, *assignment, *sorted(submission.hands))
    return Place("earlier", "Earlier submissions", True, LocalIndex(SUBMISSIONS_SHELF), earlier, forbidden)


def _same_people(submission: Submission) -> QuerySet[Student]:
    """The authors' places on every roster."""
    authors = submission.authors.all()
    accounts = Q(user__in=[author.user_id for author in authors if author.user_id])
    return Student.objects.filter(
        accounts | Q(email__in=[author.email for author in authors if author.email])
    )
