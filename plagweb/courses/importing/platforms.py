"""How each platform names the entries of a class download."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from html import escape

from detection.reading import UnreadableError
from detection.reading.archive import Member
from detection.reading.plain import decoded
from plagweb.courses.importing.uploads import LeftOut, Person, Piece

RECEIPT_BYTES = 1 << 20
_TYPED_TEXT = re.compile(r"^Submission Field:(.*?)(?:^Comments:|^Files:|\Z)", re.M | re.S)
_RECEIPT_NAME = re.compile(r"^Name:(.{1,200})\(([^()\n]+)\)\s*$", re.M)


@dataclass(frozen=True)
class Platform:
    name: str
    pattern: re.Pattern[str]
    describe: Callable[[re.Match[str], Member], Piece | LeftOut]


def _moodle(found: re.Match[str], member: Member) -> Piece | LeftOut:
    if found["plugin"] == "comments":
        return LeftOut(member.path, "Comments on a submission are not part of it.")
    if found["plugin"] == "onlinetext" and not found["file"].endswith(".html"):
        return LeftOut(member.path, "This is an attachment of the online text.")
    ids = (f"moodle:{found['id']}",) if found["id"] else ()
    return Piece(replace(member, path=found["file"]), Person(found["name"], ids=ids))


def _canvas(found: re.Match[str], member: Member) -> Piece | LeftOut:
    if found["kind"] == "link.html":
        return LeftOut(member.path, "The student handed in a link, which holds no essay.")
    file = replace(member, path=found["file"] or found["kind"])
    if found["anonymous"]:
        return Piece(file, Person(f"Anonymous {found['anonymous']}"))
    return Piece(file, Person(found["name"], ids=(f"canvas:{found['id']}",)))


def _blackboard(found: re.Match[str], member: Member) -> Piece | LeftOut:
    # `prefix` is "title_username", and either may hold "_": layouts.py splits it once all are known.
    piece = Piece(
        member, Person(username=found["prefix"]), handed_in=_time(found["time"], "%Y-%m-%d-%H-%M-%S")
    )
    if found["file"]:
        return replace(piece, file=replace(member, path=found["file"]))
    typed = _TYPED_TEXT.search(_receipt_text(member))
    text = typed[1].strip() if typed else ""
    if not text or text.startswith("There is no student submission text"):
        return LeftOut(member.path, "This is Blackboard's receipt, with no text by the student.")
    markup = text if text.startswith("<") else "<p>" + re.sub(r"\n\s*\n", "<p>", escape(text))
    data = markup.encode()
    return replace(piece, file=Member("submission.html", len(data), lambda: data))


def _receipt_text(member: Member) -> str:
    with suppress(UnreadableError):
        return decoded(member.read()) if member.size <= RECEIPT_BYTES else ""
    return ""


def receipt_owner(member: Member) -> Person | None:
    found = _RECEIPT_NAME.search(_receipt_text(member))
    return Person(found[1].strip(), username=found[2]) if found else None


def _brightspace(found: re.Match[str], member: Member) -> Piece:
    written = found["time"].replace(":", "").replace("_", "").replace("Sept ", "Sep ")
    written = re.sub(r" (\d{3} )", r" 0\1", written)  # strptime would read "122 PM" as 12:02.
    time = _time(written, "%b %d, %Y %I%M %p", "%d %B %Y %I%M %p", "%d %B, %Y %I%M %p", "%d %b %Y %H%M")
    owner = Person(found["name"], ids=(f"brightspace:{found['id']}",))
    # Students add files in later visits, so a later file replaces only one of the same name.
    slot = found["file"] if time else member.path
    return Piece(replace(member, path=found["file"]), owner, slot=slot, handed_in=time)


def _teams(found: re.Match[str], member: Member) -> Piece | LeftOut:
    if found["area"].lower() == "working":
        return LeftOut(member.path, "Working files were not handed in.")
    file = replace(member, path=found["file"])
    return Piece(file, Person(found["name"]), found["task"] or "", version=int(found["version"] or 0))


def _time(written: str, *formats: str) -> datetime | None:
    for form in formats:
        with suppress(ValueError):
            return datetime.strptime(written, form)
    return None


def _platform(
    name: str, pattern: str, describe: Callable[[re.Match[str], Member], Piece | LeftOut]
) -> Platform:
    """The pattern may start in any folder, since people unpack a download and zip it again."""
    return Platform(name, re.compile(rf"(?:^|/){pattern}$"), describe)


MOODLE = _platform(
    "Moodle",
    r"(?P<name>[^/]+?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_?/|_)(?P<file>.+)",
    _moodle,
)
BLACKBOARD = _platform(
    "Blackboard",
    r"(?P<prefix>[^/]+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))",
    _blackboard,
)
BRIGHTSPACE = _platform(
    "Brightspace",
    r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) - (?P<time>[^/-]*\d{4}[^/]*?)(?:/| - )(?P<file>.+)",
    _brightspace,
)
TEAMS = _platform(
    "Teams",
    r"(?P<area>Submitted|Working) [Ff]iles/(?P<name>[^/]+)/(?:(?!Version \d+/)(?P<task>[^/]+)/)?"
    r"(?:Version (?P<version>\d{1,6})/)?(?P<file>.+)",
    _teams,
)
CANVAS = _platform(
    "Canvas",
    r"(?:(?:LATE_)?anon_(?:LATE_)?(?P<anonymous>[^\W_]+)|(?P<name>[^\s/_A-Z]+)_(?:LATE_|late_)?(?P<id>[1-9]\d*))"
    r"_(?:(?P<kind>text\.html|link\.html)|(?P<attachment>[1-9]\d*)_(?P<file>[^/]+))",
    _canvas,
)
