"""The job that takes deleted rows' files out of storage."""

from datetime import timedelta
from uuid import UUID

from django.core.files.storage import default_storage
from django.db import connection
from django.db.models import Model, QuerySet

from plagweb.checks import jobs
from plagweb.checks.jobs import Claim, Kind
from plagweb.erasing.models import Leftover

EVERYTHING = UUID(int=0)  # The job's subject.
AT_ONCE = 200
LOG_RETRY = timedelta(seconds=10)


def files_of(rows: QuerySet[Model]) -> None:
    """Call it in the transaction that deletes the rows, ahead of that."""
    names = rows.exclude(file="").values_list("file", flat=True)
    Leftover.objects.bulk_create((Leftover(name=name) for name in names), batch_size=AT_ONCE)


def soon() -> None:
    jobs.enqueue(Kind.SHRED, EVERYTHING)


def resume() -> None:
    """After an outage of the storage that outlasted the job's attempts."""
    if Leftover.objects.exists():
        soon()


def shred(claim: Claim) -> None:
    batch = list(Leftover.objects.all()[:AT_ONCE])
    for leftover in batch:
        default_storage.delete(leftover.name)
    Leftover.objects.filter(pk__in=[leftover.pk for leftover in batch]).delete()
    if len(batch) == AT_ONCE:
        soon()
    elif connection.vendor == "sqlite" and not connection.in_atomic_block:
        _empty_log()


def _empty_log() -> None:
    """SQLite blanks what is deleted, but older copies of its pages linger in the write-ahead log."""
    with connection.cursor() as cursor:
        # Waiting would block every writer for as long as a reader, such as a backup, goes on.
        cursor.execute("PRAGMA busy_timeout = 200")
        [busy, *_] = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    connection.close()  # The next one has the usual patience.
    if busy:
        jobs.enqueue(Kind.SHRED, EVERYTHING, LOG_RETRY)
