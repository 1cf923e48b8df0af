from datetime import timedelta

from django.db import models
from django.utils import timezone

SILENCE = timedelta(seconds=30)


class WorkerQuerySet(models.QuerySet["Worker"]):
    def alive(self) -> "WorkerQuerySet":
        return self.filter(seen_at__gt=timezone.now() - SILENCE)


class Worker(models.Model):
    """A `plagweb worker` or `plagweb serve`, and when it last found its workers and the queue in order."""

    name = models.CharField(max_length=300, primary_key=True)
    seen_at = models.DateTimeField()

    objects = WorkerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
