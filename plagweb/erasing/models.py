from django.db import models

from plagweb.records import Record


class Leftover(Record):
    """A stored file whose row is gone. Noted in the same transaction, so that no crash can spare it."""

    name = models.CharField(max_length=100)

    def __str__(self) -> str:
        return self.name


class Retention(Record):
    """How long work is kept. There is one row, or none if it is kept for good."""

    days = models.PositiveIntegerField()
    whole_courses = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.days} days"
