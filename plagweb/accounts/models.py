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

    # The id outlives a deleted account, so that its deeds are not taken for Plagweb's own.
    actor = models.ForeignKey(User, models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    action = models.CharField(max_length=50)
    subject_type = models.CharField(max_length=50)
    subject_id = models.UUIDField(db_index=True)

    class Meta:
        ordering = ["-created_at"]
        indexes = [models.Index(fields=["created_at"])]

    def __str__(self) -> str:
        return f"{self.action} {self.subject_type} {self.subject_id}"

    @property
    def who(self) -> str:
        if self.actor_id is None:
            return "Plagweb"
        return self.actor.email if self.actor else f"Deleted account {self.actor_id}"


class Attempt(Record):
    """One try at signing in, counted against one limit. Both names are hashes."""

    account = models.CharField(max_length=64, db_index=True)
    key = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return self.key
