"""Fills an installation with earlier years' work. Handing in so much through the pages would take an hour.

python -m tests.benchmarks.features.history ESSAYS.json
"""

import json
import sys
from pathlib import Path

import django

CLASS_SIZE = 100


def add_class(number, essays, model):
    """Each essay gets a student, an account and a copy of the model submission's report."""
    from plagweb import files
    from plagweb.accounts.models import User
    from plagweb.checks.models import Revision, StoredYield
    from plagweb.courses.models import Course, State, Student, Submission
    from plagweb.library.models import SUBMISSIONS_SHELF, Shelf

    course = Course.objects.create(name=f"Earlier course {number}")
    shared = {
        "assignment": course.assignments.create(title="Essay"),
        "shelved_at": Shelf.advance(SUBMISSIONS_SHELF),
        "state": State.DONE,
        "revision": 1,
        "summary": model.summary,
        "layout": model.layout,
    }
    users = User.objects.bulk_create(
        User(name=f"Student {number}-{n}", email=f"{number}-{n}@example.org") for n in range(len(essays))
    )
    students = Student.objects.bulk_create(Student(course=course, user=u, name=u.name) for u in users)
    rows = Submission.objects.bulk_create(
        Submission(
            text=essay, words=len(essay.split()), fingerprint=files.fingerprint(essay.encode()), **shared
        )
        for essay in essays
    )
    authors = Submission.authors.through
    authors.objects.bulk_create(authors(submission=r, student=s) for r, s in zip(rows, students, strict=True))
    report, found = model.revisions.last().body, model.yields.first()
    Revision.objects.bulk_create(Revision(submission=row, number=1, body=report) for row in rows)
    StoredYield.objects.bulk_create(
        StoredYield(submission=r, stage=found.stage, body=found.body) for r in rows
    )


def main(path):
    from django.db import transaction

    from plagweb.courses.models import Submission

    essays, model = json.loads(Path(path).read_text()), Submission.objects.get()
    for number, first in enumerate(range(0, len(essays), CLASS_SIZE)):
        with transaction.atomic():
            add_class(number, list(dict.fromkeys(essays[first : first + CLASS_SIZE])), model)


if __name__ == "__main__":
    django.setup()
    main(sys.argv[1])
