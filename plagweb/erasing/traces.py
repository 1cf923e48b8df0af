"""What other reports hold of a source. They hold none of its text, but a teacher's note may quote it."""

from django.db.models import Q

from plagweb.accounts.models import AuditEntry
from plagweb.checks.models import Dismissal, Revision

NOTE_REMOVED = "The note was removed with its source."


def wipe_notes_about(keys: set[str]) -> None:
    for dismissal in Dismissal.objects.exclude(note__in=["", NOTE_REMOVED]):
        if keys.intersection(dismissal.sources):
            Dismissal.objects.filter(pk=dismissal.pk).update(note=NOTE_REMOVED)
    # A dismissal that was undone lives on in older revisions. Only the audit log knows where to look.
    undone = AuditEntry.objects.filter(action__contains="dismissal").values("subject_id")
    ruled = Q(submission__in=Dismissal.objects.values("submission")) | Q(submission__in=undone)
    for pk, rulings in list(Revision.objects.filter(ruled).values_list("pk", "body__rulings")):
        wiped = [
            {**ruling, "note": NOTE_REMOVED} if ruling["note"] and keys & set(ruling["sources"]) else ruling
            for ruling in rulings
        ]
        if wiped != rulings:
            row = Revision.objects.filter(pk=pk)
            row.update(body={**row.get().body, "rulings": wiped})
