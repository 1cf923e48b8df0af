"""The job for one submission: read it, then search the collections and earlier work."""

from dataclasses import replace
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from detection import pipeline
from detection.reading import Document, UnreadableError, joined, read
from detection.retrieval import DamagedIndexError
from detection.text import Text
from plagweb import files
from plagweb.checks import comparing, coverage, jobs, revisions
from plagweb.checks.coverage import Place
from plagweb.checks.jobs import Claim, Kind
from plagweb.checks.snapshot import Yield
from plagweb.courses import drafts
from plagweb.courses.models import UNCHECKED, State, Submission
from plagweb.online import searching


@transaction.atomic
def recheck(submissions: QuerySet[Submission]) -> None:
    """Check again, against the sources as they are now. Until then the reports stay as they are."""
    pks = list(submissions.filter(withdrawn=False).values_list("pk", flat=True))
    Submission.objects.filter(pk__in=pks).update(state=State.WAITING)
    for pk in pks:
        jobs.enqueue(Kind.CHECK, pk)


def check_submission(claim: Claim) -> None:
    submission = Submission.objects.select_related("assignment__course").get(pk=claim.subject)
    row = Submission.objects.filter(pk=submission.pk)
    try:
        text = (
            Text(submission.document, bytes(submission.memo)) if submission.text else _read(claim, submission)
        )
    except UnreadableError as error:
        with claim.saving():
            give_up(submission.pk, str(error))
        return
    with claim.saving():
        row.filter(state__in=UNCHECKED).update(state=State.CHECKING)
    found = _search(submission, text)
    with claim.saving():
        row.update(
            state=State.COMPARING if submission.assignment else State.DONE,
            error="",
            memo=text.memo(),
            awaits_sources=not all(place.complete for place in found.searched),
        )
        searching.start(submission)  # First, so that no revision looks complete without the web.
        revisions.store(submission.pk, revisions.SOURCES_STAGE, found)
        comparing.compare_soon(submission.assignment_id)


def give_up(pk: UUID, reason: str) -> None:
    row = Submission.objects.filter(pk=pk)
    row.update(state=State.FAILED, error=reason)
    comparing.compare_soon(row.values_list("assignment", flat=True).first())


def _read(claim: Claim, submission: Submission) -> Text:
    row = Submission.objects.filter(pk=submission.pk)
    with claim.saving():
        row.update(state=State.READING)
    submission.document = document = _document(submission)
    text = Text(document)
    if not len(text.words):
        raise UnreadableError("The file holds no words that a reader would see.")
    with claim.saving():
        drafts.take_turn(submission.assignment_id)
        row.update(text=submission.text, layout=submission.layout, words=len(text.words))
        drafts.shelve(submission)
    return text


def _document(submission: Submission) -> Document:
    """All of its files as one text. One that cannot be read is named in the report, and the rest go on."""
    uploads = list(submission.files.all())
    documents, failures = [], []
    for upload in uploads:
        try:
            documents.append((read(files.content(upload.file), upload.name), f"File {upload.position + 1}"))
        except UnreadableError as error:
            failures.append(f"File {upload.position + 1}: {error}" if len(uploads) > 1 else str(error))
    if not documents:
        raise UnreadableError(" ".join(failures) or submission.error)
    document = joined(*zip(*documents, strict=True))
    return replace(document, unread=(*document.unread, *failures))


def _search(submission: Submission, text: Text) -> Yield:
    places = coverage.places_for(submission)
    try:
        return _search_in(places, submission, text)
    except DamagedIndexError:  # It has discarded itself: now it is built again, or reported as not covered.
        return _search_in(places, submission, text)


def _search_in(places: list[Place], submission: Submission, text: Text) -> Yield:
    for place in places:
        place.catch_up()
    searched = tuple(place.searched() for place in places)
    scopes = [place.scope() for place, each in zip(places, searched, strict=True) if each.covered]
    [findings] = pipeline.check([pipeline.Essay(submission.key, text)], scopes)
    origins = coverage.origins(submission, places, {match.source for match in findings.matches})
    matches = tuple(match for match in findings.matches if match.source in origins)
    return Yield(matches, origins, searched, findings.skipped, findings.style, findings.segments)
