"""This machine's copies of the indexes. They are caches: the database says what each should hold."""

import contextlib
import logging
import shutil
from collections.abc import Iterator
from typing import Any, NamedTuple, Self
from uuid import UUID

from django.conf import settings
from django.db.models import QuerySet, Sum
from filelock import FileLock, Timeout

from detection.retrieval import DamagedIndexError, Entry, Index
from plagweb.courses.models import Submission
from plagweb.library.models import SUBMISSIONS_SHELF, Collection, Shelf, Source

RETIRED = "retired"  # The label of a submission that is no longer a source.
QUICK_WORDS = 300_000  # About a second of indexing, which a check may do for itself.
LOADED_AT_ONCE = 20

log = logging.getLogger(__name__)


class Progress(NamedTuple):
    """How far a copy has followed its shelf's counters. It is the index's note."""

    version: int = 0
    last_removal: int = 0
    last_rebuild: int = 0

    @classmethod
    def level_with(cls, shelf: Shelf) -> Self:
        return cls(shelf.version, shelf.last_removal, shelf.last_rebuild)


class LocalIndex:
    def __init__(self, shelf_id: UUID) -> None:
        self.shelf_id = shelf_id
        self.index = Index(settings.INDEX_DIR / shelf_id.hex)

    def noted(self) -> Progress | None:
        """What the copy says of itself. Its files are not looked at."""
        with contextlib.suppress(DamagedIndexError):
            return Progress(**self.index.contents().note)
        return None

    def progress(self) -> Progress | None:
        """None if there is no copy that can be searched."""
        return self.noted() if self.index.usable() else None

    def version(self) -> int:
        return (self.progress() or Progress()).version

    def catch_up(self, patience: float = -1) -> None:
        """Take in what was added. Waits `patience` seconds for another writer, by default for good."""
        with contextlib.suppress(Timeout), self._lock(patience):
            self._add()

    def catch_up_if_quick(self) -> None:
        words = self.rows_after(self.version()).aggregate(words=Sum("words"))["words"]
        if words is not None and words <= QUICK_WORDS:
            self.catch_up(patience=2)

    def maintain(self) -> None:
        """Catch up, and do the slow chores too: rebuild on request, and wipe what was removed."""
        with self._lock():
            shelf, progress = self._shelf(), self._add()
            if progress.last_rebuild < shelf.last_rebuild:
                self._rebuild(self._shelf())
            elif progress.last_removal < shelf.last_removal:
                kept = {pk.hex for pk in self.rows_after(0).values_list("pk", flat=True)}
                self.index.update(remove=self.index.keys() - kept)
                self.index.purge(progress._replace(last_removal=shelf.last_removal)._asdict())
            self.index.tidy()

    def rows_after(self, version: int) -> QuerySet[Any]:
        return self._rows().filter(shelved_at__gt=version)

    def _rows(self) -> QuerySet[Any]:
        if self.shelf_id == SUBMISSIONS_SHELF:
            return Submission.objects.defer("memo").prefetch_related("authors")
        return Source.objects.filter(collection=self.shelf_id, error="")

    def _add(self) -> Progress:
        progress, shelf = self.progress(), self._shelf()
        if progress and progress.version == shelf.version:
            return progress
        if progress and progress.version < shelf.version:
            level = progress._replace(version=shelf.version)
            with contextlib.suppress(DamagedIndexError):
                self.index.update(self._entries(progress.version, shelf.version), note=level._asdict())
                return level
        # It is missing, damaged, of another format, or ahead of a restored database.
        shutil.rmtree(self.index.folder, ignore_errors=True)
        return self._rebuild(shelf)

    def _rebuild(self, shelf: Shelf) -> Progress:
        level = Progress.level_with(shelf)
        self.index.rebuild(self._entries(0, shelf.version), level._asdict())
        return level

    def _entries(self, after: int, until: int) -> Iterator[Entry]:
        ids = list(self.rows_after(after).filter(shelved_at__lte=until).values_list("pk", flat=True))
        for start in range(0, len(ids), LOADED_AT_ONCE):
            for row in self._rows().filter(pk__in=ids[start : start + LOADED_AT_ONCE]):
                yield Entry(row.key, row.document, _labels(row) if isinstance(row, Submission) else ())

    def _shelf(self) -> Shelf:
        return Shelf.objects.filter(pk=self.shelf_id).first() or Shelf()

    def _lock(self, patience: float = -1) -> FileLock:
        """Kept apart from the indexes, so that it still holds when someone deletes them."""
        return FileLock(settings.INDEX_DIR.with_name("locks") / self.shelf_id.hex, timeout=patience)


def shelves() -> list[Shelf]:
    """One for each index that should exist."""
    counted = Shelf.objects.in_bulk()
    ids = [SUBMISSIONS_SHELF, *Collection.objects.values_list("pk", flat=True)]
    return [counted.get(pk) or Shelf(pk) for pk in ids]


def maintain_all(inspect: bool = True) -> None:
    """Without `inspect`, a copy that says it is up to date is not opened, which spares an idle machine."""
    folders, wanted = list(settings.INDEX_DIR.glob("*")), shelves()
    names = {shelf.pk.hex for shelf in wanted}
    for folder in folders:
        if folder.name not in names:
            shutil.rmtree(folder, ignore_errors=True)
    for shelf in wanted:
        copy = LocalIndex(shelf.pk)
        if inspect or copy.noted() != Progress.level_with(shelf):
            _maintain(copy)


def _maintain(copy: LocalIndex) -> None:
    """One index in trouble holds up no other."""
    try:
        copy.maintain()
    except DamagedIndexError:
        copy.index.discard()
    except OSError as error:
        log.error("The index %s cannot be written. Trying again.", copy.shelf_id.hex, exc_info=error)


def _labels(submission: Submission) -> tuple[str, ...]:
    retired = [RETIRED] if submission.withdrawn or submission.superseded else []
    assignment = [submission.assignment_id.hex] if submission.assignment_id else []
    return (*retired, *assignment, *sorted(submission.hands))
