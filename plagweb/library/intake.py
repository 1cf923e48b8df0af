"""Taking files into a collection, whatever they are: documents, zips, JSON Lines or lists of addresses."""

import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, cast

from django.core.files import File

from detection.reading import UnreadableError, archive, limits, reasons
from detection.reading.plain import decoded
from plagweb import files
from plagweb.checks import jobs
from plagweb.checks.jobs import Kind
from plagweb.library import fetching, lists, storing
from plagweb.library.lists import BadLine
from plagweb.library.models import Archive, Collection

JSON_LINES = (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz")
BATCH_TEXTS = 500
BATCH_CHARACTERS = 5_000_000


def add_upload(collection: Collection, upload: "File[bytes]") -> bool:
    """A request only stores what it was sent. False if the collection has that file already."""
    name = files.plain_name(upload.name)
    if files.is_zip(name):
        archive.members(upload.file)  # type: ignore[arg-type]  # Refuses a bad zip while its sender waits.
    elif not _is_json_lines(name):
        limits.check_size(upload.size)
        return storing.add_file(collection, name, upload.read())
    packed = Archive(collection=collection, name=name)
    with files.stored(packed.file, upload):
        packed.save()
        jobs.enqueue(Kind.IMPORT, collection.pk)
    return True


@dataclass
class Intake:
    """What cannot be taken is noted in the collection with its reason, and stops nothing else."""

    collection: Collection
    on_progress: Callable[[int], object] = lambda count: None
    duplicates: int = 0

    def take_path(self, path: Path, name: str) -> None:
        with self._noting_failure(name), _opened(path) as file:
            self.take(file, name)

    def take(self, file: BinaryIO, name: str) -> None:
        with self._noting_failure(name):
            if not files.is_zip(name):
                self._take_unzipped(file, name)
                return
            for member in archive.members(file):
                with self._noting_failure(member.path):
                    self._take_unzipped(io.BytesIO(member.read()), member.path)

    def take_addresses(self, path: Path) -> None:
        with self._noting_failure(path.name), _opened(path) as file:
            lines = list(lists.addresses(decoded(_content(file))))
            links = [fetching.link_to(line) for line in lines if isinstance(line, str)]
            self._count(fetching.add_links(self.collection, links), len(links))
            for line in lines:
                if isinstance(line, BadLine):
                    self._fail(f"{path.name}, line {line.number}", line.reason)

    def _take_unzipped(self, file: BinaryIO, name: str) -> None:
        if _is_json_lines(name):
            is_packed = name.lower().endswith(".gz")
            self._take_json_lines(cast(BinaryIO, gzip.GzipFile(fileobj=file)) if is_packed else file, name)
        elif name.lower().endswith(".json"):
            raise UnreadableError("Write one object to a line, and name the file .jsonl.")
        else:
            self._count(storing.add_file(self.collection, files.plain_name(name), _content(file)), 1)

    def _take_json_lines(self, file: BinaryIO, name: str) -> None:
        batch, characters = list[storing.Ready](), 0
        try:
            for line in lists.json_lines(file, name):
                if isinstance(line, BadLine):
                    self._fail(f"{name}, line {line.number}", line.reason)
                    continue
                batch.append(line)
                characters += len(line.document.text)
                if len(batch) >= BATCH_TEXTS or characters >= BATCH_CHARACTERS:
                    self._count(storing.add_texts(self.collection, batch), len(batch))
                    batch, characters = [], 0
        except (EOFError, zlib.error, gzip.BadGzipFile):
            self._fail(name, "The packed file is damaged or incomplete. The lines before the damage are in.")
        self._count(storing.add_texts(self.collection, batch), len(batch))

    @contextmanager
    def _noting_failure(self, name: str) -> Iterator[None]:
        try:
            yield
        except UnreadableError as error:
            self._fail(name, str(error))

    def _count(self, new: int, of: int) -> None:
        self.duplicates += of - new
        self.on_progress(of)

    def _fail(self, name: str, reason: str) -> None:
        storing.note_failure(self.collection, files.plain_name(name), reason)
        self.on_progress(1)


def _is_json_lines(name: str) -> bool:
    return name.lower().endswith(JSON_LINES)


def _opened(path: Path) -> BinaryIO:
    try:
        if path.is_fifo():  # Reading it might never end.
            raise UnreadableError("This is a pipe, not a file.")
        return path.open("rb")
    except OSError as error:
        raise UnreadableError(f"It cannot be opened: {error.strerror}.") from error


def _content(file: BinaryIO) -> bytes:
    data = file.read(limits.SUBMISSION_BYTES + 1)
    limits.check_size(len(data))
    if not data:
        raise UnreadableError(reasons.EMPTY)
    return data
