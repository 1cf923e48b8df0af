"""How a process tells the database that it is there, and what its machine's indexes hold."""

import contextlib
import socket
import time
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import timezone
from kombu.exceptions import OperationalError

from detection.retrieval import DamagedIndexError, Index
from plagweb.celery import app
from plagweb.serving.models import Worker

QUIET_SECONDS = 5  # Between reports that would say the same.
FORGOTTEN = timedelta(days=1)


class Copy(NamedTuple):
    version: int
    last_removal: int
    last_rebuild: int
    size_bytes: int


class Presence:
    def __init__(self, command: str, slots: int = 0, schedules: bool = False) -> None:
        self.name = f"{command} on {socket.gethostname()}:{settings.DATA_DIR}"[:300]
        self.slots, self.schedules = slots, schedules
        self._reported: dict[str, Copy] | None = None
        self._reported_at = 0.0

    def report(self) -> None:
        indexes = _copies() if self.slots else {}
        if indexes == self._reported and time.monotonic() < self._reported_at + QUIET_SECONDS:
            return
        if queue_answers():
            fields = {"slots": self.slots, "schedules": self.schedules, "indexes": indexes}
            Worker.objects.update_or_create(name=self.name, defaults={"seen_at": timezone.now(), **fields})
            self._reported, self._reported_at = indexes, time.monotonic()

    def leave(self) -> None:
        with contextlib.suppress(DatabaseError):
            Worker.objects.filter(name=self.name).delete()


def queue_answers() -> bool:
    with contextlib.suppress(OperationalError), app.connection_for_write() as queue:
        queue.ensure_connection(max_retries=0)
        return True
    return False


def forget_the_silent() -> None:
    Worker.objects.filter(seen_at__lt=timezone.now() - FORGOTTEN).delete()


def _copies() -> dict[str, Copy]:
    copies = {}
    for folder in settings.INDEX_DIR.glob("*/"):
        with contextlib.suppress(DamagedIndexError):
            contents = Index(folder).contents()
            copies[folder.name] = Copy(**contents.note, size_bytes=contents.size_bytes)
    return copies
