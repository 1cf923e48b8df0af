from datetime import timedelta

from django.apps import apps
from django.utils import timezone

from plagweb.accounts.models import User
from plagweb.checks.tasks import housekeeping
from plagweb.courses.models import Course, Submission
from plagweb.records import Record
from tests import texts
from tests.plagweb.erasing.remains import SECRET, places_holding
from tests.plagweb.school import words_on, work


def let_days_pass(days):
    then = timezone.now() - timedelta(days=days)
    for model in apps.get_models():
        if issubclass(model, Record):
            model.objects.update(created_at=then)
    User.objects.update(last_login=then)


def keep_for(school, days, **fields):
    school.administrator.send("retention", days=days, confirmed="", **fields)
    work()


def test_nothing_is_deleted_until_a_period_is_confirmed(school):
    school.hand_in(school.student, SECRET)
    let_days_pass(400)
    page = words_on(school.administrator.send("retention", days=365))
    housekeeping()
    work()
    assert "1 submission" in page
    assert Submission.objects.exists()


def test_work_goes_on_schedule_and_newer_work_stays(school):
    school.hand_in(school.student, SECRET)
    keep_for(school, 365)
    let_days_pass(366)
    newer = school.hand_in(school.classmate, texts.HONEST[0])
    Submission.objects.update(handed_in_at=timezone.now() - timedelta(days=999))
    housekeeping()
    work()
    assert list(Submission.objects.all()) == [newer]
    assert places_holding() == set()
    assert "Plagweb deleted submission" in school.administrator.reads("audit_log")


def test_idle_courses_and_their_students_go_only_if_asked_for(school):
    busy = school.new_assignment("Busy", school.other_teacher, school.classmate)
    let_days_pass(400)
    school.upload("new.txt", texts.HONEST[0], busy)
    User.objects.filter(pk=school.outsider.user.pk).update(last_login=timezone.now())
    keep_for(school, 365)
    assert (Course.objects.count(), User.objects.count()) == (2, 6)
    keep_for(school, 365, whole_courses="on")
    assert list(Course.objects.all()) == [busy.course]
    students = User.objects.filter(role="student")
    assert (set(students), User.objects.count()) == ({school.classmate.user, school.outsider.user}, 5)


def test_a_period_can_be_switched_off(school):
    school.hand_in(school.student, SECRET)
    keep_for(school, 30)
    school.administrator.send("retention", days="")
    let_days_pass(400)
    housekeeping()
    work()
    assert Submission.objects.exists()
