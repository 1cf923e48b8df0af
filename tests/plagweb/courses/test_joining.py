from django.urls import reverse

from plagweb.accounts.models import User
from plagweb.courses.models import Submission
from tests import texts
from tests.plagweb.school import file, words_on, work
from tests.server import PASSWORD


def sign_up(client, token, email="sloe@example.org"):
    fields = {"name": "Student Sloe", "email": email, "password": PASSWORD, "role": "administrator"}
    return client.post(reverse("join", args=[token]), fields, follow=True)


def imported_for_sloe(school):
    place = school.course.students.create(name="Student Sloe", email="sloe@example.org")
    submission = school.upload("sloe.txt", texts.HONEST[0])
    school.teacher.send("authors", submission, authors=place.pk)
    return place, reverse("report", args=[submission.pk])


def test_the_courses_link_makes_a_student_and_enrols_them(school, client):
    assert "You have joined Writing" in words_on(sign_up(client, school.course.join_token))
    assert User.objects.get(email="sloe@example.org").role == "student"


def test_typing_a_classmates_address_gives_nothing_until_the_teacher_confirms(school, client):
    place, report = imported_for_sloe(school)
    sign_up(client, school.course.join_token)
    assert client.get(report).status_code == 404
    assert "Is this the Student Sloe on your roster?" in school.teacher.reads("roster", school.course)
    school.teacher.send("merge_students", school.course.students.get(user__email="sloe@example.org"), place)
    assert client.get(report).status_code == 200


def test_a_personal_link_claims_its_place_once(school, client):
    place, report = imported_for_sloe(school)
    sign_up(client, place.join_token)
    assert client.get(report).status_code == 200
    assert school.outsider.open("join", place.join_token).status_code == 404


def test_a_teacher_who_tries_a_link_does_not_use_it_up(school):
    place = school.course.students.create(name="Student Sloe")
    school.teacher.send("join", place.join_token)
    assert school.outsider.open("join", place.join_token).status_code == 200


def test_a_replaced_link_stops_working(school):
    school.teacher.send("renew_invitation", school.course)
    assert school.outsider.open("join", school.course.join_token).status_code == 404


def test_drafts_are_limited_and_a_file_that_failed_or_was_sent_twice_uses_none(school):
    school.configure(drafts=2)
    for text in ("", texts.HONEST[0], texts.HONEST[0], texts.HONEST[1]):
        school.hand_in(school.student, text)
    refused = school.student.send("hand_in", school.assignment, files=file("more.txt", texts.SHADE))
    work()
    assert "used all your drafts" in words_on(refused)
    versions = Submission.objects.values_list("state", "superseded")
    assert list(versions) == [("failed", True), ("done", True), ("done", False)]


def test_an_unreadable_draft_does_not_replace_a_good_one(school):
    good = school.hand_in(school.student, texts.HONEST[0])
    school.hand_in(school.student, "")
    good.refresh_from_db()
    assert not good.superseded


def test_a_co_teacher_gets_the_course_and_a_student_cannot_be_one(school):
    refused = school.teacher.send("teachers", school.course, email=school.student.user.email)
    assert "No teacher has this address" in words_on(refused)
    school.teacher.send("teachers", school.course, email=school.other_teacher.user.email.upper())
    assert school.other_teacher.open("assignment", school.assignment).status_code == 200


def test_a_request_past_the_limit_is_refused_by_its_stated_length(school):
    url = reverse("hand_in", args=[school.assignment.pk])
    response = school.student.post(url, CONTENT_LENGTH=str(102 * 2**20))
    assert response.status_code == 413
    assert "up to 100 MB" in words_on(response)
