import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagweb.courses.importing import Person, RosterError, read_roster

EMAIL = "jane@example.org"


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("data", "person"),
    [
        (
            f'Identifier,"Full name","Email address",Status\n'
            f'"Participant 4711","Jane Doe",{EMAIL},Late'.encode(),
            Person("Jane Doe", EMAIL, ids=("moodle:4711",)),
        ),
        (
            f'"First name",Surname,"Email address",Groups\nJane,Doe,{EMAIL},"Red, Blue"'.encode(),
            Person("Jane Doe", EMAIL, groups=("Red", "Blue")),
        ),
        (
            b"Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n"
            b'"Doe, Jane",123,S1,jdoe,A\n"Student, Test",9,,f00,A',
            Person("Jane Doe", username="jdoe", ids=("canvas:123", "student:S1")),
        ),
        (
            '"Last Name"\t"First Name"\t"Username"\t"Student ID"\r\n"Doe"\t"Zoë"\t"zd"\t"007"'.encode(
                "utf-16"
            ),
            Person("Zoë Doe", username="zd", ids=("student:007",)),
        ),
        (
            "OrgDefinedId,Username,Last Name,First Name,Email,End-of-Line Indicator\n"
            f"#12,#jdoe,Doe,Jane,{EMAIL},#".encode("utf-8-sig"),
            Person("Jane Doe", EMAIL, "jdoe", ("student:12",)),
        ),
        (
            f"Last Name,First Name,Email Address,Essay\nDate,,,5 Mar\nPoints,,,100\n"
            f"Doe,Jane,{EMAIL},80".encode(),
            Person("Jane Doe", EMAIL),
        ),
        (
            f"History, spring term\r\n\r\nNAME;E-MAIL\r\n;\r\nJürgen Müller; {EMAIL.upper()}\r\n".encode(
                "cp1252"
            ),
            Person("Jürgen Müller", EMAIL),
        ),
        (b"Name,Vorname\nDoe,Jane", Person("Jane Doe")),
        (
            workbook([["Notes"]], [["Class list"], [], [None, "Name", "ID"], [None, "Jane Doe", 20417]]),
            Person("Jane Doe", ids=("student:20417",)),
        ),
    ],
    ids=[
        "worksheet",
        "moodle",
        "canvas",
        "blackboard",
        "brightspace",
        "classroom",
        "excel",
        "german",
        "xlsx",
    ],
)
def test_rosters_as_they_are_saved(data, person):
    assert read_roster(data) == [person]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Jane Doe,jane@example.org", "No row of headings"),
        (b"Name,Email\n", "no students"),
        (b"Name,Email,E-mail address\nJane,a@b.org,c@d.org", "“Email” and “E-mail address”"),
        (b"Name,Email\nJane,jane.example.org", "Row 2: “jane.example.org”"),
        (b"Name,Email\nJane,a@b.org\n\nJohn,a@b.org", "Rows 2 and 4"),
        (b"Name,ID\nDoe, Jane,12", "Row 2 has more cells"),
        (b"Name,ID\nJane,1.23457E+11", "rounded"),
        (b'Name\n"Jane Doe\nJohn Roe', "Row 2 opens a quotation mark"),
        (b"%PDF-1.7\n", "neither CSV"),
        (workbook([["Name"], ["Jane"]])[:300], "damaged"),
        (workbook([["Name"], ["Jane"]], [["Name"], ["John"]]), "Several sheets"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(RosterError, match=cause):
        read_roster(data)


NAMES = st.text("abcéÖß'\";|", min_size=1, max_size=8).map("X{}".format)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(NAMES, NAMES), min_size=1, max_size=5, unique=True), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_writes_is_read_back(names, separator):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator).writerows([("First name", "Last name"), *names])
    people = read_roster(saved.getvalue().encode("utf-8-sig"))
    assert [person.name for person in people] == [" ".join(name) for name in names]
