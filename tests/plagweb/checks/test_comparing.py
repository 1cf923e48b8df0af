from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from plagweb.checks import comparing, tasks
from plagweb.checks.jobs import Kind
from plagweb.checks.models import Job
from plagweb.courses import handing_in
from plagweb.courses.models import Submission
from tests import texts

SIZE = 30


@pytest.fixture
def arrived(school):
    for number in range(SIZE):
        handing_in.accept(
            school.assignment, school.teacher.user, [(f"{number}.txt", texts.HONEST[0].encode())]
        )


def check_next():
    tasks.run_job(str(Job.objects.filter(kind=Kind.CHECK).first().pk))


def let_pass(seconds):
    span = timedelta(seconds=seconds)
    Job.objects.update(due_at=F("due_at") - span, created_at=F("created_at") - span)


def is_comparison_due():
    return Job.objects.filter(kind=Kind.COMPARE, due_at__lte=timezone.now()).exists()


def test_a_class_is_compared_once_if_its_files_keep_finishing(arrived):
    due = []
    for _ in range(SIZE):
        check_next()
        let_pass(1.5)
        due.append(is_comparison_due())
    assert due == [False] * (SIZE - 1) + [True]


def test_a_comparison_that_has_fallen_due_still_waits_for_files_that_finish_before_it_starts(arrived):
    check_next()
    let_pass(comparing.LULL.seconds)
    assert is_comparison_due()
    tasks.sweep()
    check_next()
    assert not is_comparison_due()
    assert Job.objects.get(kind=Kind.COMPARE).published_at is None


def test_a_slow_trickle_of_files_does_not_put_the_comparison_off_for_ever(arrived):
    for _ in range(7):
        check_next()
        let_pass(10)
    assert is_comparison_due()
    assert Submission.objects.filter(revision=None).exists()
