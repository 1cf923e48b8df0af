"""Bytes to text that a database can store."""

import re

import chardet

from detection.reading import reasons
from detection.reading.document import UnreadableError

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def decoded(data: bytes) -> str:
    """The text less its byte-order mark, line ends untouched."""
    encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
    if encoding is None:
        raise UnreadableError(reasons.UNSUPPORTED)
    return storable(data.decode(encoding, errors="replace").removeprefix("\ufeff"))


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)
