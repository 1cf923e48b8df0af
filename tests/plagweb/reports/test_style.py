import re

import pytest

from detection.intrinsic import Deviation, Style, StylePassage
from plagweb.checks import revisions
from plagweb.checks.snapshot import Yield
from tests import texts
from tests.plagweb.school import figures

OWN, FOREIGN = texts.HONEST[0], texts.HANDBOOK
REASON = "Its sentences are twice as long."


@pytest.fixture
def marked(school):
    """A released report whose second half the style analysis has marked."""
    submission = school.hand_in(school.student, OWN + FOREIGN)
    start, end = len(OWN), len(OWN + FOREIGN)
    style = Style((StylePassage(start, end, REASON),), (Deviation(0, start, 0.1), Deviation(start, end, 0.9)))
    revisions.store(submission.pk, revisions.SOURCES_STAGE, Yield(style=style))
    school.release(submission)
    return submission


def test_staff_get_a_plot_that_leads_into_the_text_and_no_figure_changes(school, marked):
    page = school.teacher.open("report", marked).text
    bars = re.findall(r'<a href="#(at\d+)"[^>]*><rect class="(\w*)"', page)
    assert [kind for _, kind in bars] == ["", "marked"]
    assert all(f'id="{anchor}"' in page for anchor, _ in bars)
    assert REASON in page
    assert "a reason to look, not evidence" in page
    assert (figures(marked)["style_passages"], figures(marked)["similarity"]) == (1, 0)


def test_a_student_gets_no_trace_of_it(school, marked):
    page = school.student.open("report", marked).text
    assert not re.search(rf'{REASON}|other-style|style-plot|id="(at|style)\d', page)
    assert REASON not in school.student.open("export", marked, "html").text


def test_a_pasted_template_is_no_change_of_style(school, marked):
    school.configure(template=FOREIGN)
    revisions.rescore(marked.pk)
    assert figures(marked)["style_passages"] == 0
