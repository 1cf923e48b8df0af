"""The on-disk index of sources. It is a cache: whoever owns the sources can always rebuild it."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import tantivy
from filelock import FileLock

from detection.reading import Document
from detection.retrieval.passages import SCHEMA, Entry, passages

FORMAT = "format1"  # Change it with the schema, the passages, or the way that words become terms.
WRITER_BYTES = 128_000_000


class DamagedIndexError(Exception):
    """The index cannot be read, or is of another format. Rebuild it."""


class Index:
    """A folder of whole copies of the index, and a file that names the live one.

    An index that was never written reads as empty.
    """

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder)
        self._pointer = self.folder / "live"

    def update(self, add: Iterable[Entry] = (), remove: Iterable[str] = ()) -> None:
        """Removes, then adds or replaces, all in one commit. Searches see all of it or none."""
        with self._lock():
            if self._pointer.exists():
                _write(self._open(), add, remove)
            else:
                self._replace(add)

    def rebuild(self, entries: Iterable[Entry]) -> None:
        """Builds a new copy beside the live one, then switches. Searches go on meanwhile."""
        with self._lock():
            self._replace(entries)

    def purge(self) -> None:
        """Takes removed sources off the disk. Until then they are only hidden from searches."""
        with self._lock():
            if not self._pointer.exists():
                return
            _write(self._open(), (), ())  # A commit drops the files that nothing needs any more.
            segments = json.loads((self._live() / "meta.json").read_bytes())["segments"]
            if any(segment["deletes"] for segment in segments):
                self._replace(self._entries())
            self._drop_other_copies()

    def keys(self) -> set[str]:
        with self.searcher() as searcher:
            found = searcher.terms_with_prefix("key", "", filter_query=tantivy.Query.all_query())
            return {key for key, count in found if count}

    def usable(self) -> bool:
        try:
            with self.searcher():
                return self._pointer.exists()
        except DamagedIndexError:
            return False

    def size_bytes(self) -> int:
        return sum(map(_size, self.folder.glob("*/*")))

    @contextmanager
    def searcher(self) -> Iterator[tantivy.Searcher]:
        """A view of the last commit. It stays whole whatever is written later."""
        index = self._open() if self._pointer.exists() else tantivy.Index(SCHEMA)
        with _damage_reported():
            yield index.searcher()

    def _open(self) -> tantivy.Index:
        live = self._live()
        try:
            with _damage_reported():
                index = tantivy.Index.open(str(live))
                index.config_reader("manual")
        except DamagedIndexError:
            if self._live() == live:
                raise
            return self._open()  # A rebuild switched copies just now.
        return index

    def _live(self) -> Path:
        name = self._pointer.read_text(errors="replace")
        if not name.startswith(f"{FORMAT}-"):
            raise DamagedIndexError("The index is of another format.")
        return self.folder / name

    def _lock(self) -> FileLock:
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / "writer.lock")

    def _replace(self, entries: Iterable[Entry]) -> None:
        copy = self.folder / f"{FORMAT}-{uuid4().hex}"
        copy.mkdir()
        try:
            _write(tantivy.Index(SCHEMA, str(copy)), entries, ())
            draft = self._pointer.with_suffix(".new")
            draft.write_text(copy.name)
            draft.replace(self._pointer)
        finally:
            self._drop_other_copies()

    def _drop_other_copies(self) -> None:
        live = self._pointer.read_text(errors="replace") if self._pointer.exists() else None
        for copy in self.folder.glob("format*-*"):
            if copy.name != live:
                shutil.rmtree(copy, ignore_errors=True)

    def _entries(self) -> Iterator[Entry]:
        with self.searcher() as searcher:
            for key in sorted(self.keys()):
                query = tantivy.Query.term_query(SCHEMA, "key", key)
                stored = stored_passages(searcher, query, searcher.doc_freq("key", key))
                text = b"".join(passage["text"][0] for passage in stored).decode()
                yield Entry(key, Document(text), tuple(stored[0]["labels"][1:]))


def stored_passages(searcher: tantivy.Searcher, query: tantivy.Query, limit: int) -> list[tantivy.Document]:
    """The passages that the query finds, by source and then in reading order."""
    addresses = [address for _, address in searcher.search(query, limit, count=False).hits]
    addresses.sort(key=lambda address: (address.segment_ord, address.doc))  # Neighbours share a block.
    return sorted(map(searcher.doc, addresses), key=lambda passage: (passage["key"], passage["offset"]))


def _write(index: tantivy.Index, add: Iterable[Entry], remove: Iterable[str]) -> None:
    writer = index.writer(WRITER_BYTES, num_threads=1)
    try:
        for key in remove:
            writer.delete_documents_by_term("key", key)
        for entry in add:
            writer.delete_documents_by_term("key", entry.key)
            for passage in passages(entry):
                writer.add_document(passage)
        with _damage_reported():
            writer.commit()
    finally:
        writer.wait_merging_threads()  # Lets go of tantivy's own lock. What was not committed is lost.


@contextmanager
def _damage_reported() -> Iterator[None]:
    """tantivy raises ValueError for the damage that it expects and panics over the rest."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, ValueError) or type(error).__name__ == "PanicException":
            raise DamagedIndexError(f"The index is damaged: {error}") from error
        raise


def _size(file: Path) -> int:
    try:
        return file.stat().st_size
    except FileNotFoundError:  # Merged away since it was listed.
        return 0
