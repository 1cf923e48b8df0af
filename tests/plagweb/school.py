"""A course with everyone who may, or may not, see it. Tests act on it through the pages."""

from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from plagweb.accounts.models import Role, User
from plagweb.checks.coverage import recheck_when_complete
from plagweb.checks.models import Job
from plagweb.checks.tasks import run_job
from plagweb.courses.models import Course, Submission
from plagweb.library.indexes import maintain_all
from plagweb.library.models import Collection


def file(name, content):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


def words_on(response):
    return " ".join(unescape(strip_tags(response.text)).split())


def run_due_jobs(**filters):
    while (
        job := Job.objects.filter(due_at__lte=timezone.now(), heartbeat_at=None, **filters)
        .order_by("due_at")
        .first()
    ):
        run_job(str(job.pk))


def work():
    """Do what the workers and the indexer would, until nothing is due."""
    run_due_jobs()
    maintain_all()
    recheck_when_complete()
    run_due_jobs()


def figures(submission):
    submission.refresh_from_db()
    return submission.summary


class Person(Client):
    def __init__(self, name, role=Role.STUDENT):
        super().__init__()
        self.user = User.objects.create(name=name, email=f"{name.split()[-1].lower()}@example.org", role=role)
        self.force_login(self.user)

    def open(self, name, *arguments, **query):
        return self.get(reverse(name, args=[getattr(each, "pk", each) for each in arguments]), query)

    def send(self, name, /, *arguments, **fields):
        return self.post(
            reverse(name, args=[getattr(each, "pk", each) for each in arguments]), fields, follow=True
        )

    def reads(self, name, *arguments, **query):
        response = self.open(name, *arguments, **query)
        assert response.status_code == 200
        return words_on(response)


class School:
    def __init__(self):
        self.administrator = Person("The Administrator", Role.ADMINISTRATOR)
        self.teacher = Person("The Teacher", Role.TEACHER)
        self.other_teacher = Person("Another Colleague", Role.TEACHER)
        self.student, self.classmate = Person("Student Quince"), Person("Student Medlar")
        self.outsider = Person("An Outsider")
        self.collection = Collection.objects.create(name="Library")
        self.assignment = self.new_assignment("Writing", self.teacher, self.student, self.classmate)
        self.course = self.assignment.course

    def new_assignment(self, course_name, teacher, *students):
        course = Course.objects.create(name=course_name)
        course.teachers.add(teacher.user)
        for student in students:
            course.students.create(user=student.user, name=student.user.name)
        assignment = course.assignments.create(title="Essay")
        assignment.collections.add(self.collection)
        return assignment

    def configure(self, **fields):
        for name, value in fields.items():
            setattr(self.assignment, name, value)
        self.assignment.save()

    def add_source(self, name, content):
        self.administrator.send("add_sources", self.collection, files=file(name, content))
        work()
        return self.collection.sources.get(title=name)

    def upload(self, name, content, assignment=None):
        """By the teacher, with no author."""
        self.administrator.send("upload", assignment or self.assignment, files=file(name, content))
        return self._newest()

    def hand_in(self, student, content, assignment=None, name=None):
        name = name or f"essay by {student.user.name}.txt"
        student.send("hand_in", assignment or self.assignment, files=file(name, content))
        return self._newest()

    def release(self, submission):
        self.teacher.send("act_on_many", self.assignment, action="release", ticked=submission.pk)

    def _newest(self):
        work()
        return Submission.objects.latest("created_at")
