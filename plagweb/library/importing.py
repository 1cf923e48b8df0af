"""The job that fills a collection.

Each piece of work is saved as it ends. So progress shows, a restart loses one piece at most, and when the
job keeps failing, the piece at the head of the line is the one to blame.
"""

import time
from datetime import timedelta
from typing import BinaryIO, cast
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from detection.reading import UnreadableError, limits, read
from detection.text import Text
from plagweb import files
from plagweb.checks import jobs
from plagweb.checks.jobs import Claim, Kind
from plagweb.library import fetching, harvesting, storing
from plagweb.library.intake import Intake
from plagweb.library.models import Archive, Collection, Harvest, Link, Source

TURN_SECONDS = 4  # Then other collections get theirs.

Piece = Archive | Source | Link | Harvest


def import_sources(claim: Claim) -> None:
    collection = Collection.objects.get(pk=claim.subject)
    deadline = time.monotonic() + TURN_SECONDS
    while piece := _next(collection):
        _work_on(piece, claim)
        if claim.job.failures or time.monotonic() > deadline:  # Ending a run clears its failures.
            break
    _go_on(collection)


def give_up(collection_id: UUID, reason: str) -> None:
    if not (collection := Collection.objects.filter(pk=collection_id).first()):
        return
    match _next(collection):
        case Archive() as packed:
            storing.note_failure(collection, packed.name, reason)
            _delete(packed)
        case Source() as source:
            Source.objects.filter(pk=source.pk).update(error=reason)
        case Link() as link:
            fetching.fail(link, reason)
        case Harvest() as harvest:
            harvesting.fail(harvest, reason)
    _go_on(collection)


@transaction.atomic
def retry_failures(collection: Collection) -> int:
    """Returns how many can be tried again: what a zip would not give up has left nothing to try."""
    failed = collection.sources.failed()
    count = failed.exclude(file="").update(error="")
    links = [
        Link(url=url, title="" if title == files.plain_name(url) else title, origin=origin)
        for url, title, origin in failed.exclude(url="").values_list("url", "title", "origin")
    ]
    jobs.enqueue(Kind.IMPORT, collection.pk)
    return count + fetching.add_links(collection, links)


@transaction.atomic
def stop_fetching(collection: Collection) -> None:
    collection.harvests.filter(running=True).update(running=False, error="It was stopped.", token="")
    collection.links.all().delete()


def _next(collection: Collection) -> Piece | None:
    """A harvest comes last, so that its list never runs far ahead of the fetching."""
    now = timezone.now()
    return (
        collection.archives.order_by("created_at").first()
        or collection.sources.unread().order_by("shelved_at", "words", "pk").first()  # As an index has them.
        or collection.links.filter(due_at__lte=now).first()
        or collection.harvests.filter(running=True).first()
    )


def _work_on(piece: Piece, claim: Claim) -> None:
    match piece:
        case Archive():
            _unpack(piece)
        case Source():
            _read(piece, claim)
        case Link():
            fetching.fetch(piece)
        case Harvest():
            harvesting.read_on(piece)


def _go_on(collection: Collection) -> None:
    if _next(collection):
        jobs.enqueue(Kind.IMPORT, collection.pk)
    elif postponed := collection.links.first():
        jobs.enqueue(Kind.IMPORT, collection.pk, max(timedelta(0), postponed.due_at - timezone.now()))


def _unpack(packed: Archive) -> None:
    with packed.file.open("rb") as file:
        Intake(packed.collection).take(cast(BinaryIO, file), packed.name)
    _delete(packed)


@transaction.atomic
def _delete(packed: Archive) -> None:
    files.delete_on_commit([packed.file])
    packed.delete()


def _read(source: Source, claim: Claim) -> None:
    assert source.collection_id
    row = Source.objects.filter(pk=source.pk)
    try:
        source.document = document = read(files.content(source.file), source.title, limits.SOURCE_WORDS)
    except UnreadableError as error:
        row.update(error=str(error)[: storing.LONGEST_REASON])
        return
    words = len(Text(document).words)
    with claim.saving():
        version = storing.next_version(source.collection_id)
        row.update(text=source.text, layout=source.layout, words=words, shelved_at=version)
