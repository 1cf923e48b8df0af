"""Running jobs, and what happens when they fail."""

import contextlib
import logging
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple
from uuid import UUID

from celery.exceptions import SoftTimeLimitExceeded, WorkerLostError
from celery.signals import task_failure
from django.core.exceptions import ObjectDoesNotExist
from django.core.management import call_command
from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.utils import timezone

from plagweb.celery import app
from plagweb.checks import checking, comparing, jobs, revisions
from plagweb.checks.jobs import Claim, ClaimLostError, Kind
from plagweb.checks.models import Job
from plagweb.erasing import retention, shredding
from plagweb.library import importing
from plagweb.online import pages, searching

ATTEMPTS = 3
RETRY_DELAY = timedelta(seconds=3)

log = logging.getLogger(__name__)


class Handler(NamedTuple):
    run: Callable[[Claim], None]
    # Tells whoever waits on the subject why nothing will come. The status page lists the failure anyway.
    give_up: Callable[[UUID, str], None] = lambda subject, reason: None


HANDLERS = {
    Kind.CHECK: Handler(checking.check_submission, checking.give_up),
    Kind.COMPARE: Handler(comparing.compare_class, comparing.give_up),
    Kind.RESCORE: Handler(revisions.rescore_class, revisions.give_up),
    Kind.IMPORT: Handler(importing.import_sources, importing.give_up),
    Kind.ONLINE: Handler(searching.run_search, searching.give_up),
    Kind.SHRED: Handler(shredding.shred),
    Kind.EXPIRE: Handler(retention.apply),
}


@app.task(name="plagweb.run_job")
def run_job(pk: str) -> None:
    try:
        _run(UUID(pk))
    except DatabaseError as error:  # The sweep takes the job up again.
        log.warning("The database is out of reach (%s).", type(error).__name__)


def run_here(kind: Kind, subject: UUID) -> bool:
    """For a command that does not count on workers or a scheduler. False if the job is not to be had now."""
    _fail_stalled()
    return any(_run(job.pk) for job in Job.objects.filter(kind=kind, subject=subject))


def sweep() -> None:
    """Requeue the jobs whose heartbeat stopped, and those whose message was never sent or was lost."""
    _fail_stalled()
    jobs.publish(Job.objects.all())
    jobs.resend_lost()


def housekeeping() -> None:
    retention.apply_soon()
    shredding.resume()
    pages.forget_unused_pages()
    call_command("clearsessions")


@task_failure.connect
def _notice_a_dead_child(exception: BaseException, args: list[str], **_: Any) -> None:
    """Runs in a worker's main process, which learns of a death well before the heartbeat is missed."""
    if isinstance(exception, WorkerLostError):
        with contextlib.suppress(DatabaseError), contextlib.closing(connection):
            for job in Job.objects.filter(pk=args[0], heartbeat_at__isnull=False):
                Claim(job).row.update(heartbeat_at=timezone.now() - jobs.PRESUMED_DEAD)


def _run(pk: UUID) -> bool:
    if claim := jobs.claim(pk):
        with claim.beating():
            _attempt(claim)
    return claim is not None


def _attempt(claim: Claim) -> None:
    try:
        HANDLERS[Kind(claim.job.kind)].run(claim)
    except ClaimLostError:
        return
    except SoftTimeLimitExceeded:
        _fail(claim, "it took too long")
    except ObjectDoesNotExist:  # Its subject was deleted meanwhile.
        jobs.finish(claim)
    except Exception as error:
        if isinstance(error, DatabaseError) and not (connection.connection and connection.is_usable()):
            _hand_back_after_outage(claim)
        else:
            log.exception("Job %s failed", claim.job)
            _fail(claim, "of a fault on the server")
    else:
        jobs.finish(claim)


def _hand_back_after_outage(claim: Claim) -> None:
    """A database that went away is not the job's fault, so this attempt does not count."""
    log.warning("Job %s lost the database, and waits for it.", claim.job)
    while True:
        connection.close()
        with contextlib.suppress(DatabaseError):
            claim.row.update(heartbeat_at=None, due_at=timezone.now() + RETRY_DELAY)
            return
        time.sleep(1)


def _fail_stalled() -> None:
    for claim in jobs.stalled():
        _fail(claim, "its worker stopped")


def _fail(claim: Claim, because: str) -> None:
    failures = claim.job.failures + 1
    if failures < ATTEMPTS:
        claim.row.update(heartbeat_at=None, failures=failures, due_at=timezone.now() + RETRY_DELAY)
        return
    reason = f"This was given up after {ATTEMPTS} attempts, because {because}."
    with transaction.atomic():
        _tell(claim, reason)
        ended = claim.row.filter(due_at=None).update(heartbeat_at=None, failures=failures, error=reason)
        # A request that came meanwhile gets attempts of its own.
        if not ended and not claim.row.update(heartbeat_at=None, failures=0):
            transaction.set_rollback(True)


def _tell(claim: Claim, reason: str) -> None:
    """What broke the job may break this too, and the job must end all the same."""
    try:
        with transaction.atomic():
            HANDLERS[Kind(claim.job.kind)].give_up(claim.subject, reason)
    except DatabaseError:
        raise
    except Exception:
        log.exception("Job %s could not state why it was given up", claim.job)
