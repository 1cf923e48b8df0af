"""A whole class in one zip or folder: stored as it came, previewed, then turned into submissions."""

import contextlib
import tempfile
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.core.files import File
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from detection.reading import UnreadableError, archive, limits
from plagweb import files
from plagweb.accounts.models import User
from plagweb.courses import handing_in, rosters
from plagweb.courses.importing import Layout, Proposal, Upload, propose, recognise
from plagweb.courses.models import Assignment, Batch, Student

# A choice is one of these, or the ids of students on the roster, joined by spaces.
ADD, NOBODY, SEPARATE, SKIP = "add", "nobody", "separate", "skip"
MOST_OPTIONS = 40_000  # On one page. Past it, a doubtful row offers likely students, not the whole roster.


@dataclass(frozen=True)
class Row:
    upload: Upload
    doubt: str
    options: dict[str, str]  # The first is the default.


@dataclass(frozen=True)
class Preview:
    layout: Layout
    rows: list[Row]


def keep_zip(assignment: Assignment, upload: "File[bytes]") -> Batch:
    if not any(archive.members(upload.file)):  # type: ignore[arg-type]
        raise UnreadableError("The zip holds no files.")
    batch = Batch(assignment=assignment, name=files.plain_name(upload.name))
    with files.stored(batch.file, upload):
        batch.save()
    return batch


def keep_folder(assignment: Assignment, entries: Sequence[tuple[str, "UploadedFile[Any]"]]) -> Batch:
    with tempfile.TemporaryFile() as packed:
        with zipfile.ZipFile(packed, "w") as zipped:
            for path, upload in entries:
                with zipped.open(archive.safe_path(path) or ".", "w") as member:
                    member.writelines(upload.chunks())
        return keep_zip(
            assignment, File(packed, name=entries[0][0].partition("/")[0] if entries else "folder")
        )


@contextlib.contextmanager
def opened(batch: Batch) -> Iterator[Preview]:
    roster = list(batch.assignment.course.students.select_related("user"))
    with batch.file.open("rb") as file:
        layout = recognise(archive.members(file))  # type: ignore[arg-type]
        proposals = propose(layout.uploads, [rosters.as_person(student) for student in roster])
        roomy = sum(bool(proposal.doubt) for proposal in proposals) * len(roster) <= MOST_OPTIONS
        yield Preview(layout, [_row(proposal, roster, roomy) for proposal in proposals])


def confirm(batch: Batch, sender: User, choices: Mapping[str, object]) -> int:
    """Hand in each row as chosen, or by default. Returns how many submissions are new."""
    assignment, before = batch.assignment, batch.assignment.submissions.count()
    with opened(batch) as preview:
        for position, row in enumerate(preview.rows):
            chosen = str(choices.get(f"row-{position}"))
            choice = chosen if chosen in row.options else next(iter(row.options))
            singles = [replace(row.upload, files=(file,)) for file in row.upload.files]
            for upload in {SKIP: [], SEPARATE: singles}.get(choice, [row.upload]):
                _hand_in(assignment, sender, upload, choice)
    discard(batch)
    return assignment.submissions.count() - before


@transaction.atomic
def discard(batch: Batch) -> None:
    files.delete_on_commit([batch.file])
    batch.delete()


def _row(proposal: Proposal, roster: Sequence[Student], roomy: bool) -> Row:
    upload = proposal.upload
    names = ", ".join(author.name or author.username or author.email for author in upload.authors)
    found = _option([roster[position] for position in proposal.people]) if proposal.people else {}
    add = {ADD: f"Add {names} to the roster"} if upload.authors and proposal.doubt else {}
    separate = {SEPARATE: "Several students: one submission for each file"} if len(upload.files) > 1 else {}
    nobody = {NOBODY: "No known author"}
    if not proposal.doubt:
        return Row(upload, "", found | nobody | separate | {SKIP: "Leave out"})
    # A platform's own naming can be trusted to tell students apart. A name typed into a file name cannot.
    unknown = add | nobody if not upload.guessed and not proposal.candidates else nobody | add
    options = separate | unknown if upload.guessed else unknown | separate
    options |= found | {SKIP: "Leave out"}
    for position in (*proposal.candidates, *(range(len(roster)) if roomy else ())):
        options |= _option([roster[position]])
    return Row(upload, proposal.doubt if roster else "", options)


def _option(students: Sequence[Student]) -> dict[str, str]:
    labels = (f"{s.name} ({s.email or s.username})" if s.email or s.username else s.name for s in students)
    return {" ".join(student.pk.hex for student in students): ", ".join(labels)}


def _hand_in(assignment: Assignment, sender: User, upload: Upload, choice: str) -> None:
    origin = "/".join([upload.label, *(file.path for file in upload.files)])
    try:
        limits.check_size(sum(file.size for file in upload.files))
        work = [(file.path, file.read()) for file in upload.files]
    except UnreadableError as error:
        handing_in.note_refusal(assignment, sender, origin, str(error))
        return
    handed_in_at = upload.handed_in and timezone.make_aware(upload.handed_in)
    with transaction.atomic():
        if submission := handing_in.accept(assignment, sender, work, (), handed_in_at, origin):
            submission.authors.add(*_authors(assignment, upload, choice))


def _authors(assignment: Assignment, upload: Upload, choice: str) -> list[Student]:
    if choice == ADD:
        return [rosters.enter(Student(course=assignment.course), person) for person in upload.authors]
    ids = [] if choice in (NOBODY, SEPARATE) else choice.split()
    return list(assignment.course.students.filter(pk__in=ids))
