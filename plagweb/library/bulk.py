"""What `plagweb import` takes from this machine's disk. Running it again skips what is there already."""

import gzip
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from detection.reading import UnreadableError, archive, limits
from detection.reading.plain import decoded
from plagweb import files
from plagweb.library import fetching, lists, storing
from plagweb.library.lists import BadLine
from plagweb.library.models import Collection

JSON_LINES = (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz")
BATCH_TEXTS = 500
BATCH_CHARACTERS = 5_000_000


@dataclass
class Intake:
    collection: Collection
    on_progress: Callable[[int], object]
    counts: Counter[str] = field(default_factory=Counter)

    def take(self, path: Path, name: str) -> None:
        name = files.plain_name(name)
        with self._noting_failure(name):
            if name.lower().endswith(JSON_LINES):
                self._take_json_lines(path, name)
            elif files.is_zip(name):
                self._take_zip(path, name)
            else:
                self._take_file(name, partial(_content, path))

    def take_addresses(self, path: Path) -> None:
        with self._noting_failure(files.plain_name(path.name)):
            lines = list(lists.addresses(decoded(_content(path))))
            links = [fetching.link_to(line) for line in lines if isinstance(line, str)]
            self._count(fetching.add_links(self.collection, links), len(links))
            for line in lines:
                if isinstance(line, BadLine):
                    self._fail(f"{path.name}, line {line.number}", line.reason)

    def _take_file(self, name: str, load: Callable[[], bytes]) -> None:
        with self._noting_failure(name):
            self._count(storing.add_file(self.collection, name, load()), 1)

    def _take_zip(self, path: Path, name: str) -> None:
        with path.open("rb") as file:
            for member in archive.members(file):
                self._take_file(files.plain_name(f"{name}/{member.path}"), member.read)

    def _take_json_lines(self, path: Path, name: str) -> None:
        batch, characters = list[storing.Ready](), 0
        try:
            with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
                for line in lists.json_lines(file, name):  # type: ignore[arg-type]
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
        except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
            self._fail(name, f"It cannot be opened: {error.strerror}.")

    def _count(self, new: int, of: int) -> None:
        self.counts.update(new=new, known=of - new)
        self.on_progress(of)

    def _fail(self, name: str, reason: str) -> None:
        storing.note_failure(self.collection, files.plain_name(name), reason)
        self.on_progress(1)


def _content(path: Path) -> bytes:
    limits.check_size(path.stat().st_size)
    if not path.is_file():  # Reading a pipe or a device might never end.
        raise UnreadableError("This is not a file that can be read.")
    return path.read_bytes()
