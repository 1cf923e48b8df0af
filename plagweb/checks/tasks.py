"""Running jobs, and what happens when they fail."""

import logging
import traceback
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from celery.exceptions import SoftTimeLimitExceeded
from django.core.exceptions import ObjectDoesNotExist
from django.db import close_old_connections, transaction
from django.utils import timezone

from plagweb.celery import app
from plagweb.checks import checking, comparing, jobs, revisions
from plagweb.checks.jobs import Claim, ClaimLostError, Kind
from plagweb.checks.models import Job
from plagweb.library import importing
from plagweb.online import searching

ATTEMPTS = 3
RETRY_DELAY = timedelta(seconds=3)

log = logging.getLogger(__name__)


class Handler(NamedTuple):
    run: Callable[[Claim], None]
    give_up: Callable[[UUID, str], None]  # Tells whoever waits on the subject why nothing will come.


HANDLERS = {
    Kind.CHECK: Handler(checking.check_submission, checking.give_up),
    Kind.COMPARE: Handler(comparing.compare_class, comparing.give_up),
    Kind.RESCORE: Handler(revisions.rescore_class, revisions.give_up),
    Kind.IMPORT: Handler(importing.import_sources, importing.give_up),
    Kind.ONLINE: Handler(searching.run_search, searching.give_up),
}


@app.task(name="plagweb.run_job")
def run_job(pk: str) -> None:
    if claim := jobs.claim(UUID(pk)):
        with claim.beating():
            _attempt(claim)


def sweep() -> None:
    """Requeue the jobs whose heartbeat stopped, and those whose message was never sent or was lost."""
    for claim in jobs.stalled():
        _fail(claim, "its worker stopped")
    jobs.publish(Job.objects.all())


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
        # An exception's message may quote a student's text, so the log gets only its type and place.
        frames = "".join(traceback.format_tb(error.__traceback__))
        log.error("Job %s raised %s\n%s", claim.job, type(error).__name__, frames)
        close_old_connections()
        _fail(claim, "of a fault on the server")
    else:
        jobs.finish(claim)


def _fail(claim: Claim, because: str) -> None:
    failures = claim.job.failures + 1
    if failures < ATTEMPTS:
        claim.row.update(heartbeat_at=None, failures=failures, due_at=timezone.now() + RETRY_DELAY)
        return
    reason = f"This was given up after {ATTEMPTS} attempts, because {because}."
    with transaction.atomic():
        HANDLERS[Kind(claim.job.kind)].give_up(claim.subject, reason)
        if not claim.row.update(heartbeat_at=None, failures=failures, error=reason):
            transaction.set_rollback(True)
