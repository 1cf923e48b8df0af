"""The helper that forks a process for each file. See detection.reading.sandbox.

A parser's process says that it is ready, and reads a limit of words and a file from its line. It answers
with a document or a refusal as JSON, or else with a traceback.
"""

import os
import resource
import signal
import socket
import traceback
from contextlib import suppress
from importlib import import_module
from types import ModuleType

import msgspec

from detection.reading import limits, reasons
from detection.reading.document import Document, UnreadableError
from detection.reading.sandbox import KINDS, READY


def main() -> None:
    _cap(resource.RLIMIT_AS, limits.PARSER_BYTES)
    _cap(resource.RLIMIT_CORE, 0)  # A core dump would hold student work.
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Nobody waits for the children.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    requests = socket.socket(fileno=0)
    while (request := socket.recv_fds(requests, 1, 1))[0]:
        [kind], [descriptor], *_ = request
        parser = import_module(f"detection.reading.formats.{KINDS[kind]}")
        with socket.socket(fileno=descriptor) as line:
            if not os.fork():
                _serve(parser, line.dup())  # Off the descriptor of stderr, should that have been free.


def _serve(parser: ModuleType, line: socket.socket) -> None:
    try:
        # The helper's line is not this process's to read, and the libraries' complaints may quote a file.
        for stream in (0, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        signal.alarm(limits.PARSER_SECONDS + 1)  # By then its caller has given up.
        _cap(resource.RLIMIT_CPU, limits.PARSER_SECONDS + 1)
        line.sendall(READY)
        line.sendall(msgspec.json.encode(_answer(parser, line)))
    except BaseException:  # A panic in Rust is no Exception.
        line.sendall(traceback.format_exc().encode(errors="replace"))
    finally:
        os._exit(0)


def _answer(parser: ModuleType, line: socket.socket) -> Document | str:
    request = line.makefile("rb")
    try:
        max_words = int(request.readline())
        document: Document = parser.parse(request.read(), max_words)
    except UnreadableError as error:
        return str(error)
    except (MemoryError, RecursionError):
        return reasons.TOO_COMPLEX
    return document


def _cap(limit: int, value: int) -> None:
    with suppress(ValueError):  # The system already holds it lower, or, as macOS does, has no such cap.
        resource.setrlimit(limit, (value, value))


if __name__ == "__main__":
    main()
