"""The on-disk index of sources. It is a cache: whoever owns the sources can always rebuild it."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import numpy as np
from filelock import FileLock

from detection.retrieval.listing import DamagedIndexError, Listed, Opened
from detection.retrieval.passages import Entry
from detection.retrieval.writing import Writer

FORMAT = 2  # Raise it with the shards' layout, the passages, or the way that words become terms.

Note = Mapping[str, int]


@dataclass(frozen=True)
class Contents:
    format: int = FORMAT
    shards: tuple[Listed, ...] = ()
    note: Note = field(default_factory=dict)  # The owner's. It is committed together with the shards.

    @property
    def size_bytes(self) -> int:
        return sum(shard.size for shard in self.shards)


class Index:
    """A folder of shards, and a file that lists the live ones. Replacing that file is the commit.

    Only `rebuild` starts an index, so a lost one is never taken for an empty one.
    """

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        self._list = self.folder / "contents.json"

    def rebuild(self, entries: Iterable[Entry], note: Note | None = None) -> None:
        """Builds a new copy beside the live one, then switches. Searches go on meanwhile."""
        with self._writing():
            self._commit(Writer(self.folder, ()).changed(entries, ()), note or {})

    def update(self, add: Iterable[Entry] = (), remove: Iterable[str] = (), note: Note | None = None) -> None:
        """Removes, then adds or replaces, all in one commit. Searches see all of it or none."""
        with self._writing():
            before = self.contents()
            self._commit(Writer(self.folder, before.shards).changed(add, remove), note or before.note)

    def purge(self, note: Note | None = None) -> None:
        """Takes removed sources off the disk. Until then they are only hidden from searches."""
        with self._writing():
            before = self.contents()
            self._commit(Writer(self.folder, before.shards).purged(), note or before.note)

    def tidy(self) -> None:
        """Deletes the files that a killed writer left. They may hold text that was purged."""
        with self._writing():
            pass

    def discard(self) -> None:
        self._list.unlink(missing_ok=True)

    def contents(self) -> Contents:
        """Looks at no shard."""
        try:
            contents = msgspec.json.decode(self._list.read_bytes(), type=Contents)
        except (FileNotFoundError, ValueError, msgspec.DecodeError) as error:
            raise DamagedIndexError("The index is missing or unreadable.") from error
        if contents.format != FORMAT:
            raise DamagedIndexError("The index is of another format.")
        return contents

    def keys(self) -> set[str]:
        with self.opened() as shards:
            return {key for each in shards for key in np.delete(each.shard.sources, each.removed).tolist()}

    def usable(self) -> bool:
        with contextlib.suppress(DamagedIndexError), self.opened():
            return True
        return False

    @contextlib.contextmanager
    def opened(self) -> Iterator[list[Opened]]:
        """A view of the last commit. It stays whole whatever is written later. Damage discards the index."""
        while True:
            contents, in_use = self.contents(), False
            try:
                with contextlib.ExitStack() as stack:
                    shards = [stack.enter_context(listed.opened(self.folder)) for listed in contents.shards]
                    in_use = True
                    yield shards
                return
            except DamagedIndexError:
                if self.contents() == contents:  # Or a writer has only merged a shard away.
                    self.discard()
                if in_use:
                    raise

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        with FileLock(self.folder / "writer.lock"):
            try:
                yield
            except FileNotFoundError as error:
                raise DamagedIndexError("The index was deleted while it was written.") from error
            finally:
                self._drop_unlisted()

    def _commit(self, shards: Iterable[Listed], note: Note) -> None:
        draft = self._list.with_suffix(".draft")
        with draft.open("wb") as file:
            file.write(msgspec.json.encode(Contents(FORMAT, tuple(shards), note)))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(self._list)

    def _drop_unlisted(self) -> None:
        live: set[str] = set()
        with contextlib.suppress(DamagedIndexError):
            live = {shard.name for shard in self.contents().shards}
        for file in self.folder.glob("*.shard"):
            if file.name not in live:
                file.unlink(missing_ok=True)
