"""Runs a parser in a process of its own, so that a file which hangs or crashes it fails alone.

Starting Python costs ten times as much as parsing an essay. So one helper stays, with the parsers imported,
and forks for each file. It never holds a file itself, so no parser's process can see another's.
"""

import logging
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import msgspec

from detection.reading import limits, reasons
from detection.reading.document import Document, UnreadableError

logger = logging.getLogger(__name__)

KINDS = ("office", "pdf", "html", "markdown", "latex")
READY = b"."
START_SECONDS = 60
# -P keeps the working folder, which may hold uploads, off the import path.
COMMAND = (sys.executable, "-P", "-m", "detection.reading.formats")
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "TESSDATA_PREFIX", "PLAGWEB_OCR_LANGUAGES")


def parse_apart(data: bytes, kind: str, max_words: int) -> Document:
    """A fault of the machine is an OSError. Only one of the file makes it unreadable."""
    reply, line = b"", _new_parser(kind)
    deadline = time.monotonic() + limits.PARSER_SECONDS
    try:
        with line, line.makefile("rb") as replies:
            line.settimeout(limits.PARSER_SECONDS)
            line.sendall(b"%d\n%b" % (max_words, data))
            line.shutdown(socket.SHUT_WR)
            reply = replies.read()
        answer: Document | str = msgspec.json.decode(reply, type=Document | str)
    except (TimeoutError, ConnectionError, msgspec.DecodeError) as error:
        if time.monotonic() >= deadline:
            raise UnreadableError(reasons.TOO_SLOW) from error
        cause = reply[-2000:] if reply.startswith(b"Trace") else "it crashed or was killed"
        logger.warning("The %s parser failed: %r", kind, cause)
        raise UnreadableError(reasons.DAMAGED) from error
    if isinstance(answer, str):
        raise UnreadableError(answer)
    return answer


def _new_parser(kind: str) -> socket.socket:
    """A line to a fresh process. The request is one byte, so threads and forks can share the helper."""
    for _ in range(2):
        ours, theirs = socket.socketpair()
        ours.settimeout(START_SECONDS)
        with suppress(ConnectionError, TimeoutError):
            with theirs:
                request = [bytes([KINDS.index(kind)])], [theirs.fileno()]
                socket.send_fds(_helper(COMMAND, _environment()).line, *request)
            if ours.recv(1) == READY:
                return ours
        ours.close()
        _helper.cache_clear()  # It was killed, or could not fork.
    raise OSError("No process could be started to read the file.")


class _Helper(NamedTuple):
    process: "subprocess.Popen[bytes]"
    line: socket.socket  # The helper ends when this closes, so it cannot outlive its owner.


@lru_cache(maxsize=1)
def _helper(command: tuple[str, ...], environment: tuple[tuple[str, str], ...]) -> _Helper:
    ours, theirs = socket.socketpair()
    with theirs:
        process = subprocess.Popen(
            command, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, env=dict(environment)
        )
    return _Helper(process, ours)


def _environment() -> tuple[tuple[str, str], ...]:
    """What the parsers need, and none of the server's secrets."""
    import_path = [str(Path(__file__).parents[2]), *filter(os.path.isabs, sys.path)]
    return (
        *((name, os.environ[name]) for name in _INHERITED if name in os.environ),
        ("PYTHONPATH", os.pathsep.join(import_path)),
        ("OMP_THREAD_LIMIT", "1"),
        ("OPENBLAS_NUM_THREADS", "1"),
    )
