"""The state of the whole installation, read from the database, so that any machine can show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Min, Q, QuerySet
from django.utils import timezone

from plagweb.checks.models import Job
from plagweb.library.indexes import LocalIndex
from plagweb.library.models import SUBMISSIONS_SHELF, Collection, Shelf
from plagweb.serving.models import Worker
from plagweb.serving.presence import Copy, queue_answers


@dataclass(frozen=True)
class IndexState:
    shelf: Shelf
    copies: tuple[Copy | None, ...]  # One for each running worker; None where it has none that it can search.

    @property
    def activity(self) -> str:
        copies = [copy for copy in self.copies if copy]
        if len(copies) < len(self.copies):
            return "Building"
        if any(copy.last_rebuild < self.shelf.last_rebuild for copy in copies):
            return "Rebuilding"
        if any(copy.last_removal < self.shelf.last_removal for copy in copies):
            return "Wiping what was removed"
        return "Catching up" if any(copy.version < self.shelf.version for copy in copies) else ""

    @property
    def busy(self) -> bool:
        return bool(self.activity)

    @property
    def label(self) -> str:
        return self.activity or ("Up to date" if self.copies else "No worker is running")

    @property
    def bytes(self) -> int:
        return max((copy.size_bytes for copy in self.copies if copy), default=0)

    def lag(self) -> int:
        """The documents that the slowest machine cannot search yet."""
        least = min((copy.version if copy else 0 for copy in self.copies), default=self.shelf.version)
        return LocalIndex(self.shelf.pk).rows_after(least).count() if least < self.shelf.version else 0


def index_states(shelf_ids: Sequence[UUID]) -> dict[UUID, IndexState]:
    machines = list(Worker.objects.checking().values_list("indexes", flat=True))
    counted = Shelf.objects.in_bulk(shelf_ids)
    return {
        pk: IndexState(
            counted.get(pk) or Shelf(pk),
            tuple(Copy(*copies[pk.hex]) if pk.hex in copies else None for copies in machines),
        )
        for pk in shelf_ids
    }


def named_indexes() -> list[tuple[str, IndexState]]:
    """A course's readings are listed only while they lag, since there may be hundreds of them."""
    names = {SUBMISSIONS_SHELF: "Submissions", **dict(Collection.objects.values_list("pk", "name"))}
    always = {SUBMISSIONS_SHELF, *Collection.objects.institutional().values_list("pk", flat=True)}
    states = index_states(list(names))
    return [(names[pk], state) for pk, state in states.items() if pk in always or state.busy]


def queue() -> list[dict[str, object]]:
    now, idle = timezone.now(), Q(heartbeat_at=None)
    counts = Job.objects.values("kind").annotate(
        running=Count("pk", filter=~idle),
        waiting=Count("pk", filter=idle & Q(due_at__lte=now)),
        later=Count("pk", filter=idle & Q(due_at__gt=now)),
        oldest=Min("due_at", filter=idle & Q(due_at__lte=now)),
    )
    return [dict(row) for row in counts.order_by("kind") if row["running"] or row["waiting"] or row["later"]]


def given_up() -> QuerySet[Job]:
    return Job.objects.filter(due_at=None, heartbeat_at=None).order_by("-created_at")


def problems() -> list[str]:
    if not queue_answers():
        return ["The queue is out of reach. Uploads are kept, and are checked when it is back."]
    found = []
    if not Worker.objects.checking().exists():
        found.append("No worker is running. Uploads are kept, and are checked when one starts.")
    if not Worker.objects.alive().filter(schedules=True).exists():
        found.append("No scheduler is running. Delayed and interrupted jobs wait for one.")
    return found
