from plagweb.checks import jobs, tasks
from plagweb.checks.jobs import Kind
from plagweb.checks.models import Job
from plagweb.library.indexes import maintain_all
from plagweb.serving.presence import Presence
from tests import texts
from tests.plagweb.school import file, run_due_jobs, work


def test_the_page_names_what_is_not_running(school):
    assert "No worker is running" in school.administrator.reads("status")
    Presence("worker", slots=2).report()
    page = school.administrator.reads("status")
    assert ("No worker" in page, "No scheduler is running" in page) == (False, True)
    Presence("scheduler", schedules=True).report()
    assert "Workers, scheduler and queue are running" in school.administrator.reads("status")


def test_a_scheduler_alone_is_not_health(school):
    Presence("scheduler", schedules=True).report()
    assert school.student.open("healthz").status_code == 503


def test_the_page_counts_the_queue_and_the_index_lag(school):
    worker = Presence("worker", slots=1)
    maintain_all()
    worker.report()
    school.administrator.send("add_sources", school.collection, files=[file("a", "One."), file("b", "Two.")])
    assert "Import 0 1 0" in school.administrator.reads("status")
    run_due_jobs()
    assert "Library Catching up 2" in school.administrator.reads("status")
    maintain_all()
    worker.report()
    assert "Library Up to date 0" in school.administrator.reads("status")


def test_a_failure_is_listed_and_can_be_tried_again(school, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(tasks, "RETRY_DELAY", jobs.NO_DELAY)
        broken.setitem(tasks.HANDLERS, Kind.CHECK, tasks.HANDLERS[Kind.CHECK]._replace(run=lambda _: 1 / 0))
        submission = school.upload("essay.txt", texts.HONEST[0])
    assert "because of a fault on the server" in school.administrator.reads("status")
    school.administrator.send("retry_job", Job.objects.get())
    work()
    submission.refresh_from_db()
    assert submission.state == "done"
    assert "No job has been given up" in school.administrator.reads("status")
