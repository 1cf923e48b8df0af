"""Runs every trial and prints a line for each. The exit status is 1 if any failed."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.faults import breaking, sites, trials
from tests.benchmarks.faults.coursework import POISON, coursework

ALLOWANCE_SECONDS = 120
RUSH_SECONDS = 60


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.faults", description=__doc__)
    parser.add_argument("--submissions", type=int, default=500)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument(
        "--keep", type=Path, metavar="DIR", help="a new folder in which to leave data and logs"
    )
    options = parser.parse_args()
    failed = False
    with tempfile.TemporaryDirectory(prefix="plagweb-faults-") as scratch:
        folder = (options.keep or Path(scratch)).absolute()
        for passed, line in verdicts(folder, coursework(options.submissions), options.students):
            print("ok    " if passed else "FAILED", line, flush=True)
            failed |= not passed
    return failed


def verdicts(folder, work, students):
    with sites.production(folder / "undisturbed") as site:
        reference = trials.check_class(site, work, seed=1)
        matched = sum(
            bool(each["summary"] and each["summary"]["similarity"]) for _, each in reference.outcomes
        )
        took = (
            f"{len(work.essays)} submissions in {reference.seconds:.0f} s, {matched} with a match to a source"
        )
        yield matched > 0, f"Undisturbed, one worker: {took}"
        yield judge_rush("PostgreSQL", trials.rush(site, students), students)

    with sites.production(folder / "faults", machines=2, env=trials.sabotage(folder)) as site:
        run = trials.check_class(site, work, seed=2, faults=breaking.IN_PRODUCTION)
    yield judge_run("Every fault, two workers with their own indexes", run, reference)
    poison, tally = dict(run.outcomes)[POISON], trials.sabotage_tally(folder)
    deaths = f"The poisoned file killed {tally['poisoned']} processes and ended with: {poison['error']}"
    yield (
        poison["state"] == "failed" and tally["doubled"] > 0,
        f"{tally['doubled']} messages were doubled. {deaths}",
    )

    with sites.embedded(folder / "embedded") as site:
        run = trials.check_class(site, work, seed=3, faults=[breaking.kill_serve])
        yield judge_run("Embedded default, killed and restarted", run, reference)
        assignment, shown = site.assignment, trials.as_shown(site, site.assignment)
        trials.back_up(site, folder / "backup.zip")
        yield judge_rush("SQLite", trials.rush(site, students), students)

    with sites.production(folder / "restored", restoring=folder / "backup.zip") as site:
        differences = trials.Run(site.inside("reports"), 0, {}).differences(run)
        same = shown == trials.as_shown(site, assignment)
    pages = f"{len(shown)} exports and files are {'the same' if same else 'NOT the same'}, byte for byte"
    yield (
        same and not differences,
        f"Restored from SQLite into PostgreSQL: {len(differences)} reports differ; {pages}",
    )


def judge_run(name, run, reference):
    differences, remaining = run.differences(reference), [*run.in_flight.values()][-1]
    allowed = ALLOWANCE_SECONDS + reference.seconds * remaining / len(reference.outcomes)
    faults = "".join(
        f"\n         {fault.replace('_', ' ')}: {n} in flight" for fault, n in run.in_flight.items()
    )
    timing = f"done {run.seconds:.0f} s after the last fault, of {allowed:.0f} s allowed"
    line = f"{name}: {len(differences)} lost, doubled or different {differences[:5] or ''}; {timing}{faults}"
    return not differences and run.seconds <= allowed, line


def judge_rush(database, rush, students):
    timing = f"in {rush.seconds:.0f} s, the slowest in {rush.slowest:.1f} s"
    outcome = f"{len(rush.errors)} errors, {rush.reports} reports {' '.join(set(rush.errors))}"
    line = f"{students} students handed in on {database} {timing}: {outcome}"
    return not rush.errors and rush.reports == students and rush.seconds <= RUSH_SECONDS, line


if __name__ == "__main__":
    sys.exit(main())
