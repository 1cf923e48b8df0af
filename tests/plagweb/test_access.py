"""Every URL, with every role and with outsiders. A URL that is missing from the table fails."""

import copy
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from plagweb.accounts.invitations import password_path
from plagweb.checks.models import Dismissal, Job
from plagweb.courses.models import Batch, Twins
from tests import texts
from tests.plagweb.school import Person, file

ADMINISTRATOR = {"administrator"}
STAFF = {"administrator", "teacher", "co_teacher"}
ALL_TEACHERS = STAFF | {"other_teacher"}
STAFF_AND_AUTHOR = STAFF | {"student"}
CLASS = {"student", "classmate"}
SIGNED_IN = ALL_TEACHERS | CLASS | {"outsider"}
ANYONE = SIGNED_IN | {"visitor"}

# The URL's name: who may use it, and its arguments, as names of the scene's objects or as they are.
TABLE = {
    "healthz": (ANYONE,),
    "sign_in": (ANYONE,),
    "forgotten": (ANYONE,),
    "sign_out": (SIGNED_IN,),
    "setup": (set(), "guess"),
    "password_change": (SIGNED_IN,),
    "password_reset_confirm": (ANYONE, "uid", "token"),
    "people": (ADMINISTRATOR,),
    "person": (ADMINISTRATOR, "user"),
    "password_link": (ADMINISTRATOR, "user"),
    "audit_log": (ADMINISTRATOR,),
    "collections": (ADMINISTRATOR,),
    "collection": (ADMINISTRATOR, "collection"),
    "collection_settings": (ADMINISTRATOR, "collection"),
    "add_sources": (ADMINISTRATOR, "collection"),
    "add_addresses": (ADMINISTRATOR, "collection"),
    "harvest": (ADMINISTRATOR, "collection"),
    "steer_import": (ADMINISTRATOR, "collection"),
    "rebuild": (ADMINISTRATOR, "collection"),
    "recheck_assignment": (ADMINISTRATOR, "collection", "assignment"),
    "source": (STAFF, "source"),
    "source_file": (STAFF, "source"),
    "retitle": (ADMINISTRATOR, "source"),
    "erase_source": (ADMINISTRATOR, "source"),
    "erase_collection": (ADMINISTRATOR, "collection"),
    "erase_person": (ADMINISTRATOR, "user"),
    "erase_course": (STAFF, "course"),
    "erase_assignment": (STAFF, "assignment"),
    "erase_student": (STAFF, "enrolled"),
    "erase_submission": (STAFF, "submission"),
    "retention": (ADMINISTRATOR,),
    "status": (ADMINISTRATOR,),
    "retry_job": (ADMINISTRATOR, "job"),
    "home": (SIGNED_IN,),
    "new_course": (ALL_TEACHERS,),
    "single_check": (ALL_TEACHERS,),
    "course": (STAFF, "course"),
    "course_settings": (STAFF, "course"),
    "readings": (STAFF, "course"),
    "teachers": (STAFF, "course"),
    "remove_teacher": (STAFF, "course", "third_teacher"),
    "roster": (STAFF, "course"),
    "preview_roster": (STAFF, "course"),
    "import_roster": (STAFF, "course"),
    "renew_invitation": (STAFF, "course"),
    "merge_students": (STAFF, "enrolled", "unclaimed"),
    "join": (ANYONE, "join_token"),
    "new_assignment": (STAFF, "course"),
    "assignment": (STAFF, "assignment"),
    "assignment_settings": (STAFF, "assignment"),
    "upload": (STAFF, "assignment"),
    "hand_in": (CLASS, "assignment"),
    "batch": (STAFF, "batch"),
    "authors": (STAFF, "submission"),
    "answer_twins": (STAFF, "twins"),
    "graph": (STAFF, "assignment"),
    "spreadsheet": (STAFF, "assignment"),
    "act_on_many": (STAFF, "assignment"),
    "report": (STAFF_AND_AUTHOR, "submission"),
    "progress": (STAFF_AND_AUTHOR, "submission"),
    "match": (STAFF_AND_AUTHOR, "submission", 1),
    "export": (STAFF_AND_AUTHOR, "submission", "html"),
    "original": (STAFF_AND_AUTHOR, "submission", 0),
    "pair": (STAFF, "submission", "classmates_submission"),
    "dismiss": (STAFF, "submission", 1, 1),
    "undo": (STAFF, "submission", "dismissal"),
    "exclusions": (STAFF, "submission"),
    "review": (STAFF, "submission"),
    "recheck": (STAFF, "submission"),
    "providers": (ADMINISTRATOR,),
    "provider": (ADMINISTRATOR, "mediawiki"),
    "online_progress": (STAFF, "submission"),
    "retry_online": (STAFF, "submission"),
}


@pytest.fixture
def scene(school):
    school.collection.open_to_all = False
    school.collection.save()
    school.course.collections.add(school.collection)
    co_teacher, third = Person("A Co-teacher", "teacher"), Person("A Third", "teacher")
    school.course.teachers.add(co_teacher.user, third.user)
    source = school.add_source("shade.txt", texts.SHADE)
    submission = school.hand_in(school.student, texts.COPIES_SHADE)
    classmates = school.hand_in(school.classmate, texts.HONEST[0])
    school.release(submission)
    school.teacher.send(
        "upload", school.assignment, files=file("class.zip", texts.as_zip({"a.txt": "Words."}))
    )
    *_, uid, token, _ = password_path(third.user).split("/")
    return SimpleNamespace(
        **vars(school),
        co_teacher=co_teacher,
        visitor=Client(),
        third_teacher=third.user,
        user=school.outsider.user,
        uid=uid,
        token=token,
        source=source,
        submission=submission,
        classmates_submission=classmates,
        enrolled=school.course.students.get(user=school.classmate.user),
        unclaimed=school.course.students.create(name="Student Sloe"),
        join_token=school.course.join_token,
        job=Job.objects.create(kind="check", subject=submission.pk, error="Given up."),
        batch=Batch.objects.get(),
        twins=Twins.objects.create(earlier=submission, later=classmates),
        dismissal=Dismissal.objects.create(submission=submission, sources=[classmates.key]),
    )


def url_names(resolver):
    for pattern in resolver.url_patterns:
        yield from url_names(pattern) if isinstance(pattern, URLResolver) else [pattern.name]


def let_in(client, url):
    """The methods that got past the door. Whatever a request changes is undone."""
    cookies, methods = copy.deepcopy(client.cookies), set()
    for method in ("get", "post"):
        with transaction.atomic():
            response = getattr(client, method)(url)
            transaction.set_rollback(True)
        client.cookies = copy.deepcopy(cookies)
        if response.status_code not in (404, 405) and "/sign-in/?next=" not in response.get("Location", ""):
            methods.add(method)
    return methods


def test_the_table_has_every_url():
    assert sorted(url_names(get_resolver())) == sorted(TABLE)


def test_each_url_lets_in_those_whom_the_table_names_and_nobody_else(scene):
    found = {}
    for name, (_, *arguments) in TABLE.items():
        values = [getattr(scene, str(each), each) for each in arguments]
        url = reverse(name, args=[getattr(value, "pk", value) for value in values])
        found[name] = {role for role in ANYONE if let_in(getattr(scene, role), url)}
    assert found == {name: allowed for name, (allowed, *_) in TABLE.items()}
