"""A quick version of each trial. They judge outcomes only: the full run also judges time."""

import pytest

from tests.benchmarks.faults import breaking, sites, trials
from tests.benchmarks.faults.coursework import EMPTY, POISON, coursework

pytestmark = pytest.mark.timeout(900)

WORK = coursework(18)
STUDENTS = 12
IMPATIENT = {"PLAGWEB_JOB_PATIENCE": "12"}


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    with sites.production(tmp_path_factory.mktemp("undisturbed")) as site:
        return trials.check_class(site, WORK, seed=1), trials.rush(site, STUDENTS)


@pytest.fixture(scope="module")
def disturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    with sites.production(folder, machines=2, env=trials.sabotage(folder) | IMPATIENT) as site:
        run = trials.check_class(site, WORK, seed=2, faults=breaking.IN_PRODUCTION)
    return run, folder


@pytest.fixture(scope="module")
def embedded(tmp_path_factory):
    with sites.embedded(tmp_path_factory.mktemp("embedded")) as site:
        yield site, trials.check_class(site, WORK, seed=3, faults=[breaking.kill_serve])


def test_the_undisturbed_run_finds_each_kind_of_source(undisturbed):
    outcomes = dict(undisturbed[0].outcomes)
    found = [set(outcomes[f"essay-{n}.txt"]["report"]["found"]["origins"].values()) for n in (1, 2, 3)]
    assert ("collection" in found[0], "earlier" in found[1], "classmate" in found[2]) == (True, True, True)
    assert [name for name, outcome in outcomes.items() if outcome["state"] != "done"] == [EMPTY]


def test_two_workers_under_every_fault_give_the_reports_of_one_undisturbed(disturbed, undisturbed):
    run, folder = disturbed
    assert trials.sabotage_tally(folder)["doubled"] >= len(WORK.essays)
    assert run.differences(undisturbed[0]) == []


def test_a_file_that_kills_its_worker_ends_in_a_reason(disturbed):
    assert "because its worker stopped" in dict(disturbed[0].outcomes)[POISON]["error"]


def test_no_log_holds_a_students_text(disturbed):
    logs = "".join(log.read_text() for log in disturbed[1].rglob("*.log"))
    assert logs
    assert not [name for name, text in WORK.essays if isinstance(text, str) and text and text[:30] in logs]


def test_serve_killed_and_restarted_gives_the_same_reports(embedded, undisturbed):
    assert embedded[1].differences(undisturbed[0]) == []


def test_a_backup_of_the_embedded_default_gives_the_same_reports_on_postgresql(embedded, tmp_path):
    site = embedded[0]
    shown, outcomes = trials.as_shown(site, site.assignment), site.inside("reports")
    trials.back_up(site, tmp_path / "backup.zip")
    with sites.production(tmp_path, restoring=tmp_path / "backup.zip") as restored:
        assert restored.inside("reports") == outcomes
        assert trials.as_shown(restored, site.assignment) == shown
    assert len(shown) > len(WORK.essays)


def test_students_hand_in_together_on_either_set_up(embedded, undisturbed):
    for rush in (undisturbed[1], trials.rush(embedded[0], STUDENTS)):
        assert (rush.errors, rush.reports) == ([], STUDENTS)
