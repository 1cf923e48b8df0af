"""The parser's process: a file on standard input, a document or a refusal as JSON on standard output."""

import resource
import sys
from contextlib import suppress
from importlib import import_module

import msgspec

from detection.reading import limits, reasons
from detection.reading.document import UnreadableError


def main(kind: str, max_words: int) -> None:
    _cap(resource.RLIMIT_AS, limits.PARSER_BYTES)
    _cap(resource.RLIMIT_CPU, limits.PARSER_SECONDS + 5)  # Ends a parser whose parent was killed.
    _cap(resource.RLIMIT_CORE, 0)  # A core dump would hold student work.
    parser = import_module(f"detection.reading.formats.{kind}")
    try:
        answer = parser.parse(sys.stdin.buffer.read(), max_words)
    except UnreadableError as error:
        answer = str(error)
    except (MemoryError, RecursionError):
        answer = reasons.TOO_COMPLEX
    sys.stdout.buffer.write(msgspec.json.encode(answer))


def _cap(limit: int, value: int) -> None:
    with suppress(ValueError):  # The system already holds it lower, or, as macOS does, has no such cap.
        resource.setrlimit(limit, (value, value))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
