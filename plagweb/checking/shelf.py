"""Keeps read files in the temporary folder, so that any process can use them and none holds them all."""

import os
from dataclasses import dataclass
from pathlib import Path

import msgspec

from detection.reading import Document, UnreadableError, limits, read
from detection.text import Text
from plagweb.checking.files import File


@dataclass(frozen=True)
class Shelved:
    file: File
    place: Path

    def document(self) -> Document:
        return msgspec.msgpack.decode(self.place.read_bytes(), type=Document)

    def text(self) -> Text:
        memo = self.place.with_suffix(".memo")
        return Text(self.document(), memo.read_bytes() if memo.exists() else b"")

    def remember(self, text: Text) -> None:
        """Saves tags and vectors for the next process that needs them. Another may be saving too."""
        if memo := text.memo():
            draft = self.place.with_suffix(f".{os.getpid()}")
            draft.write_bytes(memo)
            draft.replace(self.place.with_suffix(".memo"))


def read_file(path: Path, max_words: int = limits.SUBMISSION_WORDS) -> Document:
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            raise UnreadableError("This is a device or a pipe, not a file.")
        limits.check_size(path.stat().st_size)
        data = path.read_bytes()
    except OSError as error:
        raise UnreadableError(f"The file cannot be opened: {error.strerror}.") from error
    return read(data, path.name, max_words)


def shelve(shelved: Shelved, max_words: int) -> str | None:
    """Reads the file onto the shelf, or returns why it cannot be read."""
    try:
        shelved.place.write_bytes(msgspec.msgpack.encode(read_file(shelved.file.path, max_words)))
    except UnreadableError as error:
        return str(error)
    return None
