"""A small course to look around in. Its texts are model-written, and its students do not exist."""

import secrets
from datetime import timedelta
from pathlib import Path

from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from plagweb.accounts.invitations import DEMO_DOMAIN
from plagweb.accounts.models import Role, User
from plagweb.courses import handing_in
from plagweb.courses.models import Assignment, Course, Sharing
from plagweb.library import intake
from plagweb.library.models import Collection

TEXTS = Path(__file__).parent
PROMPT = "Should your city plant more trees? Argue your case in about 300 words, and cite what you use."
SIGNED_IN_STUDENT = "Alder"


@transaction.atomic
def load() -> list[tuple[User, str]]:
    """The demo's accounts, each with a new password. The course is made only once."""
    sign_ins = {role: _account(role) for role in (Role.TEACHER, Role.STUDENT, Role.ADMINISTRATOR)}
    teacher, student = sign_ins[Role.TEACHER][0], sign_ins[Role.STUDENT][0]
    if not teacher.courses.exists():
        _hand_in_essays(_assignment(teacher), teacher, student)
    return list(sign_ins.values())


def _account(role: Role) -> tuple[User, str]:
    name = f"Student {SIGNED_IN_STUDENT}" if role == Role.STUDENT else f"Demo {role.label}"
    user, _ = User.objects.get_or_create(email=f"{role}@{DEMO_DOMAIN}", defaults={"name": name, "role": role})
    password = secrets.token_hex(6)
    user.set_password(password)
    user.save()
    return user, password


def _assignment(teacher: User) -> Assignment:
    collection = Collection.objects.create(name="Demo library", published=True, open_to_all=False)
    for path in sorted((TEXTS / "sources").iterdir()):
        intake.add_upload(collection, ContentFile(path.read_bytes(), name=path.name))
    course = Course.objects.create(name="Academic Writing (demo)")
    course.teachers.add(teacher)
    course.collections.add(collection)
    assignment = course.assignments.create(
        title="Essay: trees in the city",
        template=PROMPT,
        sharing=Sharing.AT_ONCE,
        due_at=timezone.now() + timedelta(days=7),
    )
    assignment.collections.add(collection)
    return assignment


def _hand_in_essays(assignment: Assignment, teacher: User, student: User) -> None:
    essays = sorted((TEXTS / "essays").iterdir())
    for position, path in enumerate(essays):
        user = student if path.stem == SIGNED_IN_STUDENT else None
        author = assignment.course.students.create(name=f"Student {path.stem}", user=user)
        handed_in_at = timezone.now() - (len(essays) - position) * timedelta(hours=5, minutes=17)
        text = path.read_text(encoding="utf-8")
        work = [(f"{text.splitlines()[0].rstrip('?')}.txt", text.encode())]
        handing_in.accept(assignment, user or teacher, work, [author], handed_in_at)
