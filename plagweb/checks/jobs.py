"""The job row is the truth, and a message only carries its id.

Messages may be lost, late or doubled: a worker runs a job only after claiming its row, and saves only
while that claim holds.
"""

import contextlib
import logging
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from uuid import UUID

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from plagweb.celery import app
from plagweb.checks.models import Job

PRESUMED_DEAD = PRESUMED_LOST = timedelta(seconds=settings.JOB_PATIENCE_SECONDS)
HEARTBEAT = PRESUMED_DEAD / 6
NO_DELAY = timedelta(0)
RESENT_AT_ONCE = 100

log = logging.getLogger(__name__)


class Kind(StrEnum):
    CHECK = "check"  # Of a submission.
    COMPARE = "compare"  # Of an assignment.
    RESCORE = "rescore"  # Of an assignment.
    IMPORT = "import"  # Of a collection.
    ONLINE = "online"  # Of one provider's search for a submission.
    SHRED = "shred"  # The files of deleted rows.
    EXPIRE = "expire"  # What the retention period has run out for.


# These wait on queues of their own, so that they never hold up a student's check.
QUEUES = {
    "imports": {Kind.IMPORT, Kind.SHRED, Kind.EXPIRE},
    "online": {Kind.ONLINE},
}
QUEUES["checks"] = set(Kind).difference(*QUEUES.values())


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


def postpone(kind: Kind, subject: UUID, delay: timedelta, patience: timedelta) -> None:
    """Put a wanted run off until `delay` from now, unless it was first asked for over `patience` ago."""
    now = timezone.now()
    wanted = Job.objects.filter(kind=kind, subject=subject, due_at__isnull=False)
    wanted.filter(created_at__gt=now - patience).update(due_at=now + delay, published_at=None)


def publish(jobs: QuerySet[Job]) -> None:
    """Send a message for each of the jobs that is due and has had none."""
    with _if_the_queue_answers():
        _send(_waiting(jobs).filter(published_at=None))


def resend_lost() -> None:
    """A long wait may only mean a long queue. So only the head of the line is sent again, and only if the
    queue holds fewer messages than jobs are waiting."""
    long_ago = timezone.now() - PRESUMED_LOST
    with _if_the_queue_answers():
        for queue, kinds in QUEUES.items():
            waiting = _waiting(Job.objects.filter(kind__in=kinds))
            overdue = [job for job in waiting[:RESENT_AT_ONCE] if (job.published_at or long_ago) < long_ago]
            if overdue and _length(queue) < waiting.count():
                _send(overdue)


def start_afresh() -> None:
    """For when no worker and no message can have survived. It spares the wait for the sweep to notice."""
    Job.objects.exclude(heartbeat_at=None).update(heartbeat_at=None, due_at=timezone.now())
    Job.objects.update(published_at=None)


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


def _waiting(jobs: QuerySet[Job]) -> QuerySet[Job]:
    return jobs.filter(due_at__lte=timezone.now(), heartbeat_at=None).order_by("due_at")


def _send(jobs: Iterable[Job]) -> None:
    for job in jobs:
        queue = next(name for name, kinds in QUEUES.items() if job.kind in kinds)
        app.send_task("plagweb.run_job", [str(job.pk)], queue=queue, ignore_result=True)
        Job.objects.filter(pk=job.pk, due_at=job.due_at).update(published_at=timezone.now())


def _length(queue: str) -> int:
    with app.connection_for_write() as broker:
        try:
            return int(broker.default_channel.queue_declare(queue).message_count)  # type: ignore[attr-defined]
        except broker.connection_errors as error:
            raise OperationalError from error


@contextlib.contextmanager
def _if_the_queue_answers() -> Iterator[None]:
    try:
        yield
    except OperationalError:
        log.warning("The queue is out of reach. Work is kept, and starts when the queue is back.")
