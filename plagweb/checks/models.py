from functools import cached_property

import msgspec
from django.db import models

from plagweb.accounts.models import User
from plagweb.checks.snapshot import Snapshot, Yield
from plagweb.courses.models import Submission
from plagweb.records import Record


class Job(Record):
    """Outstanding work. It is wanted while `due_at` is set, running while `heartbeat_at` is, and has
    been given up when neither is. A finished job's row is deleted."""

    kind = models.CharField(max_length=30)
    subject = models.UUIDField()
    due_at = models.DateTimeField(null=True, db_index=True)
    published_at = models.DateTimeField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    attempt = models.PositiveIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(default="")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "subject"], name="one_job_per_subject")]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


class StoredYield(Record):
    """What one stage of checking found, before any exclusion is applied."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="yields")
    stage = models.CharField(max_length=20)
    body = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["submission", "stage"], name="one_yield_per_stage")]

    def __str__(self) -> str:
        return f"{self.stage} of {self.submission_id}"

    @property
    def content(self) -> Yield:
        return msgspec.convert(self.body, Yield)


class Dismissal(Record):
    """A teacher's ruling that a passage's matches, or without a span all of a source's, do not count."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="dismissals")
    sources = models.JSONField()
    start = models.PositiveIntegerField(null=True)
    end = models.PositiveIntegerField(null=True)
    note = models.TextField(blank=True)
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return f"Dismissal in {self.submission_id}"


class Revision(Record):
    """A report as it stood. It never changes, and holds offsets into its sources but none of their text."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    engine_version = models.CharField(max_length=30)
    body = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["submission", "number"], name="revision_numbers")]

    def __str__(self) -> str:
        return f"Revision {self.number} of {self.submission_id}"

    @cached_property
    def snapshot(self) -> Snapshot:
        return msgspec.convert(self.body, Snapshot)
