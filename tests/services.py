"""A throwaway PostgreSQL and Redis. `python -m tests.services ARGUMENTS` runs Python on a pair of them."""

import contextlib
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg
import redis

from tests import programs


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=120, every=0.1):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} was still false after {seconds} s")
        time.sleep(every)
    return value


class Service(contextlib.AbstractContextManager):
    user = None
    stop_signal = signal.SIGTERM

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="plagweb-service-")), free_port()
        self.password = secrets.token_hex(8)
        self.create()
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)

    def create(self):
        pass

    def spawn(self, *command):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(command, user=self.user, cwd=self.folder, stdout=log, stderr=log)

    def start(self):
        self.process = self.spawn(*self.command())
        wait_for(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, (self.folder / "log").read_text()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(Service):
    user = "nobody" if programs.IS_ROOT else None
    stop_signal = signal.SIGINT  # Its fast shutdown, which does not wait for clients.

    @property
    def url(self):
        return f"postgresql://plagweb:{self.password}@127.0.0.1:{self.port}/postgres"

    def create(self):
        (self.folder / "password").write_text(self.password)
        if self.user:
            shutil.chown(self.folder, self.user)
        options = (
            "--username=plagweb --pwfile=password --auth=scram-sha-256 --encoding=UTF8 --no-locale --no-sync"
        )
        initdb = self.spawn(programs.find("initdb"), *options.split(), "data")
        assert initdb.wait() == 0, (self.folder / "log").read_text()

    def command(self):
        return [
            programs.find("initdb").with_name("postgres"),
            "-D",
            "data",
            "-p",
            str(self.port),
            "-k",
            "",
            "-F",
        ]

    def answers(self):
        with contextlib.suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True


class Redis(Service):
    @property
    def url(self):
        return f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def command(self):
        options = f"--bind 127.0.0.1 --port {self.port} --requirepass {self.password}"
        return [programs.find("redis-server"), *options.split(), "--save", ""]

    def answers(self):
        with contextlib.suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()


def main():
    programs.install_chromium()
    path = f"{os.environ['PATH']}{os.pathsep}{programs.find('tesseract').parent}"
    with Postgres() as database, Redis() as queue:
        env = {**os.environ, "DATABASE_URL": database.url, "REDIS_URL": queue.url, "PATH": path}
        return subprocess.call([sys.executable, *sys.argv[1:]], env=env)


if __name__ == "__main__":
    sys.exit(main())
