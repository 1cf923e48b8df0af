import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from plagweb.celery import app
from plagweb.checks import jobs, tasks
from plagweb.checks.jobs import ClaimLostError, Kind
from plagweb.checks.models import Job
from plagweb.courses.models import Submission
from tests import texts
from tests.plagweb.school import file, work


@pytest.fixture
def job(school):
    school.teacher.send("upload", school.assignment, files=file("essay.txt", texts.HONEST[0]))
    return Job.objects.get()


def lose_worker(job):
    """A worker claims the job and is never heard of again."""
    claim = jobs.claim(job.pk)
    Job.objects.update(heartbeat_at=timezone.now() - 2 * jobs.PRESUMED_DEAD)
    tasks.sweep()
    Job.objects.filter(pk=job.pk, due_at__isnull=False).update(due_at=timezone.now())
    return claim


def test_a_doubled_message_runs_once(job):
    assert jobs.claim(job.pk)
    assert jobs.claim(job.pk) is None


def test_a_finished_job_leaves_no_row(job):
    work()
    tasks.run_job(str(job.pk))
    assert not Job.objects.exists()


def test_a_job_whose_worker_died_runs_again(job):
    lose_worker(job)
    work()
    assert Submission.objects.get().state == "done"


def test_an_attempt_that_lost_its_claim_saves_nothing(job):
    zombie = lose_worker(job)
    assert jobs.claim(job.pk)
    with pytest.raises(ClaimLostError), zombie.saving():
        Submission.objects.update(title="written by the old attempt")
    assert Submission.objects.get().title == "essay.txt"


def test_three_failures_end_in_a_reason_and_a_retry_starts_afresh(school, job):
    for _ in range(3):
        lose_worker(job)
    assert "given up after 3 attempts, because its worker stopped" in school.teacher.reads(
        "assignment", school.assignment
    )
    school.teacher.send("recheck", job.subject)
    lose_worker(job)
    work()
    assert Submission.objects.values_list("state", "error").get() == ("done", "")


def test_a_request_during_a_run_gets_another_run(job):
    claim = jobs.claim(job.pk)
    jobs.enqueue(Kind.CHECK, job.subject)
    assert jobs.claim(job.pk) is None
    jobs.finish(claim)
    assert jobs.claim(job.pk)


def test_requests_merge_and_the_earliest_time_wins(db):
    subject = uuid.uuid4()
    for hours in (2, 1, 3):
        jobs.enqueue(Kind.COMPARE, subject, timedelta(hours=hours))
    job = Job.objects.get()
    assert timedelta(minutes=59) < job.due_at - timezone.now() <= timedelta(hours=1)
    assert jobs.claim(job.pk) is None


def test_the_sweep_sends_what_was_never_sent_or_was_lost(job):
    assert job.published_at is None
    tasks.sweep()
    sent = Job.objects.get().published_at
    tasks.sweep()
    assert Job.objects.get().published_at == sent
    Job.objects.update(published_at=sent - 2 * jobs.PRESUMED_LOST)
    tasks.sweep()
    assert Job.objects.get().published_at < sent  # Its message is still in the queue.
    with app.connection_for_write() as broker:
        broker.default_channel.queue_purge("checks")
    tasks.sweep()
    assert Job.objects.get().published_at > sent


def test_a_job_for_something_deleted_ends_quietly(job):
    Submission.objects.all().delete()
    work()
    assert not Job.objects.exists()


def test_a_job_ends_even_if_stating_its_reason_fails(job, monkeypatch):
    monkeypatch.setitem(tasks.HANDLERS, Kind.CHECK, tasks.Handler(print, lambda *_: 1 / 0))
    for _ in range(3):
        lose_worker(job)
    assert "given up" in Job.objects.get().error


def test_a_request_during_the_last_attempt_gets_attempts_of_its_own(job):
    for _ in range(2):
        lose_worker(job)
    jobs.claim(job.pk)
    jobs.enqueue(Kind.CHECK, job.subject)
    lose_worker(job)
    assert Job.objects.values_list("failures", "error").get(pk=job.pk) == (0, "")
    work()
    assert Submission.objects.get().state == "done"
