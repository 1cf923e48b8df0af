"""Whose names must stay out of a submission's queries."""

from pathlib import PurePath

from django.db.models import Q

from plagweb.accounts.models import User
from plagweb.courses.models import Course, Student, Submission


def identities(submission: Submission) -> list[str]:
    """The names, addresses and ids of the course's people. A single check takes all its teacher's courses."""
    if submission.assignment:
        courses = Course.objects.filter(assignments=submission.assignment)
    else:
        courses = Course.objects.filter(teachers=submission.uploaded_by_id)
    students = Student.objects.filter(course__in=courses)
    accounts = User.objects.filter(
        Q(pk__in=students.values("user"))
        | Q(pk__in=courses.values("teachers"))
        | Q(pk=submission.uploaded_by_id)
    )
    found = [part for s in students for part in (s.name, s.email, s.username, *map(str, s.ids))]
    found += [part for account in accounts for part in (account.name, account.email)]
    if not submission.authors.exists():  # Then a file's name may be all that says who wrote it.
        found += [PurePath(upload.name).stem for upload in submission.files.all()]
    return found
