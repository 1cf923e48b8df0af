"""Deleting on schedule. Age counts from the upload, so that importing old papers does not doom them."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from plagweb.accounts import audit
from plagweb.accounts.models import Role, User
from plagweb.checks import jobs
from plagweb.checks.jobs import Claim, Kind
from plagweb.courses.models import Batch, Course, Submission
from plagweb.erasing import deleting, shredding
from plagweb.erasing.models import Retention

AT_ONCE = 200


@dataclass(frozen=True)
class Expired:
    cutoff: datetime
    whole_courses: bool

    @classmethod
    def under(cls, policy: Retention) -> "Expired":
        return cls(timezone.now() - timedelta(days=policy.days), policy.whole_courses)

    def submissions(self) -> QuerySet[Submission]:
        return Submission.objects.filter(created_at__lt=self.cutoff)

    def batches(self) -> QuerySet[Batch]:
        return Batch.objects.filter(created_at__lt=self.cutoff)

    def courses(self) -> QuerySet[Course]:
        """Those to which nothing was added, and in which nothing was due, for the whole period."""
        idle = Course.objects.filter(created_at__lt=self.cutoff).exclude(assignments__due_at__gte=self.cutoff)
        parts = (
            "students",
            "assignments",
            "assignments__submissions",
            "assignments__batches",
            "readings__sources",
        )
        for part in parts:
            idle = idle.exclude(**{f"{part}__created_at__gte": self.cutoff})
        return idle if self.whole_courses else idle.none()

    def accounts(self) -> QuerySet[User]:
        """Students who have not signed in, and whose courses are all gone or going."""
        away = User.objects.filter(role=Role.STUDENT, created_at__lt=self.cutoff)
        away = away.exclude(last_login__gte=self.cutoff)
        staying = Course.objects.exclude(pk__in=self.courses())
        return away.exclude(enrolments__course__in=staying) if self.whole_courses else away.none()


@transaction.atomic
def set_policy(actor: User, policy: Retention | None) -> None:
    old = list(Retention.objects.all())
    Retention.objects.all().delete()
    if policy:
        policy.save()
        audit.record(actor, f"set {policy} as the period of", policy)
        apply_soon()
    else:
        audit.record(actor, "switched off", *old)


def apply_soon() -> None:
    if Retention.objects.exists():
        jobs.enqueue(Kind.EXPIRE, shredding.EVERYTHING)


def apply(claim: Claim) -> None:
    """One short transaction at a time, each under the policy as it then is."""
    if (policy := Retention.objects.first()) and _erase_some(Expired.under(policy)):
        apply_soon()


def _erase_some(expired: Expired) -> bool:
    if pks := list(expired.submissions().order_by("assignment").values_list("pk", flat=True)[:AT_ONCE]):
        deleting.erase_submissions(None, Submission.objects.filter(pk__in=pks))
    elif expired.batches().exists():
        deleting.erase_batches(expired.batches())
    elif course := expired.courses().first():
        deleting.erase_course(None, course)
    elif people := list(expired.accounts()[:AT_ONCE]):
        for person in people:
            deleting.erase_person(None, person)
    else:
        return False
    return True
