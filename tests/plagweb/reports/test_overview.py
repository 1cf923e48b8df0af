import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests import texts


def listed(school, **query):
    page = school.teacher.open("assignment", school.assignment, **query).text
    return re.findall(r'id="open-\w+"[^>]*><bdi>([^<]*)', page)


def test_the_table_sorts_and_filters(school):
    school.add_source("shade.txt", texts.SHADE)
    for name, text in {"b.txt": texts.HONEST[0], "c.txt": texts.COPIES_SHADE, "a.txt": ""}.items():
        school.upload(name, text)
    assert listed(school) == ["c.txt", "b.txt", "a.txt"]
    assert listed(school, sort="name") == ["a.txt", "b.txt", "c.txt"]
    assert listed(school, sort="-time") == ["a.txt", "c.txt", "b.txt"]
    assert listed(school, show="matches") == ["c.txt"]
    assert listed(school, show="failed") == ["a.txt"]
    assert listed(school, query="B.TXT", sort="nonsense", show="nonsense") == ["b.txt"]


def test_it_names_those_who_have_not_handed_in(school):
    school.hand_in(school.student, texts.HONEST[0])
    assert school.teacher.reads("assignment", school.assignment).endswith("Not handed in 1 Student Medlar")


def test_the_graph_joins_papers_that_share_text_in_the_order_of_hand_in(school):
    later_name = "Student Quince"
    first = school.hand_in(school.classmate, texts.COLLUDING[0])
    second = school.hand_in(school.student, texts.COLLUDING[1])
    school.upload("honest.txt", texts.HONEST[0])
    graph = school.teacher.reads("graph", school.assignment)
    assert re.search(rf"2 papers, 1 pair.*1\. Student Medlar.*2\. {later_name}", graph)
    assert "honest.txt" not in graph
    pair = school.teacher.open("pair", first, second).text
    assert re.findall(r'class="[^"]*swapped"[^>]*>(district|area)<', pair) == ["district", "area"]


@pytest.mark.parametrize("name", ["=HYPERLINK(1).txt", "+1.txt", "-1.txt", "@SUM(A1).txt", "\t=1.txt"])
def test_the_spreadsheet_runs_no_formula(school, name):
    school.upload(name, texts.HONEST[0])
    _, row = csv.reader(io.StringIO(school.teacher.open("spreadsheet", school.assignment).text))
    assert row[0] == f"'{name.strip()}"


def test_the_number_of_queries_does_not_grow_with_the_class(school):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            for name in ("assignment", "graph", "spreadsheet"):
                school.teacher.reads(name, school.assignment)
            school.teacher.reads("report", first)
        return len(captured)

    school.course.students.create(name="Student Sloe")
    first = school.hand_in(school.student, "\n\n".join([*texts.COLLUDING[:1], *texts.HONEST]))
    school.hand_in(school.classmate, texts.COLLUDING[1])
    few = queries()
    for number, text in enumerate([*texts.HONEST, texts.COPIES_SHADE]):
        school.upload(f"{number}.txt", text)
    assert queries() == few
