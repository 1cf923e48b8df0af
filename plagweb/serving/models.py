from datetime import timedelta

from django.db import models
from django.utils import timezone

SILENCE = timedelta(seconds=30)


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> "WorkerQuerySet":
        return self.filter(seen_at__gt=timezone.now() - SILENCE)

    def checking(self) -> "WorkerQuerySet":
        return self.alive().filter(slots__gt=0)


class Worker(models.Model):
    """A `plagweb worker`, `scheduler` or `serve`, and when it last found the queue in order."""

    name = models.CharField(max_length=300, primary_key=True)
    seen_at = models.DateTimeField()
    slots = models.PositiveSmallIntegerField(default=0)  # Checks at once.
    schedules = models.BooleanField(default=False)
    indexes = models.JSONField(default=dict)  # A presence.Copy for each shelf's id.

    objects = WorkerQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_alive(self) -> bool:
        return self.seen_at > timezone.now() - SILENCE
