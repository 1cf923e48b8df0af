"""How a source gets its row. A collection holds the same content once, however often it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.utils import timezone

from detection.reading import Document
from detection.text import Text
from plagweb import files
from plagweb.checks import jobs
from plagweb.checks.jobs import Kind
from plagweb.library.models import Collection, Shelf, Source

LONGEST_REASON = 500


@dataclass(frozen=True)
class Ready:
    """A source that needs no reading."""

    title: str
    document: Document
    url: str = ""
    origin: str = ""


@transaction.atomic
def add_file(collection: Collection, name: str, data: bytes, url: str = "", origin: str = "") -> bool:
    # A file that is stored as its collection goes would stay without a row, and never be shredded.
    Collection.objects.select_for_update(no_key=True).only("pk").get(pk=collection.pk)
    source, added = Source.objects.light().get_or_create(
        collection=collection,
        fingerprint=files.fingerprint(data),
        defaults={"title": name, "file": ContentFile(data, name="upload"), "url": url, "origin": origin},
    )
    # Sending a file again is how an administrator asks for another try at it.
    added = added or bool(
        Source.objects.filter(pk=source.pk).failed().update(error="", created_at=timezone.now())
    )
    if added:
        jobs.enqueue(Kind.IMPORT, collection.pk)
    return added


def add_texts(collection: Collection, texts: Sequence[Ready]) -> int:
    """Returns how many were new."""
    by_print = {files.fingerprint(each.document.text.encode()): each for each in reversed(texts)}
    known = collection.sources.filter(fingerprint__in=by_print).values_list("fingerprint", flat=True)
    rows = [_row(collection, new, by_print[new]) for new in by_print.keys() - set(known)]
    if not rows:
        return 0
    with transaction.atomic():
        version = next_version(collection.pk)  # Its lock makes two imports of the same text take turns.
        taken = set(known.all())
        rows = [row for row in rows if row.fingerprint not in taken]
        for row in rows:
            row.shelved_at = version
        Source.objects.bulk_create(rows)
    return len(rows)


def note_failure(collection: Collection, name: str, reason: str, url: str = "", origin: str = "") -> None:
    Source.objects.update_or_create(
        collection=collection,
        fingerprint=files.fingerprint(b"failure", (origin or name).encode()),
        defaults={
            "title": name,
            "error": reason[:LONGEST_REASON],
            "url": url,
            "origin": origin,
            "created_at": timezone.now(),
        },
    )


def next_version(collection_id: UUID) -> int:
    """For sources that are being added."""
    version = Shelf.advance(collection_id)
    if connection.vendor == "postgresql" and version.bit_count() == 1:  # Each time that it has doubled.
        transaction.on_commit(_refresh_statistics, robust=True)
    return version


def _refresh_statistics() -> None:
    """PostgreSQL takes an unsampled collection for empty, and reads all of it to find a few ids."""
    with connection.cursor() as cursor:
        cursor.execute(f"ANALYZE (SKIP_LOCKED) {Source._meta.db_table} (collection_id, error, shelved_at)")


def _row(collection: Collection, fingerprint: str, ready: Ready) -> Source:
    title, words = files.plain_name(ready.title), len(Text(ready.document).words)
    row = Source(collection=collection, fingerprint=fingerprint, title=title, words=words)
    row.document, row.url, row.origin = ready.document, ready.url, ready.origin
    row.take_key()
    return row
