"""Google Classroom's download, or any folder: people chose the names, so every author is a guess."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from detection.reading.archive import Member
from plagweb.courses.importing.uploads import Person, Upload, grouped, shared_start

# More files than this under one name suggest a class or a topic, not a student.
MOST_FILES = 4
_AND = re.compile(r"\s*[&+;]\s*|\s+and\s+")
_NAME_WORD = re.compile(r"[^\W\d_]+(?:[-'’.][^\W\d_]+)*[.,]?")
_NOT_A_NAME = re.compile(
    r"(assignment|draft|essay|file|paper|report|submission)s?"
    r"|class|copy|course|final|group|homework|late|of|section|term|the|version|work",
    re.IGNORECASE,
)


def plain_uploads(members: Sequence[Member]) -> list[Upload]:
    """Files stay apart unless they name the same people: those of one submission are never compared."""
    root = shared_start([member.path for member in members], "/")
    members = [replace(member, path=member.path[len(root) :].lstrip("/")) for member in members]
    place = max((_folder, _first_part, _last_part), key=lambda place: _owners(members, place))
    trusted = MOST_FILES * _owners(members, place) >= len(members)
    uploads = []
    for own in grouped(members, place):
        authors = _authors(place(own[0]))
        if trusted and authors and len(own) <= MOST_FILES and (len(own) == 1 or len(own) < len(members)):
            uploads.append(Upload(place(own[0]), tuple(own), authors, guessed=True))
        else:
            uploads += [Upload(member.path, (member,), guessed=True) for member in own]
    return uploads


def _owners(members: Sequence[Member], place: Callable[[Member], str]) -> int:
    """How many different people this part of the paths names: a title repeats, the students differ."""
    return sum(bool(_authors(label)) for label in {place(member) for member in members})


def _folder(member: Member) -> str:
    return PurePosixPath(member.path).parent.name


def _first_part(member: Member) -> str:
    name, dash, _ = PurePosixPath(member.path).stem.partition(" - ")
    return name if dash else ""


def _last_part(member: Member) -> str:
    _, dash, name = PurePosixPath(member.path).stem.rpartition(" - ")
    return name if dash else ""


def _authors(label: str) -> tuple[Person, ...]:
    names = _AND.split(label.strip())
    listed = [part.strip() for name in names for part in name.split(",")]
    for reading in (listed, names):  # "Jane Doe, John Roe" is two people and "Doe, Jane" is one.
        if all(map(_is_name, reading)):
            return tuple(Person(name) for name in reading)
    return ()


def _is_name(text: str) -> bool:
    words = text.split()
    return (
        2 <= len(words) <= 5
        and all(_NAME_WORD.fullmatch(word) and not _NOT_A_NAME.fullmatch(word) for word in words)
        and not (words[0].islower() or words[-1].islower())
    )
