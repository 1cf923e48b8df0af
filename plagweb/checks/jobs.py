"""The job row is the truth, and a message only carries its id.

Messages may be lost, late or doubled: a worker runs a job only after claiming its row, and saves only
while that claim holds.
"""

import contextlib
import logging
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from uuid import UUID

from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from plagweb.celery import app
from plagweb.checks.models import Job

HEARTBEAT = timedelta(seconds=5)
PRESUMED_DEAD = timedelta(seconds=40)
PRESUMED_LOST = timedelta(seconds=45)
NO_DELAY = timedelta(0)

log = logging.getLogger(__name__)


class Kind(StrEnum):
    CHECK = "check"  # Of a submission.
    COMPARE = "compare"  # Of an assignment.
    RESCORE = "rescore"  # Of an assignment.
    IMPORT = "import"  # Of a collection.
    ONLINE = "online"  # Of one provider's search for a submission.


# These wait on queues of their own, so that they never hold up a student's check.
SLOW_QUEUES: dict[str, str] = {Kind.IMPORT: "imports", Kind.ONLINE: "online"}


class ClaimLostError(Exception):
    """The sweep has given this job to another attempt."""


@dataclass(frozen=True)
class Claim:
    job: Job

    @property
    def subject(self) -> UUID:
        return self.job.subject

    @property
    def row(self) -> QuerySet[Job]:
        """The job's row, for as long as this attempt holds it."""
        return Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt, heartbeat_at__isnull=False)

    @contextlib.contextmanager
    def saving(self) -> Iterator[None]:
        """A transaction that commits only if the claim still holds."""
        with transaction.atomic():
            yield
            # Last, because every writer locks its data before a job: the other order could deadlock.
            if not self.row.update(heartbeat_at=timezone.now()):
                raise ClaimLostError

    @contextlib.contextmanager
    def beating(self) -> Iterator[None]:
        done = threading.Event()
        threading.Thread(target=self._beat, args=[done], daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def _beat(self, done: threading.Event) -> None:
        while not done.wait(HEARTBEAT.total_seconds()):
            with contextlib.suppress(DatabaseError), contextlib.closing(connection):
                self.row.update(heartbeat_at=timezone.now())


def enqueue(kind: Kind, subject: UUID, delay: timedelta = NO_DELAY) -> None:
    """Ask for a run within `delay`. Requests merge until the run starts; a later one gets another run."""
    due_at = timezone.now() + delay
    with transaction.atomic():
        job, _ = Job.objects.select_for_update().get_or_create(kind=kind, subject=subject)
        if job.due_at is None or due_at < job.due_at:
            failures = 0 if job.error else job.failures
            Job.objects.filter(pk=job.pk).update(due_at=due_at, failures=failures, error="")
        transaction.on_commit(lambda: publish(Job.objects.filter(pk=job.pk)))


def publish(jobs: QuerySet[Job]) -> None:
    """Send a message for each of the jobs that is due and has none on its way."""
    now = timezone.now()
    unsent = Q(published_at=None) | Q(published_at__lt=now - PRESUMED_LOST)
    for job in list(jobs.filter(unsent, due_at__lte=now, heartbeat_at=None).order_by("due_at")):
        try:
            queue = SLOW_QUEUES.get(job.kind, "checks")
            app.send_task("plagweb.run_job", [str(job.pk)], queue=queue, ignore_result=True)
        except OperationalError:
            log.warning("The queue is out of reach. Work is kept, and starts when the queue is back.")
            return
        Job.objects.filter(pk=job.pk, attempt=job.attempt).update(published_at=now)


def claim(pk: UUID) -> Claim | None:
    now = timezone.now()
    with transaction.atomic():
        won = Job.objects.filter(pk=pk, due_at__lte=now, heartbeat_at=None).update(
            due_at=None, published_at=None, heartbeat_at=now, attempt=F("attempt") + 1
        )
        return Claim(Job.objects.get(pk=pk)) if won else None


def finish(claim: Claim) -> None:
    with transaction.atomic():
        if claim.row.update(heartbeat_at=None, failures=0):
            Job.objects.filter(pk=claim.job.pk, due_at=None).delete()
    publish(Job.objects.filter(pk=claim.job.pk))


def stalled() -> list[Claim]:
    return [Claim(job) for job in Job.objects.filter(heartbeat_at__lt=timezone.now() - PRESUMED_DEAD)]
