"""The files in a zip. They are only ever read into memory, so none can land outside a folder."""

import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO

from detection.reading import limits, reasons
from detection.reading.document import UnreadableError

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)
_ENCRYPTED, _UNICODE_NAME = 0x1, 0x800
_JUNK_NAMES = {"__macosx", "thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class Member:
    path: str  # Relative, with forward slashes and no "..".
    size: int
    read: Callable[[], bytes]  # Raises UnreadableError for this file alone.


def members(file: BinaryIO) -> Iterator[Member]:
    """The zip's files, less junk. A damaged or oversized zip is refused at once. Keep `file` open."""
    try:
        archive = zipfile.ZipFile(file)
    except ZIP_ERRORS as error:
        raise UnreadableError("The zip file is damaged or incomplete. Download it again.") from error
    entries = [entry for entry in archive.infolist() if not entry.filename.endswith(("/", "\\"))]
    found = [Member(safe_path(_name(e)), e.file_size, partial(_extract, archive, e)) for e in entries]
    found = [member for member in found if not is_junk(member.path)]
    if len(found) > limits.ZIP_ENTRIES:
        raise UnreadableError(f"The zip holds more than the limit of {limits.ZIP_ENTRIES:,} files.")
    if sum(member.size for member in found) > limits.ZIP_BYTES:
        raise UnreadableError(f"The zip expands to more than the limit of {limits.ZIP_BYTES >> 30} GB.")
    return iter(found)


def safe_path(name: str) -> str:
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))


def is_junk(path: str) -> bool:
    """Whether an operating system or an office program left this file behind."""
    parts = path.lower().split("/")
    return not path or parts[-1].startswith((".", "~$")) or not _JUNK_NAMES.isdisjoint(parts)


def _name(entry: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so, and zipfile then reads them as the standard's cp437."""
    if not entry.flag_bits & _UNICODE_NAME:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def _extract(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    limits.check_size(entry.file_size)
    if entry.flag_bits & _ENCRYPTED:
        raise UnreadableError(reasons.LOCKED)
    # zipfile bounds what it expands for these two methods only, and a stated size may be false.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("The file is packed in an unusual way. Zip it again with the usual settings.")
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)
    except ZIP_ERRORS as error:
        raise UnreadableError(reasons.DAMAGED) from error
