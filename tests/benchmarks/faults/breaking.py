"""The faults. Each strikes only processes and folders that this run made, and calls `upload` as it does."""

import contextlib
import random
import shutil
import time

import psutil

from tests.benchmarks.faults.coursework import POISON
from tests.benchmarks.faults.sites import RUNNING
from tests.services import wait_for

OUTAGE_SECONDS = 3


def kill_a_pool_child(site, upload):
    _wait_until_busy(site, upload)
    family = [each for worker in site.workers for each in psutil.Process(worker.process.pid).children()]
    children = [child for each in family if "checks" in each.cmdline() for child in each.children()]
    max(children, key=lambda child: child.status() == psutil.STATUS_RUNNING).kill()


def kill_a_whole_worker(site, upload):
    _wait_until_busy(site, upload)
    _kill_and_restart(site.workers[0])


def empty_redis(site, upload):
    site.queue.stop()
    upload()
    time.sleep(OUTAGE_SECONDS)
    site.queue.start()


def restart_postgresql(site, upload):
    _wait_until_busy(site, upload)
    site.database.stop()
    time.sleep(OUTAGE_SECONDS)
    site.database.start()


def delete_the_indexes(site, upload):
    _wait_until_busy(site, upload)
    for worker in site.workers:
        shutil.rmtree(worker.data / "indexes", ignore_errors=True)


def corrupt_the_indexes(site, upload):
    """Noise in the middle of each file, where opening the index does not look."""
    wait_for(lambda: all(len(list(each.data.glob("indexes/*/contents.json"))) == 2 for each in site.workers))
    _wait_until_busy(site, upload)
    noise = random.Random(0).randbytes
    for file in [file for worker in site.workers for file in worker.data.glob("indexes/*/*.shard")]:
        with contextlib.suppress(FileNotFoundError), file.open("r+b") as opened:
            third = file.stat().st_size // 3
            opened.seek(third)
            opened.write(noise(third))


def send_a_file_that_kills_its_worker(site, upload):
    site.upload([(POISON, "Whoever reads this dies.")])
    upload()


def kill_serve(site, upload):
    _wait_until_busy(site, upload)
    _kill_and_restart(site.web)
    site.web.wait_until_healthy()


IN_PRODUCTION = (
    send_a_file_that_kills_its_worker,
    kill_a_pool_child,
    kill_a_whole_worker,
    delete_the_indexes,
    corrupt_the_indexes,
    restart_postgresql,
    empty_redis,
)


def _wait_until_busy(site, upload):
    upload()
    with contextlib.suppress(TimeoutError):  # A quick machine may be done already.
        wait_for(lambda: site.count(RUNNING), 10, every=0.02)


def _kill_and_restart(command):
    top = psutil.Process(command.process.pid)
    for process in [top, *top.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    command.process.wait()
    time.sleep(OUTAGE_SECONDS)
    command.start()
