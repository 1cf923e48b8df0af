"""The processes of a server. Each is run as `python -m plagweb.serving.parts NAME ARGUMENT...`."""

import contextlib
import os
import resource
import signal
import sys
import threading
import warnings
from functools import partial

import django

from detection.reading.limits import ZIP_ENTRIES

INSPECTION_SECONDS = 30
LINE = 0  # Standard input is a socket to the supervisor.


def web(address: str) -> None:
    from gunicorn.app.wsgiapp import run

    # Each file of a large upload is spooled to a temporary file of its own.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(2 * ZIP_ENTRIES, hard)), hard))
    workers = os.environ.get("WEB_CONCURRENCY", "2")
    options = f"--workers={workers} --threads=8 --timeout=120 --graceful-timeout=4 --log-level=warning"
    # Longer than clients and proxies keep an idle connection, or an upload may meet one that is just closing.
    options += " --keep-alive=130"
    sys.argv = ["gunicorn", f"--bind={address}", *options.split(), "--preload", "--no-control-socket"]
    sys.argv.append("plagweb.wsgi")
    run()


def worker(queue: str, concurrency: str) -> None:
    from celery.signals import worker_ready

    from plagweb.celery import app

    if queue == "checks":
        from detection import pipeline

        pipeline.warm_up()  # Once, ahead of the fork, so that no student's check pays for compiling.
    worker_ready.connect(lambda **_: os.write(LINE, b"!"), weak=False)
    warnings.filterwarnings("ignore", ".*superuser privileges")  # It advises an option that we do not have.
    options = f"--queues={queue} --hostname={queue}-{os.getpid()}@%h --concurrency={concurrency}"
    alone = "--without-gossip --without-mingle --without-heartbeat"
    app.worker_main(["--quiet", "worker", "--pool=prefork", *options.split(), *alone.split()])


def indexer() -> None:
    from plagweb.checks.coverage import recheck_when_complete
    from plagweb.library.indexes import maintain_all
    from plagweb.serving.supervisor import every, supervise

    follow = partial(maintain_all, inspect=False)
    supervise([], [follow, every(INSPECTION_SECONDS, maintain_all), recheck_when_complete])


def _end_with_supervisor() -> None:
    with contextlib.suppress(ConnectionError):
        os.read(LINE, 1)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    django.setup()
    name, *arguments = sys.argv[1:]
    globals()[name](*arguments)
