import itertools

import pytest

from plagweb.checks.jobs import Kind
from plagweb.courses.models import Submission, Twins
from tests import texts
from tests.plagweb.school import figures, file, run_due_jobs, words_on, work


@pytest.mark.parametrize(
    ("name", "make"), [("a.txt", str), ("a.docx", texts.as_docx), ("a.pdf", texts.as_pdf)]
)
def test_a_copy_is_found_in_each_format(school, name, make):
    school.add_source("shade.txt", texts.SHADE)
    submission = school.upload(name, make(texts.COPIES_SHADE))
    assert 0.65 < figures(submission)["similarity"] < 0.8
    report = school.teacher.reads("report", submission)
    assert "shade.txt" in report
    assert "Library: 1 source searched." in report


def test_honest_work_and_a_cited_quotation_score_nothing(school):
    school.add_source("shade.txt", texts.SHADE)
    essays = [school.upload(f"{n}.txt", text) for n, text in enumerate([*texts.HONEST, texts.QUOTES_SHADE])]
    assert [(figures(each)["similarity"], figures(each)["classmates"]) for each in essays] == [(0, 0)] * 3
    assert "Quoted and cited" in school.teacher.reads("report", essays[-1])


def test_only_the_chosen_collections_are_searched(school):
    school.add_source("shade.txt", texts.SHADE)
    school.assignment.collections.clear()
    submission = school.upload("copy.txt", texts.COPIES_SHADE)
    assert figures(submission)["similarity"] == 0
    assert "No source collection was chosen" in school.teacher.reads("report", submission)


def test_a_collection_that_the_course_may_no_longer_use_is_not_searched(school):
    school.add_source("shade.txt", texts.SHADE)
    school.administrator.send("collection_settings", school.collection, name="Library")
    assert figures(school.upload("copy.txt", texts.COPIES_SHADE))["similarity"] == 0


def test_a_courses_readings_are_searched(school):
    school.teacher.send("readings", school.course)
    school.course.refresh_from_db()
    school.teacher.send("add_sources", school.course.readings, files=file("shade.txt", texts.SHADE))
    assert figures(school.upload("copy.txt", texts.COPIES_SHADE))["similarity"] > 0.6
    assert school.other_teacher.open("collection", school.course.readings).status_code == 404


def test_both_classmates_see_a_shared_passage_in_a_figure_of_its_own(school):
    first = school.hand_in(school.student, texts.COLLUDING[0])
    second = school.hand_in(school.classmate, texts.COLLUDING[1])
    for submission in (first, second):
        assert figures(submission)["similarity"] == 0
        assert figures(submission)["classmates"] > 0.5
    assert "after this one" in school.teacher.reads("report", first)
    assert "before this one" in school.teacher.reads("report", second)


def test_a_teachers_upload_claims_no_order_of_hand_in(school):
    first, _ = (school.upload(f"{n}.txt", text) for n, text in enumerate(texts.COLLUDING))
    assert "The order of hand-in is not known" in school.teacher.reads("report", first)


def test_reports_do_not_depend_on_the_order_of_arrival(school):
    school.add_source("shade.txt", texts.SHADE)
    essays, outcomes = [*texts.COLLUDING, texts.COPIES_SHADE], set()
    for order in itertools.permutations(range(3)):
        assignment = school.course.assignments.create(title="Again", search_earlier=False)
        assignment.collections.add(school.collection)
        uploaded = {n: school.upload(f"{n}.txt", essays[n], assignment) for n in order}
        outcomes.add(
            tuple((figures(uploaded[n])["similarity"], figures(uploaded[n])["classmates"]) for n in range(3))
        )
    assert len(outcomes) == 1


def test_a_late_essay_revises_only_the_reports_that_it_touches(school):
    touched, untouched = school.upload("a.txt", texts.COLLUDING[0]), school.upload("b.txt", texts.HONEST[0])
    school.upload("late.txt", texts.COLLUDING[1])
    assert [each.revisions.count() - each.revision for each in (touched, untouched)] == [1, 0]


@pytest.mark.parametrize("search_earlier", [True, False])
def test_earlier_submissions_are_searched_if_the_assignment_says_so(school, search_earlier):
    school.upload("old.txt", texts.HONEST[0], school.new_assignment("Last year", school.other_teacher))
    school.configure(search_earlier=search_earlier)
    assert (figures(school.upload("new.txt", texts.HONEST[0]))["similarity"] > 0.9) == search_earlier


def test_a_later_copy_never_counts_against_the_original(school):
    original = school.upload("original.txt", texts.HONEST[0])
    school.upload("copy.txt", texts.HONEST[0], school.new_assignment("Next year", school.other_teacher))
    school.teacher.send("recheck", original)
    work()
    assert figures(original)["similarity"] == 0


