import re

import pytest

from plagweb.courses.models import Batch, Submission
from tests import texts
from tests.plagweb.school import figures, file, words_on, work

MOODLE = {
    "Student Quince_11_assignsubmission_file/part 1.txt": texts.COLLUDING[0],
    "Student Quince_11_assignsubmission_file/part 2.docx": texts.as_docx(texts.HONEST[0]),
    "Student Medlar_12_assignsubmission_file/essay.txt": texts.COLLUDING[1],
    "Student Sloe_13_assignsubmission_file/essay.txt": texts.HONEST[1],
}


def preview(school, entries):
    return school.teacher.send("upload", school.assignment, files=file("class.zip", texts.as_zip(entries)))


def confirm(school, **choices):
    page = school.teacher.send("batch", Batch.objects.get(), **choices)
    work()
    return words_on(page)


def handed_in():
    return sorted((each.label, each.files.count()) for each in Submission.objects.all())


def test_a_download_is_previewed_with_a_question_and_nothing_is_checked_before_that(school):
    page = words_on(preview(school, MOODLE))
    assert "a download from Moodle" in page
    assert page.count("This name is not on the roster.") == 1
    assert not Submission.objects.exists()


def test_each_students_files_become_one_submission(school):
    preview(school, MOODLE)
    row = re.search(r'name="(row-\d+)">[^\n]*"add"', school.teacher.open("batch", Batch.objects.get()).text)[
        1
    ]
    confirm(school, **{row: "add"})
    assert handed_in() == [("Student Medlar", 1), ("Student Quince", 2), ("Student Sloe", 1)]
    assert figures(Submission.objects.get(authors__name="Student Medlar"))["classmates"] > 0.5


def test_importing_the_same_zip_twice_adds_nothing(school):
    school.course.students.all().delete()
    for expected in ("Added 3 new submissions", "Added 0 new submissions"):
        preview(school, MOODLE)
        assert expected in confirm(school)
    assert school.course.students.count() == 3


def test_two_students_with_identical_files_both_get_a_submission(school):
    preview(
        school,
        {
            f"{name}_assignsubmission_file/essay.txt": texts.HONEST[0]
            for name in ("Student Quince_1", "Student Medlar_2")
        },
    )
    confirm(school)
    assert [figures(each)["classmates"] > 0.9 for each in Submission.objects.all()] == [True, True]


def test_a_plain_folder_gives_a_submission_for_each_file(school):
    uploads = [file(f"{number}.txt", text) for number, text in enumerate(texts.HONEST)]
    school.teacher.send("upload", school.assignment, files=uploads, paths=["essays/0.txt", "../essays/1.txt"])
    confirm(school)
    assert handed_in() == [("0.txt", 1), ("1.txt", 1)]


def test_a_student_of_another_course_cannot_be_chosen(school):
    foreign = school.new_assignment("Other", school.other_teacher, school.outsider).course.students.get()
    preview(school, {"essay.txt": texts.HONEST[0]})
    confirm(school, **{"row-0": foreign.pk.hex})
    assert not foreign.submissions.exists()


@pytest.mark.parametrize(
    ("content", "reason"),
    [(b"PK", "damaged"), (texts.as_zip({}), "holds no files")],
    ids=["damaged", "empty"],
)
def test_a_bad_zip_is_refused_with_its_reason(school, content, reason):
    assert reason in words_on(school.teacher.send("upload", school.assignment, files=file("a.zip", content)))


def test_a_roster_is_previewed_and_adds_nobody_twice(school):
    rows = ["Student;Sloe;Sloe@example.org", "Student;Quince;quince@example.org"]
    roster = "\r\n".join(["\ufeffWriting 101", "", "FIRST NAME;Last name;Email address", *rows])
    for added in ("Added 1 student.", "Added 0 students."):
        page = school.teacher.send("preview_roster", school.course, roster=file("roster.csv", roster))
        assert "Already, as Student Quince" in words_on(page)
        signed = re.search(r'name="people" value="([^"]+)"', page.text)[1]
        assert added in words_on(school.teacher.send("import_roster", school.course, people=signed))
