from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from plagweb.records import Record


class Role(models.TextChoices):
    STUDENT = "student"
    TEACHER = "teacher"
    ADMINISTRATOR = "administrator"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(email=(username or "").lower())


class User(Record, AbstractBaseUser):
    USERNAME_FIELD = EMAIL_FIELD = "email"

    name = models.CharField("full name", max_length=200)
    email = models.EmailField("e-mail address", unique=True)
    role = models.CharField(max_length=20, choices=Role, default=Role.STUDENT)
    is_active = models.BooleanField("may sign in", default=True)

    objects = UserManager()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        super().clean()
        self.email = self.email.lower()

    @property
    def administers(self) -> bool:
        return self.role == Role.ADMINISTRATOR

    @property
    def teaches(self) -> bool:
        return self.role != Role.STUDENT


class AuditEntry(Record):
    """Who did what. It names its subject by id, so that it holds nothing of what is later deleted."""

    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    action = models.CharField(max_length=50)
    subject_type = models.CharField(max_length=50)
    subject_id = models.UUIDField(db_index=True)

    class Meta:
        ordering = ["-created_at"]
        indexes = [models.Index(fields=["created_at"])]

    def __str__(self) -> str:
        return f"{self.action} {self.subject_type} {self.subject_id}"
