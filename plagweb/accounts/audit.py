from plagweb.accounts.models import AuditEntry, User
from plagweb.records import Record


def record(actor: User | None, action: str, *subjects: Record) -> None:
    AuditEntry.objects.bulk_create(
        AuditEntry(
            actor=actor, action=action, subject_type=type(subject).__name__.lower(), subject_id=subject.pk
        )
        for subject in subjects
    )