def test_own_drafts_never_match_and_only_the_last_is_a_source(school):
    first = school.hand_in(school.student, texts.COLLUDING[0])
    second = school.hand_in(school.student, texts.COLLUDING[0] + " One more thought.")
    later = school.hand_in(
        school.student, texts.COLLUDING[0], school.course.assignments.create(title="Final")
    )
    assert [
        (figures(s)["similarity"], figures(s)["classmates"], figures(s)["reuse"])
        for s in (first, second, later)
    ] == [(0, 0, 0)] * 3
    assert (first.superseded, second.superseded) == (True, False)
    assert list(figures(school.hand_in(school.classmate, texts.COLLUDING[1]))["shared_with"]) == [second.key]


def test_own_work_from_another_course_is_shown_apart(school):
    school.hand_in(
        school.student,
        texts.HONEST[0],
        school.new_assignment("Geography", school.other_teacher, school.student),
    )
    again = school.hand_in(school.student, texts.HONEST[0])
    assert figures(again)["similarity"] == 0
    assert figures(again)["reuse"] > 0.9


def test_a_single_check_searches_the_collections_and_never_becomes_a_source(school):
    school.add_source("shade.txt", texts.SHADE)
    school.teacher.send("single_check", files=file("one.txt", texts.COPIES_SHADE + texts.HONEST[0]))
    work()
    single = Submission.objects.get()
    assert figures(single)["similarity"] > 0.3
    assert school.other_teacher.open("report", single).status_code == 404
    assert figures(school.upload("same.txt", texts.HONEST[0]))["similarity"] == 0


@pytest.mark.parametrize(("answer", "still_shared"), [("drafts", False), ("copy", True)])
def test_the_teacher_is_asked_about_nearly_identical_uploads(school, answer, still_shared):
    first = school.upload("essay.txt", texts.HONEST[0])
    second = school.upload("essay final.txt", texts.HONEST[0].replace("villain", "scoundrel"))
    school.upload("other.txt", texts.HONEST[1])
    assert "one student's drafts, or a copy?" in school.teacher.reads("assignment", school.assignment)
    school.teacher.send("answer_twins", Twins.objects.get(), answer=answer)
    work()
    assert [figures(each)["classmates"] > 0 for each in (first, second)] == [still_shared] * 2
    assert "one student's drafts, or a copy?" not in school.teacher.reads("assignment", school.assignment)


def test_bad_files_get_a_reason_and_are_kept_while_the_others_go_on(school):
    contents = {
        "empty.txt": b"",
        "corrupt.docx": texts.as_docx(texts.SHADE)[:3000],
        "locked.pdf": texts.as_pdf(texts.SHADE, password="secret"),
        "song.mp3": b"ID3\x04\x00\x00\x00\x00\x00\x00\xff\xfb\x90\x00" + bytes(range(256)) * 20,
        "good.txt": texts.HONEST[0].encode(),
    }
    school.teacher.send("upload", school.assignment, files=[file(*each) for each in contents.items()])
    work()
    overview = school.teacher.reads("assignment", school.assignment)
    for bad in Submission.objects.exclude(title="good.txt"):
        assert (bad.state, bad.summary) == ("failed", None)
        assert bad.error in overview
        assert school.teacher.open("original", bad, 0).getvalue() == contents[bad.title]
    assert len({bad.error for bad in Submission.objects.exclude(title="good.txt")}) == 4
    assert Submission.objects.get(title="good.txt").state == "done"


def test_one_unreadable_file_of_several_leaves_a_report_that_says_so(school):
    school.student.send(
        "hand_in", school.assignment, files=[file("a.txt", texts.HONEST[0]), file("b.pdf", b"%PDF-1.7 x")]
    )
    work()
    assert "Part of this file could not be read" in school.teacher.reads("report", Submission.objects.get())
    assert "Incomplete" in school.teacher.reads("assignment", school.assignment)


def test_a_report_made_during_an_import_says_so_and_is_refreshed(school):
    school.administrator.send("add_sources", school.collection, files=file("shade.txt", texts.SHADE))
    school.teacher.send("upload", school.assignment, files=file("copy.txt", texts.COPIES_SHADE))
    run_due_jobs(kind__in=[Kind.CHECK, Kind.COMPARE])
    submission = Submission.objects.get()
    assert "0 of 1 source searched" in school.teacher.reads("report", submission)
    assert not figures(submission)["complete"]
    work()
    assert figures(submission)["complete"]
    assert figures(submission)["similarity"] > 0.6


def test_uploading_the_same_file_again_adds_nothing(school):
    school.upload("a.txt", texts.HONEST[0])
    page = school.teacher.send("upload", school.assignment, files=file("a.txt", texts.HONEST[0]))
    assert "uploaded before" in words_on(page)
    assert Submission.objects.count() == 1
