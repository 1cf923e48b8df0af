"""An index with a note of what it holds, so that a lost or damaged one is never taken for an empty one."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec
import tantivy

from detection.retrieval import DamagedIndexError, Entry, Index
from plagweb.library.models import Shelf

Stamp = tuple[int, int]  # A file's size and the time of its last change.


@dataclass(frozen=True)
class Progress:
    """How far a copy has followed its shelf's counters."""

    version: int = 0
    last_removal: int = 0
    last_rebuild: int = 0
    # tantivy never changes a data file, and does not notice when something else has.
    seal: dict[str, Stamp] = field(default_factory=dict, compare=False)

    @classmethod
    def level_with(cls, shelf: Shelf) -> "Progress":
        return cls(shelf.version, shelf.last_removal, shelf.last_rebuild)

    @property
    def size_bytes(self) -> int:
        return sum(size for size, _ in self.seal.values())


class SealedIndex(Index):
    """Searching it raises DamagedIndexError unless it is as its last writer left it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / "index")
        self._plain = Index(self.folder)
        self._note = folder / "progress.json"

    def noted(self) -> Progress | None:
        with contextlib.suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
            return msgspec.json.decode(self._note.read_bytes(), type=Progress)
        return None

    def progress(self) -> Progress | None:
        """None if there is no copy that can be searched."""
        noted = self.noted()
        if noted and not (self._unchanged(noted) and self._plain.usable()):
            self.discard()
            return None
        return noted

    def note(self, progress: Progress) -> Progress:
        """A file keeps its first stamp, or damage during a write would be sealed in."""
        seal = {name: progress.seal.get(name, stamp) for name, stamp in self._stamps().items()}
        sealed, draft = replace(progress, seal=seal), self._note.with_suffix(".draft")
        draft.write_bytes(msgspec.json.encode(sealed))
        draft.replace(self._note)
        return sealed

    def discard(self) -> None:
        """Have the next writer rebuild it."""
        self._note.unlink(missing_ok=True)

    def extend(self, entries: Iterable[Entry]) -> None:
        copies = self._copies()
        self._plain.update(entries)
        # An update of a missing index starts a new one, and a merge would hide a damaged file in a fresh one.
        if self._copies() != copies or not self.noted():
            raise DamagedIndexError("The index was deleted or found damaged meanwhile.")

    def keep_only(self, keys: set[str]) -> None:
        self._plain.update([], self._plain.keys() - keys)
        self._plain.purge()

    @contextlib.contextmanager
    def searcher(self) -> Iterator[tantivy.Searcher]:
        try:
            with super().searcher() as searcher:
                noted = self.noted()
                if not (noted and searcher.num_docs and self._unchanged(noted)):
                    raise DamagedIndexError("The index was deleted or changed.")
                yield searcher
                if not self._unchanged(noted):
                    raise DamagedIndexError("The index was changed during the search.")
        except DamagedIndexError:
            self.discard()
            raise

    def _unchanged(self, noted: Progress) -> bool:
        """Files come and go while a writer merges them. Opening the index shows if one is missed."""
        return all(noted.seal.get(name, stamp) == stamp for name, stamp in self._stamps().items())

    def _stamps(self) -> dict[str, Stamp]:
        stamps = {}
        for file in self.folder.glob("*/[!.]*"):
            with contextlib.suppress(FileNotFoundError):
                if file.name != "meta.json":
                    stat = file.stat()
                    stamps[f"{file.parent.name}/{file.name}"] = (stat.st_size, stat.st_mtime_ns)
        return stamps

    def _copies(self) -> set[Path]:
        return set(self.folder.glob("*/"))
