"""Spreads work over every core, with progress on a terminal."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, Self, TypeVar

import joblib
from tqdm import tqdm

T = TypeVar("T")

LARGEST_BATCH = 8  # Batches spare messages when tasks are many and small.


class Workers:
    def __init__(self, most: int) -> None:
        self._count = max(1, min(joblib.cpu_count(), most))
        self._pool = ProcessPoolExecutor(self._count, initializer=_follow_parent)

    def __enter__(self) -> Self:
        self._others = set(multiprocessing.active_children())
        if self._count > 1:
            self._pool.submit(int).result()  # Forks now, before the index or a model has started a thread.
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if error:
            for worker in set(multiprocessing.active_children()) - self._others:
                worker.terminate()
        self._pool.shutdown(cancel_futures=True)

    def map(self, label: str, work: Callable[..., T], *columns: Sequence[Any]) -> Iterator[T]:
        """Like `map`, in order. A lone task runs here, where the libraries may be loaded already."""
        tasks = len(columns[0])
        if min(self._count, tasks) <= 1:
            return progress(label, map(work, *columns), tasks)
        batch = min(LARGEST_BATCH, tasks // (32 * self._count) + 1)
        return progress(label, self._pool.map(work, *columns, chunksize=batch), tasks)


def progress(label: str, steps: Iterable[T], total: int) -> Iterator[T]:
    yield from tqdm(steps, label, total, leave=False, disable=not sys.stderr.isatty())


def _follow_parent() -> None:
    """The parent answers signals for all. If it is killed outright, no worker may wait for it for ever."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
