from django.db import models
from django.db.models import Q
from django.utils import timezone

from plagweb.accounts.models import User
from plagweb.library.models import Collection, CollectionQuerySet
from plagweb.records import Readable, Record, new_token, stored_name


class CourseQuerySet(models.QuerySet["Course"]):
    def taught_by(self, user: User) -> "CourseQuerySet":
        if user.administers:
            return self.all()
        return self.filter(teachers=user) if user.teaches else self.none()

    def attended_by(self, user: User) -> "CourseQuerySet":
        return self.filter(students__user=user)


class Course(Record):
    name = models.CharField(max_length=200)
    teachers = models.ManyToManyField(User, related_name="courses")
    collections = models.ManyToManyField(Collection, related_name="courses", blank=True)
    readings = models.OneToOneField(Collection, models.SET_NULL, null=True, related_name="readings_of")
    join_token = models.CharField(max_length=32, unique=True, default=new_token)

    objects = CourseQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def usable_collections(self) -> CollectionQuerySet:
        allowed = Q(open_to_all=True) | Q(pk__in=self.collections.all())
        return Collection.objects.institutional().filter(allowed)


class StudentQuerySet(models.QuerySet["Student"]):
    def taught_by(self, user: User) -> "StudentQuerySet":
        return self.filter(course__in=Course.objects.taught_by(user))


class Student(Record):
    """A place on a course's roster. It needs no account; its own link connects one to it."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="students")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="enrolments")
    name = models.CharField(max_length=200)
    # Only ever given by a teacher: the address of an account is whatever its owner typed.
    email = models.EmailField("e-mail address", blank=True)
    username = models.CharField(max_length=200, blank=True)
    ids = models.JSONField(default=list)  # What learning platforms call this student.
    groups = models.JSONField(default=list)
    join_token = models.CharField(max_length=32, unique=True, default=new_token)

    objects = StudentQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["course", "user"], name="enrolled_once")]

    def __str__(self) -> str:
        return self.name


class Sharing(models.TextChoices):
    ON_RELEASE = "release", "When a teacher releases them"
    AFTER_DUE = "due", "After the due date"
    AT_ONCE = "once", "At once"
    NEVER = "never", "Never"


class AssignmentQuerySet(models.QuerySet["Assignment"]):
    def taught_by(self, user: User) -> "AssignmentQuerySet":
        return self.filter(course__in=Course.objects.taught_by(user)).select_related("course")

    def set_for(self, user: User) -> "AssignmentQuerySet":
        return self.filter(course__students__user=user).select_related("course")


class Assignment(Record):
    course = models.ForeignKey(Course, models.CASCADE, related_name="assignments")
    title = models.CharField(max_length=200)
    due_at = models.DateTimeField("due date", null=True, blank=True)
    collections = models.ManyToManyField(Collection, related_name="assignments", blank=True)
    search_earlier = models.BooleanField("earlier submissions to other assignments", default=True)
    template = models.TextField("prompt or template", blank=True)
    rules = models.JSONField(default=dict)  # detection.attribution.Rules
    sharing = models.CharField(
        "students see their reports", max_length=10, choices=Sharing, default=Sharing.ON_RELEASE
    )
    drafts = models.PositiveSmallIntegerField("drafts that a student may hand in", default=3)
    blind = models.BooleanField("blind marking", default=False)

    objects = AssignmentQuerySet.as_manager()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.title

    @property
    def shares_reports_now(self) -> bool:
        """Whether students see a report that the teacher has not released."""
        overdue = self.due_at is not None and self.due_at <= timezone.now()
        return self.sharing == Sharing.AT_ONCE or (self.sharing == Sharing.AFTER_DUE and overdue)


class State(models.TextChoices):
    WAITING = "waiting"
    READING = "reading"
    CHECKING = "checking"
    COMPARING = "comparing", "Comparing with class"
    DONE = "done", "Report ready"
    FAILED = "failed", "Not checked"


UNCHECKED = (State.WAITING, State.READING, State.CHECKING)
BUSY = (*UNCHECKED, State.COMPARING)


class Review(models.TextChoices):
    NONE = "none", "Not reviewed"
    FINE = "fine", "No concern"
    TALK = "talk", "To discuss"
    REFERRED = "referred", "Referred"


class SubmissionQuerySet(models.QuerySet["Submission"]):
    def taught_by(self, user: User) -> "SubmissionQuerySet":
        if user.administers:
            return self.all()
        own = Q(assignment__course__in=Course.objects.taught_by(user)) | Q(assignment=None, uploaded_by=user)
        return self.filter(own) if user.teaches else self.none()

    def written_by(self, user: User) -> "SubmissionQuerySet":
        return self.filter(authors__user=user, withdrawn=False)

    def comparable(self) -> "SubmissionQuerySet":
        """Those that have been read, less any that broke its own check and could break the class's."""
        return self.filter(shelved_at__isnull=False, withdrawn=False).exclude(state=State.FAILED)

    def counting(self) -> "SubmissionQuerySet":
        """Those that stand for their authors: neither withdrawn nor replaced by a later draft."""
        return self.filter(withdrawn=False, superseded=False)

    def light(self) -> "SubmissionQuerySet":
        return self.defer(*Submission.BULKY, "memo")


