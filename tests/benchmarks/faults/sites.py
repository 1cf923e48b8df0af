"""Whole installations, of both kinds, and what can be asked of them."""

import contextlib
import json
import random
import sqlite3
import subprocess
import sys
from dataclasses import dataclass, field

import psycopg

from tests.server import ROOT, Process, Server
from tests.services import Postgres, Redis, wait_for

PATIENCE_SECONDS = 1800
UPLOADED_AT_ONCE = 50
UNFINISHED = "SELECT count(*) FROM courses_submission WHERE state NOT IN ('done', 'failed')"
RUNNING = "SELECT count(*) FROM checks_job WHERE heartbeat_at IS NOT NULL"
OUTSTANDING = """SELECT (SELECT count(*) FROM checks_job WHERE due_at IS NOT NULL OR heartbeat_at IS NOT NULL)
    + (SELECT count(*) FROM courses_submission WHERE awaits_sources)"""


@dataclass
class Site:
    web: Server
    workers: list[Process] = field(default_factory=list)
    database: Postgres | None = None
    queue: Redis | None = None

    def count(self, query):
        file = self.web.data / "plagweb.sqlite3"
        link = psycopg.connect(self.database.url) if self.database else sqlite3.connect(file, timeout=60)
        with contextlib.closing(link):
            return link.execute(query).fetchone()[0]

    def settle(self):
        wait_for(lambda: not self.count(OUTSTANDING), PATIENCE_SECONDS, every=0.5)

    def inside(self, *arguments):
        command = [sys.executable, "-m", "tests.benchmarks.faults.inside", *map(str, arguments)]
        env = {**self.web.env, "DJANGO_SETTINGS_MODULE": "plagweb.settings"}
        return json.loads(subprocess.check_output(command, env=env, cwd=ROOT))

    def open_course(self, work, seed):
        """Loads the sources and last year's papers, and returns the essays in this run's order."""
        shuffled = random.Random(seed).sample
        self.visitor = self.web.administrator()
        self.collection = self.visitor.new_collection(shuffled(work.sources, len(work.sources)))
        self.settle()
        self.assignment = self.new_assignment()
        self.upload(work.earlier)
        self.settle()
        self.assignment = self.new_assignment()
        return shuffled(work.essays, len(work.essays))

    def new_assignment(self):
        return self.visitor.new_assignment(self.collection, search_earlier="on")

    def upload(self, files):
        for start in range(0, len(files), UPLOADED_AT_ONCE):
            self.visitor.submit(f"{self.assignment}upload/", files[start : start + UPLOADED_AT_ONCE])


@contextlib.contextmanager
def embedded(folder, env=()):
    with Server(folder, "--workers", 2, env=env) as server:
        yield Site(server.wait_until_healthy())


@contextlib.contextmanager
def production(folder, machines=1, env=(), restoring=None):
    """The commands of docker/compose.yaml. Each worker has its own data folder, and all share the files."""
    with contextlib.ExitStack() as stack:
        database, queue = stack.enter_context(Postgres()), stack.enter_context(Redis())
        shared = {
            "DATABASE_URL": database.url,
            "REDIS_URL": queue.url,
            "PLAGWEB_FILES_DIR": str(folder / "files"),
        }
        env = {**shared, "PLAGWEB_SECRET_KEY": database.password * 4, **dict(env)}
        if restoring:
            Process(folder, "restore", restoring, env=env).run()
        web = stack.enter_context(Server(folder, command="web", env=env))
        wait_for(web.health)
        stack.enter_context(Process(folder, "scheduler", env=env))
        workers = [
            stack.enter_context(
                Process(folder / f"machine-{number}", "worker", "--workers", 2 // machines, env=env)
            )
            for number in range(machines)
        ]
        yield Site(web.wait_until_healthy(), workers, database, queue)
