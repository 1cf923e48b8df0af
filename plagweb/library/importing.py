"""Filling collections. A request only stores what it was sent; a job unpacks, reads and indexes it."""

import time
from collections.abc import Callable
from uuid import UUID

from django.core.files.base import ContentFile, File
from django.db import transaction

from detection.reading import UnreadableError, archive, limits, read
from detection.text import Text
from plagweb import files
from plagweb.checks import jobs
from plagweb.checks.jobs import Claim, Kind
from plagweb.library.indexes import LocalIndex
from plagweb.library.models import Archive, Collection, Shelf, Source

BATCH_SECONDS = 4  # Then a batch is saved: progress shows, and a restart loses little.
BATCH_SOURCES = 500


def add_upload(collection: Collection, upload: "File[bytes]") -> bool:
    """Store a file or a zip for import. False if the collection has that file already."""
    name = files.plain_name(upload.name)
    if files.is_zip(name):
        archive.members(upload.file)  # type: ignore[arg-type]  # Refuses a bad zip while its sender waits.
        added = bool(Archive.objects.create(collection=collection, name=name, file=upload))
    else:
        limits.check_size(upload.size)
        added = _add_file(collection, name, upload.read)
    jobs.enqueue(Kind.IMPORT, collection.pk)
    return added


def import_sources(claim: Claim) -> None:
    collection = Collection.objects.get(pk=claim.subject)
    for packed in collection.archives.all():
        _unpack(packed)
    batch, deadline = [], time.monotonic() + BATCH_SECONDS
    for source in collection.sources.unread().order_by("created_at")[:BATCH_SOURCES]:
        batch.append(_read(source))
        if time.monotonic() > deadline:
            break
    with claim.saving():
        version = Shelf.advance(collection.pk)
        for source in batch:
            Source.objects.filter(pk=source.pk).update(
                text=source.text,
                layout=source.layout,
                words=source.words,
                error=source.error,
                shelved_at=None if source.error else version,
            )
        if collection.sources.unread().exists():
            jobs.enqueue(Kind.IMPORT, collection.pk)
    LocalIndex(collection.pk).catch_up(patience=0)


def give_up(collection_id: UUID, reason: str) -> None:
    Source.objects.filter(collection=collection_id).unread().update(error=reason)
    for packed in Archive.objects.filter(collection=collection_id):
        _note_failure(packed.collection, packed.name, reason)
        _delete(packed)


def _add_file(collection: Collection, name: str, load: Callable[[], bytes]) -> bool:
    data = load()
    source, added = Source.objects.get_or_create(
        collection=collection,
        fingerprint=files.fingerprint(data),
        defaults={"title": name, "file": ContentFile(data, name="upload")},
    )
    # Sending a file again is how an administrator asks for another try at it.
    return added or bool(Source.objects.filter(pk=source.pk).exclude(error="").update(error=""))


def _unpack(packed: Archive) -> None:
    with packed.file.open("rb") as file:
        for member in archive.members(file):  # type: ignore[arg-type]
            name = files.plain_name(member.path)
            try:
                _add_file(packed.collection, name, member.read)
            except UnreadableError as error:
                _note_failure(packed.collection, name, str(error))
    _delete(packed)


def _note_failure(collection: Collection, name: str, reason: str) -> None:
    Source.objects.get_or_create(
        collection=collection,
        fingerprint=files.fingerprint(name.encode(), reason.encode()),
        defaults={"title": name, "error": reason},
    )


@transaction.atomic
def _delete(packed: Archive) -> None:
    files.delete_on_commit([packed.file])
    packed.delete()


def _read(source: Source) -> Source:
    try:
        source.document = document = read(files.content(source.file), source.title, limits.SOURCE_WORDS)
        source.words = len(Text(document).words)
    except UnreadableError as error:
        source.error = str(error)
    return source