class Submission(Readable):
    """One version of one piece of work. A teacher's single check has no assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, null=True, related_name="submissions")
    uploaded_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="uploads")
    authors = models.ManyToManyField(Student, related_name="submissions", blank=True)
    # Shared by uploads with no known author that the teacher says are one student's drafts.
    draft_group = models.UUIDField(null=True)
    handed_in_at = models.DateTimeField(default=timezone.now)
    timed = models.BooleanField(default=False)  # False if that is only when a teacher uploaded it.
    superseded = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)

    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    memo = models.BinaryField(default=b"")  # Text.memo(): vectors and tags, dear to compute again.
    awaits_sources = models.BooleanField(default=False, db_index=True)

    rules = models.JSONField(null=True)  # In place of the assignment's, for this report.
    review = models.CharField("review status", max_length=10, choices=Review, default=Review.NONE)
    note_for_student = models.TextField("note for the student", blank=True)

    # The number of the newest revision, and that of the one which the student was given.
    revision = models.PositiveIntegerField(null=True)
    released = models.PositiveIntegerField(null=True)
    needs_rescoring = models.BooleanField(default=False)
    summary = models.JSONField(null=True)  # The newest revision's figures, for lists.

    objects = SubmissionQuerySet.as_manager()

    class Meta:
        ordering = ["handed_in_at", "id"]
        constraints = [models.UniqueConstraint(fields=["assignment", "fingerprint"], name="handed_in_once")]
        indexes = [
            # Answers the counts that each check makes. SQLite would otherwise read through each row's text.
            models.Index(
                fields=["assignment", "state", "shelved_at", "handed_in_at", "withdrawn", "superseded", "id"],
                name="submission_counts",
            )
        ]

    def __str__(self) -> str:
        return f"Paper {self.key[-6:].upper()}"

    @property
    def blind(self) -> bool:
        return self.assignment is not None and self.assignment.blind

    @property
    def label(self) -> str:
        return self.label_given([author.name for author in self.authors.all()])

    def label_given(self, author_names: list[str]) -> str:
        """What staff call it."""
        return str(self) if self.blind else ", ".join(author_names) or self.title

    @property
    def busy(self) -> bool:
        return not self.withdrawn and (self.state in BUSY or self.needs_rescoring)

    @property
    def late(self) -> bool:
        due_at = self.assignment and self.assignment.due_at
        return bool(self.timed and due_at and self.handed_in_at > due_at)

    @property
    def shared_revision(self) -> int | None:
        """The number of the revision that its authors may see. A release stays on its revision."""
        if self.assignment is None or self.assignment.sharing == Sharing.NEVER:
            return None
        return self.released or (self.revision if self.assignment.shares_reports_now else None)

    @property
    def hands(self) -> frozenset[str]:
        """Who wrote it, as far as is known. Submissions with a hand in common are never compared."""
        return frozenset([(self.draft_group or self.id).hex, *(a.id.hex for a in self.authors.all())])


class Upload(Record):
    """One of a submission's files, as it came."""

    submission = models.ForeignKey(Submission, models.CASCADE, related_name="files")
    position = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=500)
    file = models.FileField(upload_to=stored_name)

    class Meta:
        ordering = ["position"]

    def __str__(self) -> str:
        return self.name


class Batch(Record):
    """A zip or folder that waits for the teacher to confirm which files go to which student."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="batches")
    name = models.CharField(max_length=500)
    file = models.FileField(upload_to=stored_name)

    def __str__(self) -> str:
        return self.name


class Twins(Record):
    """Two nearly identical uploads with no known author: one student's drafts, or a copy?"""

    earlier = models.ForeignKey(Submission, models.CASCADE, related_name="+")
    later = models.OneToOneField(Submission, models.CASCADE, related_name="+")
    answered = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.earlier} and {self.later}"
