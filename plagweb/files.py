"""Files as users hand them in, and their life in storage."""

import hashlib
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from django.core.files import File
from django.db import IntegrityError, transaction
from django.db.models.fields.files import FieldFile

MAX_NAME = 300


def plain_name(name: str | None) -> str:
    """A name fit to show and store. Control characters could reorder or cut off what is around it."""
    shown = (c for c in unicodedata.normalize("NFC", name or "") if not _is_control(c))
    return "".join(shown).strip()[-MAX_NAME:] or "untitled"


def _is_control(character: str) -> bool:
    reorders = unicodedata.bidirectional(character) in ("LRO", "RLO", "LRE", "RLE", "LRI", "RLI", "FSI")
    return reorders or unicodedata.category(character) in ("Cc", "Cs")


def is_zip(name: str | None) -> bool:
    return (name or "").lower().endswith(".zip")


def fingerprint(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def content(file: FieldFile) -> bytes:
    with file.open("rb"):
        return bytes(file.read())


@contextmanager
def stored(file: FieldFile, upload: "File[bytes]") -> Iterator[None]:
    """A transaction to save the file's row in. The file goes first, so as to block no other writer."""
    file.save("upload", upload, save=False)
    try:
        with transaction.atomic():
            yield
    except IntegrityError:  # What it belongs to was deleted meanwhile.
        file.delete(save=False)
        raise


def delete_on_commit(files: Iterable[FieldFile]) -> None:
    for file in files:
        if file.name:
            transaction.on_commit(partial(file.storage.delete, file.name))
