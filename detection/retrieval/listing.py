"""What an index notes of each shard, so that one which was lost or changed is never searched."""

import contextlib
import mmap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from tokenize import TokenError
from typing import NamedTuple, Self
from uuid import uuid4
from zlib import crc32

from detection.retrieval.shards import Shard

_BAD_HEADER = (ValueError, TypeError, SyntaxError, TokenError)  # NumPy reads it as a Python literal.


class DamagedIndexError(Exception):
    """The index is missing, cannot be read, or is of another format. Rebuild it."""


class Opened(NamedTuple):
    shard: Shard
    removed: list[int]  # Rows of its sources.
    mapping: mmap.mmap

    def release(self) -> None:
        """What was read stays in the system's cache, but no longer counts as this process's memory."""
        self.mapping.madvise(mmap.MADV_DONTNEED)


@dataclass(frozen=True)
class Listed:
    name: str
    weight: int
    size: int
    changed_at: int
    checksum: int
    removed: frozenset[int] = frozenset()

    @classmethod
    def saved(cls, shard: Shard, folder: Path) -> Self:
        path = folder / f"{uuid4().hex}.shard"
        shard.save(path)
        stat, (_, mapping) = path.stat(), Shard.load(path)
        return cls(path.name, shard.weight, stat.st_size, stat.st_mtime_ns, crc32(mapping))

    @contextlib.contextmanager
    def opened(self, folder: Path, verify: bool = False) -> Iterator[Opened]:
        """`verify` reads all of it. That suits a merge, which would otherwise pass any decay on."""
        path = folder / self.name
        try:
            self._check(path)
            shard, mapping = Shard.load(path)
        except (FileNotFoundError, *_BAD_HEADER) as error:
            raise DamagedIndexError("A file of the index is missing or unreadable.") from error
        if verify and crc32(mapping) != self.checksum:
            raise DamagedIndexError("A file of the index is damaged.")
        try:
            yield Opened(shard, sorted(self.removed), mapping)
        except (IndexError, UnicodeDecodeError) as error:  # What decay of the disk leads to.
            raise DamagedIndexError("A file of the index is damaged.") from error
        finally:
            with contextlib.suppress(FileNotFoundError):  # Deleting a file leaves its mapping whole.
                self._check(path)

    def _check(self, path: Path) -> None:
        stat = path.stat()
        if (stat.st_size, stat.st_mtime_ns) != (self.size, self.changed_at):
            raise DamagedIndexError("A file of the index was changed.")
