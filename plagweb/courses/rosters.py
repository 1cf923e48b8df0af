"""Who is in a course."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q

from plagweb.accounts.models import User
from plagweb.courses import changes
from plagweb.courses.importing import Person, already_listed
from plagweb.courses.models import Course, Student
from plagweb.files import plain_name
from plagweb.records import new_token

FIELD_LENGTH = 200


def as_person(student: Student) -> Person:
    email = student.email or (student.user.email if student.user else "")
    return Person(student.name, email, student.username, tuple(student.ids), tuple(student.groups))


def enter(student: Student, person: Person) -> Student:
    """Fill in what the roster does not know yet."""
    student.name = student.name or plain_name(person.name or person.username or person.email)[:FIELD_LENGTH]
    student.email = student.email or person.email.lower()[:FIELD_LENGTH]
    student.username = student.username or person.username[:FIELD_LENGTH]
    student.ids = list(dict.fromkeys([*student.ids, *person.ids]))
    student.groups = list(person.groups) or student.groups
    student.save()
    return student


def places_of(course: Course, people: Sequence[Person]) -> list[Student | None]:
    roster = list(course.students.select_related("user"))
    places = already_listed(people, [as_person(student) for student in roster])
    return [None if place is None else roster[place] for place in places]


@transaction.atomic
def add_people(course: Course, people: Sequence[Person]) -> None:
    for place, person in zip(places_of(course, people), people, strict=True):
        enter(place or Student(course=course), person)


@transaction.atomic
def join(user: User, course: Course, place: Student | None) -> None:
    """Enrol an account. Only a place's own link claims it: anyone can type a classmate's name or address."""
    enrolled = course.students.filter(user=user).first()
    if place is None:
        course.students.get_or_create(user=user, defaults={"name": user.name})
    elif enrolled:
        merge(enrolled, into=place)
    else:
        Student.objects.filter(pk=place.pk, user=None).update(user=user, join_token=new_token())


def likely_doubles(course: Course) -> list[tuple[Student, Student]]:
    """Accounts that joined by the course's link, each with an unclaimed place that looks like theirs."""
    unclaimed = list(course.students.filter(user=None))
    joined = course.students.filter(~Q(user=None), email="", username="").select_related("user")
    by_name = {place.name.casefold(): place for place in unclaimed}
    by_email = {place.email: place for place in unclaimed}
    places = ((s, by_email.get(as_person(s).email) or by_name.get(s.name.casefold())) for s in joined)
    return [(student, place) for student, place in places if place]


@transaction.atomic
def merge(double: Student, into: Student) -> None:
    for submission in double.submissions.light():
        changes.set_authors(submission, [into, *submission.authors.exclude(pk=double.pk)])
    into.user, into.join_token = into.user or double.user, new_token()
    double.delete()
    into.save()
