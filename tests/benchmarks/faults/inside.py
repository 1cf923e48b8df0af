"""What the fault run does with an installation's own settings. It prints its answer as JSON."""

import json
import re
import sys

import django


def reports():
    """Each submission's outcome by file name, with names in place of the ids, which differ between runs."""
    from plagweb.courses.models import Submission
    from plagweb.library.models import Source

    names = {row.key: row.title for model in (Source, Submission) for row in model.objects.light()}
    outcomes = []
    for row in Submission.objects.light():
        body = row.revisions.filter(number=row.revision or 0).values_list("body", flat=True).first()
        outcome = {"state": row.state, "error": row.error, "summary": row.summary, "report": body}
        named = re.sub(r"\b[0-9a-f]{32}\b", lambda key: names[key[0]], json.dumps(outcome))
        outcomes.append([row.title, json.loads(named)])
    return outcomes


def enrol(assignment, count):
    """Students who are signed in: the cookie of each one's session."""
    from django.test import Client

    from plagweb.accounts.models import User
    from plagweb.courses.models import Course

    course, cookies = Course.objects.get(assignments=assignment), []
    for number in range(int(count)):
        user = User.objects.create(name=f"Student {number}", email=f"student{number}@example.org")
        course.students.create(user=user, name=user.name)
        client = Client()
        client.force_login(user)
        cookies.append(client.cookies["sessionid"].value)
    return cookies


if __name__ == "__main__":
    django.setup()
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
