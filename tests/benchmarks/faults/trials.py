"""The trials, at any size. Each returns what it saw, for the command or a test to judge."""

import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx

from tests.benchmarks.faults.coursework import POISON, Writer
from tests.benchmarks.faults.sites import UNFINISHED
from tests.server import Process, Visitor

UPLOADS_PER_FAULT = 2
STUDENTS_AT_ONCE = 40
SAMPLED_REPORTS = 25


@dataclass(frozen=True)
class Run:
    outcomes: list[tuple[str, dict]]
    seconds: float  # From the last fault, or else from the first upload, until nothing was left to do.
    in_flight: dict[str, int]  # Unfinished submissions just after each fault.

    def differences(self, reference):
        """Each file that was lost or doubled, or whose outcome is another, with where it first differs."""
        own, expected = dict(self.outcomes), dict(reference.outcomes)
        counts = Counter(name for name, _ in self.outcomes)
        names = sorted((own.keys() | expected.keys()) - {POISON})
        miscounted = [f"{name} is there {counts[name]} times" for name in names if counts[name] != 1]
        return miscounted or [_where(n, own[n], expected.get(n)) for n in names if own[n] != expected.get(n)]


@dataclass(frozen=True)
class Rush:
    errors: list[str]
    seconds: float
    slowest: float
    reports: int


def sabotage(folder):
    """The environment in which every message is sent twice, and poison.txt kills whoever reads it."""
    return {"PYTHONPATH": str(Path(__file__).with_name("saboteur")), "SABOTAGE_TALLY": str(folder / "tally")}


def sabotage_tally(folder):
    return Counter((folder / "tally").read_text().split())


def check_class(site, work, seed, faults=()):
    essays, in_flight = site.open_course(work, seed), {}
    started = time.monotonic()
    site.upload(essays[len(faults) * UPLOADS_PER_FAULT :])
    for number, fault in enumerate(faults):
        fault(site, partial(site.upload, essays[number * UPLOADS_PER_FAULT :][:UPLOADS_PER_FAULT]))
        started, in_flight[fault.__name__] = time.monotonic(), site.count(UNFINISHED)
    site.settle()
    seconds = time.monotonic() - started
    return Run(site.inside("reports"), seconds, in_flight)


def rush(site, students):
    """Each student opens the page and hands in an essay, as fast as the server lets them."""
    assignment, writer = site.new_assignment(), Writer(seed=2)
    sessions = site.inside("enrol", assignment.split("/")[-2], students)
    essays = [(f"rush-{number}.txt", " ".join(writer.essay())) for number in range(students)]
    started = time.monotonic()
    with ThreadPoolExecutor(STUDENTS_AT_ONCE) as pool:
        results = list(pool.map(partial(_hand_in, site.web.url, f"{assignment}hand-in/"), sessions, essays))
    seconds = time.monotonic() - started
    site.settle()
    reports = site.count(
        "SELECT count(*) FROM courses_submission WHERE state = 'done' AND title LIKE 'rush-%'"
    )
    return Rush([error for error, _ in results if error], seconds, max(took for _, took in results), reports)


def back_up(site, file):
    Process(file.parent, "backup", file, env=site.web.settings).run()


def as_shown(site, assignment):
    """The class's spreadsheet, and a sample of the exported reports and original files."""
    visitor = Visitor(site.web.url).signed_in()
    reports = sorted(set(re.findall(r"/reports/[\w-]+/", visitor.get(f"{assignment}?sort=name").text)))
    pages = [report + page for report in reports[:SAMPLED_REPORTS] for page in ("report.html", "files/0/")]
    answers = {path: visitor.get(path) for path in [f"{assignment}results.csv", *pages]}
    return {path: answer.content for path, answer in answers.items() if answer.is_success}


def _hand_in(url, path, session, essay):
    with Visitor(url) as student:
        student.cookies["sessionid"] = session
        started = time.monotonic()
        try:
            student.get(path).raise_for_status()
            accepted = "Your work is handed in" in student.submit(path, [essay]).text
            error = "" if accepted else "not accepted"
        except httpx.HTTPError as failure:
            error = repr(failure)
        return error, time.monotonic() - started


def _where(path, one, other):
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        one, other = dict(enumerate(one)), dict(enumerate(other))
    if isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys():
        key = next(key for key in one if one[key] != other[key])
        return _where(f"{path}/{key}", one[key], other[key])
    return f"{path}: {one!s:.80} for {other!s:.80}"
