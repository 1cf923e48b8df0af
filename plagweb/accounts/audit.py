import re
from collections.abc import Sequence
from uuid import UUID

from django.apps import apps
from django.db.models import Q, QuerySet
from django.urls import reverse

from plagweb.accounts.models import AuditEntry, User
from plagweb.records import Record

# The models that have a page, and its URL's name.
PAGES = {
    "accounts.user": "person",
    "courses.course": "course",
    "courses.assignment": "assignment",
    "courses.submission": "report",
    "library.collection": "collection",
    "library.source": "source",
}
_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def record(actor: User | None, action: str, *subjects: Record) -> None:
    AuditEntry.objects.bulk_create(
        AuditEntry(
            actor=actor, action=action, subject_type=type(subject).__name__.lower(), subject_id=subject.pk
        )
        for subject in subjects
    )


def search(query: str) -> QuerySet[AuditEntry]:
    """Entries by an id, which may be inside a pasted link, or else by part of an address or an action."""
    entries = AuditEntry.objects.select_related("actor")
    if found := _ID.search(query):
        return entries.filter(Q(subject_id=found[0]) | Q(actor=found[0]))
    return entries.filter(Q(actor__email__icontains=query) | Q(action__icontains=query)) if query else entries


def pages_of(ids: Sequence[UUID]) -> dict[UUID, str]:
    """The page of each of these that still exists."""
    return {
        pk: reverse(page, args=[pk])
        for model, page in PAGES.items()
        for pk in apps.get_model(model).objects.filter(pk__in=ids).values_list("pk", flat=True)
    }
