"""Runs a parser in a process of its own, so that a file which hangs or crashes it fails alone."""

import logging
import os
import subprocess
import sys
from pathlib import Path

import msgspec

from detection.reading import limits, reasons
from detection.reading.document import Document, UnreadableError

logger = logging.getLogger(__name__)

# -P keeps the working folder, which may hold uploads, off the import path.
COMMAND = (sys.executable, "-P", "-m", "detection.reading.formats")
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "TESSDATA_PREFIX", "PLAGWEB_OCR_LANGUAGES")


def parse_apart(data: bytes, kind: str, max_words: int) -> Document:
    try:
        child = subprocess.run(
            [*COMMAND, kind, str(max_words)],
            input=data,
            capture_output=True,
            timeout=limits.PARSER_SECONDS,
            env=_environment(),
        )
    except subprocess.TimeoutExpired as error:
        raise UnreadableError(reasons.TOO_SLOW) from error
    if child.returncode:
        logger.warning("The %s parser ended with %s: %r", kind, child.returncode, child.stderr[-2000:])
        raise UnreadableError(reasons.DAMAGED)
    answer: Document | str = msgspec.json.decode(child.stdout, type=Document | str)
    if isinstance(answer, str):
        raise UnreadableError(answer)
    return answer


def _environment() -> dict[str, str]:
    """What the parsers need, and none of the server's secrets."""
    import_path = [str(Path(__file__).parents[2]), *filter(os.path.isabs, sys.path)]
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        "PYTHONPATH": os.pathsep.join(import_path),
        "OMP_THREAD_LIMIT": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }
