import csv
import io
import re

import pypdfium2
import pytest

from plagweb.checks.models import Dismissal
from tests import texts
from tests.plagweb.school import figures, work

MARKUP = '<script>alert("x")</script> #set page(width: 1pt) *bold* {{ 7|add:7 }}'
SETTINGS = {"title": "Essay", "sharing": "release", "drafts": 3, "search_earlier": "on"}
LEAVE_OUT = {f"leave_out-{name}": "on" for name in ("quotations", "bibliography", "template")}


@pytest.fixture
def copy(school):
    school.add_source("shade.txt", texts.SHADE)
    submission = school.upload("copy.txt", texts.COPIES_SHADE)
    submission.refresh_from_db()
    return submission


def similarity_everywhere(school, submission):
    """The figure in the report, its export, the class table and the spreadsheet, in whole percent."""
    pages = (school.teacher.open("report", submission), school.teacher.open("export", submission, "html"))
    shown = {int(re.search(r'id="similarity">(\d+)', page.text)[1]) for page in pages}
    shown.add(int(re.search(r'"share">(\d+)', school.teacher.open("assignment", school.assignment).text)[1]))
    [row] = csv.DictReader(io.StringIO(school.teacher.open("spreadsheet", school.assignment).text))
    return shown | {round(float(row["Similarity %"]))}


@pytest.mark.parametrize("whole_source", ["", "on"])
def test_a_dismissal_changes_the_score_at_once_survives_a_recheck_and_can_be_undone(
    school, copy, whole_source
):
    [before] = similarity_everywhere(school, copy)
    school.teacher.send("dismiss", copy, copy.revision, 1, note="Set text", whole_source=whole_source)
    [after] = similarity_everywhere(school, copy)
    assert after < before
    school.teacher.send("recheck", copy)
    work()
    assert similarity_everywhere(school, copy) == {after}
    assert "Set text" in school.teacher.reads("report", copy)
    school.teacher.send("undo", copy, Dismissal.objects.get())
    assert similarity_everywhere(school, copy) == {before}


def test_a_dismissed_passage_does_not_come_back_under_a_second_source(school, copy):
    school.add_source("mirror.txt", texts.SHADE + "\nCopied from elsewhere.")
    school.teacher.send("recheck", copy)
    work()
    while figures(copy)["similarity"]:
        assert "also in 1 other source" in school.teacher.reads("match", copy, 1)
        school.teacher.send("dismiss", copy, copy.revision, 1)


def test_an_earlier_revision_stays_as_it_was(school, copy):
    before = school.teacher.open("export", copy, "html").text
    school.teacher.send("dismiss", copy, copy.revision, 1)
    assert school.teacher.open("export", copy, "html", revision=copy.revision).text == before


def test_a_template_given_after_submission_applies_as_soon_as_a_report_is_opened(school, copy):
    fields = {**SETTINGS, **LEAVE_OUT, "collections": school.collection.pk, "template": texts.SHADE}
    school.teacher.send("assignment_settings", school.assignment, **fields)
    assert "Rescoring" in school.teacher.reads("assignment", school.assignment)
    assert similarity_everywhere(school, copy) == {0}
    assert "Template" in school.teacher.reads("report", copy)


def test_exclusions_can_be_changed_for_one_report_and_reset(school):
    school.add_source("shade.txt", texts.SHADE)
    quoting = school.upload("quotes.txt", texts.QUOTES_SHADE)
    school.teacher.send("exclusions", quoting)
    assert figures(quoting)["similarity"] > 0.1
    school.teacher.send("exclusions", quoting, reset="")
    assert figures(quoting)["similarity"] == 0


def test_withdrawing_a_paper_takes_it_out_of_the_others_reports(school):
    kept, withdrawn = (school.upload(f"{n}.txt", text) for n, text in enumerate(texts.COLLUDING))
    for action, shared in (("withdraw", False), ("restore", True)):
        school.teacher.send("act_on_many", school.assignment, action=action, ticked=withdrawn.pk)
        work()
        assert (figures(kept)["classmates"] > 0) == shared


def test_an_action_on_many_cannot_reach_another_class(school):
    foreign = school.upload("a.txt", texts.HONEST[0], school.new_assignment("Other", school.other_teacher))
    school.teacher.send("act_on_many", school.assignment, action="withdraw", ticked=foreign.pk)
    foreign.refresh_from_db()
    assert not foreign.withdrawn


def test_markup_in_an_essay_or_a_file_name_stays_text(school):
    source = texts.SHADE.replace("Brick,", f"{MARKUP} Brick,")
    school.add_source("<img src=x>.txt", source)
    submission = school.upload("<b onclick='x'>.txt", source)
    pages = [
        school.teacher.open(*each)
        for each in [
            ("report", submission),
            ("match", submission, 1),
            ("export", submission, "html"),
            ("assignment", school.assignment),
        ]
    ]
    for page in pages:
        assert not re.search(r"<script>alert|<img src=x|<b onclick", page.text)
    assert MARKUP in school.teacher.reads("report", submission)
    pdf = pypdfium2.PdfDocument(school.teacher.open("export", submission, "pdf").content)
    assert "#set page(width: 1pt)" in " ".join(
        " ".join(p.get_textpage().get_text_range() for p in pdf).split()
    )


def test_a_match_in_a_pdf_names_its_pages(school):
    school.add_source("book.pdf", texts.as_pdf(texts.HANDBOOK, texts.HONEST[1], texts.SHADE))
    submission = school.upload("essay.pdf", texts.as_pdf(texts.HONEST[0], texts.COPIES_SHADE))
    assert "page 2 of the essay · page 3 of the source" in school.teacher.reads("match", submission, 1)


def test_an_exported_page_needs_no_server(school, copy):
    exported = school.teacher.open("export", copy, "html").text
    assert not re.search(r'(src|href)="(?!#)', exported)
    assert (
        exported.count("Their crowns intercept sunlight") == 3
    )  # In the text, and on both sides of the evidence.
