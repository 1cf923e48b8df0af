"""The table in docs/teachers.md, over every page, fragment and download of a report."""

from datetime import timedelta

import pypdfium2
import pytest
from django.utils import timezone

from plagweb.accounts.models import AuditEntry
from tests import texts
from tests.plagweb.school import figures, words_on

ONLY_IN_SOURCE = "awning"  # In the source, far from what was copied.
ONLY_IN_CLASSMATES = "surprisingly"


def everything_shown(person, submission):
    """All that a person can get from one report, in lower case."""
    pages = [person.open("report", submission), person.open("export", submission, "html")]
    while (match := person.open("match", submission, len(pages) - 1)).status_code == 200:
        pages.append(match)
    pdf = pypdfium2.PdfDocument(person.open("export", submission, "pdf").content)
    printed = [page.get_textpage().get_text_range() for page in pdf]
    return " ".join([*(f"{page.text} {page.headers}" for page in pages), *printed]).lower()


@pytest.fixture
def colluding(school):
    own = school.hand_in(school.student, texts.COLLUDING[0])
    return own, school.hand_in(school.classmate, texts.COLLUDING[1], name="secret-name.txt")


@pytest.mark.parametrize(
    ("sharing", "days_to_go", "released", "visible"),
    [
        ("release", -1, False, False),
        ("release", 1, True, True),
        ("due", 1, False, False),
        ("due", -1, False, True),
        ("once", 1, False, True),
        ("never", -1, True, False),
    ],
)
def test_the_teacher_chooses_when_a_student_sees_the_report(school, sharing, days_to_go, released, visible):
    submission = school.hand_in(school.student, texts.HONEST[0])
    if released:
        school.release(submission)
    school.configure(sharing=sharing, due_at=timezone.now() + timedelta(days=days_to_go))
    assert ("Similarity" in school.student.reads("report", submission)) == visible
    assert (school.student.open("export", submission, "html").status_code == 200) == visible


def test_a_student_sees_overlap_with_classmates_only_once_it_is_released(school, colluding):
    own, _ = colluding
    school.configure(sharing="once")
    assert "shared with classmates" not in everything_shown(school.student, own)
    assert school.student.open("match", own, 1).status_code == 404
    school.release(own)
    assert "is shared with classmates" in school.student.reads("report", own)
    assert "cite the source" not in everything_shown(school.student, own)


def test_nothing_that_a_student_gets_reveals_a_classmate_or_a_staff_note(school, colluding):
    own, other = colluding
    school.add_source("shade.txt", texts.SHADE)
    own = school.hand_in(school.student, texts.COPIES_SHADE + "\n\n" + texts.COLLUDING[0])
    own.refresh_from_db()
    school.teacher.send("dismiss", own, own.revision, 1, note="a staff-only remark")
    school.teacher.send("review", own, review="referred", note_for_student="Come and see me.", release="")
    shown = everything_shown(school.student, own)
    assert "another student" in shown
    assert "come and see me." in shown
    secrets = ["medlar", "secret-name", other.key, str(other.pk), ONLY_IN_CLASSMATES, "someone who strolls"]
    for secret in [*secrets, "staff-only remark", "referred", "writing style", "segment", "skipped: style"]:
        assert secret not in shown
    assert "staff-only remark" in everything_shown(school.teacher, own)


def test_a_teacher_sees_everything_in_their_own_course(school, colluding):
    shown = everything_shown(school.teacher, colluding[0])
    assert "student medlar" in shown
    assert ONLY_IN_CLASSMATES in shown


def test_another_courses_paper_shows_its_course_and_passage_but_no_name(school):
    elsewhere = school.new_assignment("Geography", school.other_teacher, school.classmate)
    other = school.hand_in(school.classmate, texts.COLLUDING[1], elsewhere)
    own = school.hand_in(school.student, texts.COLLUDING[0])
    school.release(own)
    shown = everything_shown(school.teacher, own)
    assert "geography" in shown
    assert "someone" in shown
    for secret in ("medlar", str(other.pk), ONLY_IN_CLASSMATES):
        assert secret not in shown
    for secret in ("geography", "someone", "medlar"):
        assert secret not in everything_shown(school.student, own)
    assert "student medlar" in everything_shown(school.administrator, own)
    assert AuditEntry.objects.filter(actor=school.administrator.user, action="opened", subject_id=own.pk)


@pytest.mark.parametrize("published", [True, False])
def test_a_student_sees_a_title_and_the_passage_only_of_a_published_source(school, published):
    school.collection.name, school.collection.published = "Past papers", published
    school.collection.save()
    school.add_source("by-a-former-student.txt", texts.SHADE)
    own = school.hand_in(school.student, texts.COPIES_SHADE)
    school.release(own)
    shown = everything_shown(school.student, own)
    assert ("by-a-former-student" in shown, "past papers" in shown) == (published, published)
    assert ONLY_IN_SOURCE not in shown
    assert ONLY_IN_SOURCE in everything_shown(school.teacher, own)


def test_a_release_stays_on_its_revision(school):
    own = school.hand_in(school.student, texts.COLLUDING[0])
    school.release(own)
    school.hand_in(school.classmate, texts.COLLUDING[1])
    assert figures(own)["classmates"] > 0.5
    assert "is shared with classmates" not in school.student.reads("report", own, revision=own.revision)


def test_group_members_share_a_report_and_never_match_each_other(school, colluding):
    own, other = colluding
    school.teacher.send("authors", other, authors=[student.pk for student in school.course.students.all()])
    school.upload("unrelated.txt", texts.HONEST[0])
    school.release(other)
    assert (figures(own)["classmates"], figures(other)["classmates"]) == (0, 0)
    assert "Similarity" in school.student.reads("report", other)


def test_blind_marking_hides_names_in_pages_file_names_and_exports(school):
    school.add_source("shade.txt", texts.SHADE)
    own = school.hand_in(school.student, f"Quince\nquince@example.org\n\n{texts.COLLUDING[0]}")
    other = school.hand_in(school.classmate, f"{texts.COLLUDING[1]}\n\nBy MEDLAR")
    school.course.students.create(name="Student Sloe")
    school.configure(blind=True)
    pages = [school.teacher.open(name, school.assignment) for name in ("assignment", "graph", "spreadsheet")]
    pages += [school.teacher.open("pair", own, other), school.teacher.open("report", own, student="")]
    shown = " ".join([everything_shown(school.teacher, own), *(page.text for page in pages)])
    shown += str(school.teacher.open("original", own, 0).headers)
    assert str(own) in words_on(pages[0])
    for name in ("quince", "medlar", "sloe"):
        assert name not in shown.lower()
