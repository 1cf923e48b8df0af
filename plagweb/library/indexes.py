"""This machine's copies of the indexes. They are caches: the database says what each should hold."""

import contextlib
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings
from django.db.models import QuerySet, Sum
from filelock import FileLock, Timeout

from detection.retrieval import DamagedIndexError, Entry, Index
from plagweb.courses.models import Submission
from plagweb.library.models import SUBMISSIONS_SHELF, Collection, Shelf, Source

RETIRED = "retired"  # The label of a submission that is no longer a source.
QUICK_WORDS = 300_000  # About a second of indexing, which a check may do for itself.
LOADED_AT_ONCE = 20


@dataclass(frozen=True)
class Progress:
    """How far a copy has followed its shelf's counters."""

    version: int = 0
    last_removal: int = 0
    last_rebuild: int = 0


class LocalIndex:
    def __init__(self, shelf_id: UUID) -> None:
        self.shelf_id = shelf_id
        self.folder = settings.INDEX_DIR / shelf_id.hex
        self.index = Index(self.folder / "index")
        self._progress_file = self.folder / "progress.json"

    def progress(self) -> Progress | None:
        """None if there is no copy that can be searched."""
        with contextlib.suppress(FileNotFoundError, msgspec.DecodeError):
            if self.index.usable():
                return msgspec.json.decode(self._progress_file.read_bytes(), type=Progress)
        return None

    def version(self) -> int:
        return (self.progress() or Progress()).version

    def catch_up(self, patience: float = -1) -> None:
        """Take in what was added. Waits `patience` seconds for another writer, by default for good."""
        with contextlib.suppress(Timeout), self._lock(patience):
            self._add()

    def catch_up_if_quick(self) -> None:
        behind = self._rows().filter(shelved_at__gt=self.version())
        if behind.aggregate(words=Sum("words", default=0))["words"] <= QUICK_WORDS:
            self.catch_up(patience=2)

    def maintain(self) -> None:
        """Catch up, and do the slow chores too: rebuild on request, and wipe what was removed."""
        with self._lock():
            shelf, progress = self._shelf(), self._add()
            if progress.last_rebuild < shelf.last_rebuild:
                self._rebuild(shelf)
            elif progress.last_removal < shelf.last_removal:
                wanted = {pk.hex for pk in self._rows().values_list("pk", flat=True)}
                self.index.update([], self.index.keys() - wanted)
                self.index.purge()
                self._note(replace(progress, last_removal=shelf.last_removal))

    def discard(self) -> None:
        """Have the next writer rebuild this copy."""
        self._progress_file.unlink(missing_ok=True)

    def _add(self) -> Progress:
        progress, shelf = self.progress(), self._shelf()
        if progress is None or progress.version > shelf.version:  # Ahead of a restored database.
            return self._rebuild(shelf)
        if progress.version == shelf.version:
            return progress
        try:
            self.index.update(self._entries(progress.version, shelf.version))
        except DamagedIndexError:
            return self._rebuild(shelf)
        return self._note(replace(progress, version=shelf.version))

    def _rebuild(self, shelf: Shelf) -> Progress:
        self.index.rebuild(self._entries(0, shelf.version))
        return self._note(Progress(shelf.version, shelf.last_removal, shelf.last_rebuild))

    def _entries(self, after: int, until: int) -> Iterator[Entry]:
        rows = self._rows().filter(shelved_at__gt=after, shelved_at__lte=until)
        ids = list(rows.values_list("pk", flat=True))
        for start in range(0, len(ids), LOADED_AT_ONCE):
            for row in self._rows().filter(pk__in=ids[start : start + LOADED_AT_ONCE]):
                yield Entry(row.key, row.document, _labels(row) if isinstance(row, Submission) else ())

    def _rows(self) -> QuerySet[Any]:
        if self.shelf_id == SUBMISSIONS_SHELF:
            shelved = Submission.objects.filter(shelved_at__isnull=False)
            return shelved.defer("memo").prefetch_related("authors")
        return Source.objects.filter(collection=self.shelf_id, shelved_at__isnull=False)

    def _shelf(self) -> Shelf:
        return Shelf.objects.filter(pk=self.shelf_id).first() or Shelf()

    def _note(self, progress: Progress) -> Progress:
        draft = self._progress_file.with_suffix(".draft")
        draft.write_bytes(msgspec.json.encode(progress))
        draft.replace(self._progress_file)
        return progress

    def _lock(self, patience: float = -1) -> FileLock:
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / "upkeep.lock", timeout=patience)


def maintain_all() -> None:
    folders = list(settings.INDEX_DIR.glob("*"))
    shelves = [SUBMISSIONS_SHELF, *Collection.objects.values_list("pk", flat=True)]
    for folder in folders:
        if folder.name not in {shelf.hex for shelf in shelves}:
            shutil.rmtree(folder, ignore_errors=True)
    for shelf in shelves:
        LocalIndex(shelf).maintain()


def _labels(submission: Submission) -> tuple[str, ...]:
    retired = [RETIRED] if submission.withdrawn or submission.superseded else []
    assignment = [submission.assignment_id.hex] if submission.assignment_id else []
    return (*retired, *assignment, *sorted(submission.hands))
