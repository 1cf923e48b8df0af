"""What the apps' models have in common."""

import secrets
import uuid
from dataclasses import replace
from typing import Any

import msgspec
from django.db import models
from django.utils import timezone

from detection.reading.document import Document


def new_token() -> str:
    return secrets.token_urlsafe(18)


def stored_name(instance: models.Model, filename: str) -> str:
    """A random place in storage: the name that a user gave a file never becomes a path."""
    name = uuid.uuid4().hex
    return f"{instance._meta.model_name}/{name[:2]}/{name}"


class Record(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True


class Readable(Record):
    """Something uploaded, with what reading it gave: a document, or the reason why there is none."""

    BULKY = ("text", "layout")

    title = models.CharField(max_length=500)
    fingerprint = models.CharField(max_length=64, editable=False)
    text = models.TextField(editable=False, default="")
    layout = models.JSONField(editable=False, default=dict)
    words = models.PositiveIntegerField(editable=False, default=0)
    error = models.TextField(editable=False, default="")
    # The version of its shelf at which the indexes take it in; null until it has been read.
    shelved_at = models.BigIntegerField(editable=False, null=True, db_index=True)

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding:
            self.take_key()
        super().save(*args, **kwargs)

    def take_key(self) -> None:
        """Detection breaks ties by key. Keys that sort by content make reports the same on every run."""
        self.id = uuid.UUID(self.fingerprint[:8] + self.id.hex[8:])

    @property
    def key(self) -> str:
        """Its name in indexes and matches."""
        return self.id.hex

    @property
    def document(self) -> Document:
        return msgspec.convert({**self.layout, "text": self.text}, Document)

    @document.setter
    def document(self, document: Document) -> None:
        self.text = document.text
        self.layout = msgspec.to_builtins(replace(document, text=""))
