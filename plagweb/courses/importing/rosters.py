"""The people in a roster, as a learning platform or a spreadsheet saved it."""

import re
import unicodedata
from collections.abc import Iterator

from detection.reading import UnreadableError, reasons
from plagweb.courses.importing.headings import IDENTIFYING, field_of
from plagweb.courses.importing.people import words
from plagweb.courses.importing.tables import Table, readings
from plagweb.courses.importing.uploads import Person

ROSTER_BYTES = 5 * 1024 * 1024
HEADER_WITHIN = 30  # Rows, not counting empty ones.
_EMAIL = re.compile(r"[^@\s,;<>]+@[^@\s,;<>]+\.[^@\s,;<>.]+")
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.I)
_PARTICIPANT = re.compile(r"\D+ ?(\d+)")
# Gradebooks put these where a name belongs, and Canvas adds a student of its own.
_NOT_PEOPLE = {
    "pointspossible",
    "date",
    "points",
    "classaverage",
    "teststudent",
    "total",
    "totals",
    "average",
}

Row = tuple[int, list[str]]


class RosterError(Exception):
    """The message names the cause and, where there is one, the row."""


def read_roster(data: bytes) -> list[Person]:
    header, *rows = _table(data)
    columns = _columns(header[1])
    people = list(dict.fromkeys(_people(rows, header[1], columns)))
    if not people:
        raise RosterError("The roster has headings but no students under them.")
    return people


def _table(data: bytes) -> list[Row]:
    """The numbered rows, from the headings on."""
    if len(data) > ROSTER_BYTES:
        raise RosterError(f"A roster may be at most {ROSTER_BYTES >> 20} MB.")
    if not data.strip():
        raise RosterError(reasons.EMPTY)
    try:
        tables = [rows for table in readings(data) if (rows := _from_headings(table))]
    except UnreadableError as error:
        raise RosterError(str(error)) from error
    if not tables:
        raise RosterError(
            "No row of headings was found. Head the columns “Name” (or “First name” and “Last name”), "
            "“Email” or “Username”."
        )
    best = max(_known(rows[0]) for rows in tables)
    tables = [rows for rows in tables if _known(rows[0]) == best]
    if data.startswith(b"PK") and len(tables) > 1:
        raise RosterError(
            "Several sheets of the workbook list people. Save the one you want as its own file."
        )
    return tables[0]


def _from_headings(table: Table) -> list[Row]:
    rows = [(number, cells) for number, row in enumerate(table, 1) if any(cells := [*map(_tidy, row)])]
    start = max(range(min(len(rows), HEADER_WITHIN)), key=lambda index: _known(rows[index]), default=0)
    return rows[start:] if rows and _known(rows[start]) else []


def _known(row: Row) -> int:
    fields = set(map(field_of, row[1])) - {None}
    return len(fields) if fields & IDENTIFYING else 0


def _tidy(cell: str) -> str:
    cell = " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").replace("\ufeff", "").split())
    return "" if cell.casefold() in ("-", "–", "—", "n/a", "#n/a") else cell


def _columns(headings: list[str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for position, heading in enumerate(headings):
        if field := field_of(heading):
            if field in columns and field in IDENTIFYING:
                first = headings[columns[field]]
                raise RosterError(f"The columns “{first}” and “{heading}” mean the same. Remove one of them.")
            columns.setdefault(field, position)
    if "name" in columns and ("first" in columns) != ("last" in columns):  # As in "Name, Vorname".
        columns["last" if "first" in columns else "first"] = columns.pop("name")
    if "id" in columns:
        canvas = any(words(heading)[:1] == ["sis"] or words(heading) == ["section"] for heading in headings)
        columns.setdefault("canvas" if canvas else "student", columns.pop("id"))
    return columns


def _people(rows: list[Row], headings: list[str], columns: dict[str, int]) -> Iterator[Person]:
    seen: dict[str, tuple[int, Person]] = {}
    for number, cells in rows:
        if cells == headings or cells[0].startswith("# "):
            continue
        if any(cells[len(headings) :]):
            raise RosterError(
                f"Row {number} has more cells than there are headings. Put a name with a comma in quotes."
            )
        values = {field: cells[position] for field, position in columns.items() if position < len(cells)}
        if person := _person(values, number):
            for handle in filter(None, (person.email, person.username.casefold(), *person.ids)):
                first, other = seen.setdefault(handle, (number, person))
                if other != person:
                    shared = handle.rpartition(":")[2]
                    raise RosterError(f"Rows {first} and {number} differ, but both have “{shared}”.")
            yield person


def _person(values: dict[str, str], number: int) -> Person | None:
    name = _name(values)
    email = values.get("email", "").removeprefix("mailto:").lower()
    username = values.get("username", "").removeprefix("#")
    if "".join(words(name)) in _NOT_PEOPLE and "@" not in email:
        return None
    ids = _ids(values, number)
    if not (words(name) or email or username or ids):
        return None
    if email and not _EMAIL.fullmatch(email):
        raise RosterError(f"Row {number}: “{values['email']}” is not an e-mail address.")
    groups = tuple(filter(None, map(str.strip, values.get("groups", "").split(","))))
    return Person(name, email, username, ids, groups)


def _name(values: dict[str, str]) -> str:
    if parts := [values[field] for field in ("first", "last") if values.get(field)]:
        return " ".join(parts)
    last, _, first = values.get("name", "").partition(",")
    suffix = words(first) in (["jr"], ["sr"], ["ii"], ["iii"])
    return values["name"] if suffix else f"{first.strip()} {last.strip()}".strip()


def _ids(values: dict[str, str], number: int) -> tuple[str, ...]:
    ids = []
    for issuer in ("canvas", "moodle", "student"):
        value = values.get(issuer, "").lstrip("#'")
        if _ROUNDED.fullmatch(value):
            raise RosterError(
                f"Row {number}: a spreadsheet rounded the id to “{value}”. Export the roster again."
            )
        if issuer == "moodle" and (participant := _PARTICIPANT.fullmatch(value)):
            value = participant[1]
        if value:
            ids.append(f"{issuer}:{re.sub(r'[.,]0+$', '', value)}")
    return tuple(ids)
