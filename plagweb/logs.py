"""An exception's message may quote a student's text, so the log gets only its type and place."""

import logging
import traceback
from typing import Any


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # Another handler may have left the whole message there.
        return super().format(record)

    def formatException(self, ei: Any) -> str:  # noqa: N802 (logging's name)
        kind, _, frames = ei
        return f"{''.join(traceback.format_tb(frames))}{kind.__name__ if kind else ''}"


def is_news(record: logging.LogRecord) -> bool:
    """Django logs each 503 as an error, and /healthz gives those all through a start-up."""
    return getattr(record, "status_code", None) != 503
