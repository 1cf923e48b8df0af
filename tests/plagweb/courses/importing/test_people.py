import pytest

from plagweb.courses.importing import Person, already_listed, propose
from tests.plagweb.courses.importing.downloads import download

ROSTER = [
    Person("Jane Doe", "jane@example.org", "jdoe", ("canvas:123", "moodle:7"), ("Red Team",)),
    Person("Zoë van Dijk", ids=("student:s20417",), groups=("Red Team",)),
    Person("Wei Li", ids=("canvas:200",)),
    Person("Wei Li", ids=("canvas:201",)),
]


def proposals(*paths):
    return propose(download(*paths).uploads, ROSTER)


@pytest.mark.parametrize(
    ("path", "people"),
    [
        ("liwei_201_9_essay.docx", (3,)),
        ("vandijkzoe_77_9_essay.docx", (1,)),
        ("Participant_7_assignsubmission_file/a.pdf", (0,)),
        ("Jane Doe_991_assignsubmission_file/a.pdf", (0,)),
        ("Red Team_3_assignsubmission_file/a.pdf", (0, 1)),
        ("Essay_JDOE_attempt_2026-03-05-14-30-59_a.pdf", (0,)),
        ("Zoe\u0308 van Dijk & Jane Doe - Essay.pdf", (1, 0)),
        ("final_doe_jane_v2.pdf", (0,)),
        ("essay_s20417.pdf", (1,)),
        ("jane@example.org.pdf", (0,)),
    ],
)
def test_sure_matches(path, people):
    (proposal,) = proposals(path)
    assert (proposal.people, proposal.doubt) == (people, "")


@pytest.mark.parametrize(
    ("path", "candidates"),
    [
        ("Wei Li - Essay.pdf", (2, 3)),
        ("Jane Dough - Essay.pdf", (0,)),
        ("doejane_999_9_essay.docx", ()),  # Canvas knows the Jane Doe of the roster by another id.
        ("Blue Team_7_assignsubmission_file/a.pdf", ()),  # A group's number is no participant's.
        ("essay 1.pdf", ()),
    ],
)
def test_doubtful_matches_choose_nobody(path, candidates):
    (proposal,) = proposals(path)
    assert proposal.doubt
    assert proposal.people == ()
    assert proposal.candidates[: len(candidates)] == candidates


def test_namesakes_in_the_download_are_not_merged_into_one_student():
    found = proposals("Jane Doe_1_assignsubmission_file/a.pdf", "Jane Doe_2_assignsubmission_file/a.pdf")
    assert [(proposal.people, proposal.candidates) for proposal in found] == [((), (0,))] * 2


def test_a_second_roster_finds_the_people_of_the_first():
    newcomers = [Person("J. Doe", "JANE@example.org"), Person("Wei Li"), Person("van Dijk, Zoe")]
    assert already_listed(newcomers, ROSTER) == [0, None, 1]
    assert already_listed([Person("Jane Doe", "other@example.org")], ROSTER) == [None]
