"""Keeps a server's parts running, and stops them together."""

import contextlib
import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence

from django.db import Error as DatabaseError
from django.db import close_old_connections

TICK_SECONDS = 1
GRACE_SECONDS = 6

log = logging.getLogger(__name__)

Chore = Callable[[], None]


class Part:
    """One function of plagweb.serving.parts, in a process group of its own."""

    def __init__(self, *arguments: object) -> None:
        self.arguments = [str(argument) for argument in arguments]
        self.process = self._start()

    def _start(self) -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-m", "plagweb.serving.parts", *self.arguments]
        # The part watches this line, and so notices even a supervisor that was killed outright.
        self._line, other_end = socket.socketpair()
        with other_end:
            return subprocess.Popen(command, stdin=other_end.fileno(), start_new_session=True)

    def is_ready(self) -> bool:
        """Whether it has said so on the line."""
        with contextlib.suppress(BlockingIOError, ConnectionError):
            return bool(self._line.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT))
        return False

    def revive(self) -> None:
        if (status := self.process.poll()) is not None:
            log.error("The %s process ended with status %s. Starting it again.", self.arguments[0], status)
            self.stop(deadline=0)
            self.process = self._start()

    def stop(self, deadline: float) -> None:
        with self.process, self._line:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(max(0, deadline - time.monotonic()))
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)


def supervise(parts: Sequence[Part], chores: Sequence[Chore]) -> None:
    """Run until Ctrl-C or SIGTERM. Jobs that are cut short are taken up again by the sweep."""
    stopping = threading.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: stopping.set())
    try:
        while not stopping.wait(TICK_SECONDS):
            for part in parts:
                part.revive()
            for chore in chores:
                _attempt(chore)
    finally:
        for part in parts:
            part.process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for part in parts:
            part.stop(deadline)


def every(seconds: float, chore: Chore) -> Chore:
    """The chore at the first tick, and then at most so often. One that fails is tried at the next tick."""
    due = 0.0

    def when_due() -> None:
        nonlocal due
        if time.monotonic() >= due:
            chore()
            due = time.monotonic() + seconds

    return when_due


def _attempt(chore: Chore) -> None:
    try:
        close_old_connections()
        chore()
    except DatabaseError as error:
        log.warning("The database is out of reach (%s). Trying again.", type(error).__name__)
    except Exception:  # A broken chore must not take the web server and the workers down with it.
        log.exception("A chore failed. Trying again.")
