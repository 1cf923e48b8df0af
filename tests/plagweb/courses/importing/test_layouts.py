from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plagweb.courses.importing import Person
from tests.plagweb.courses.importing.downloads import download, sorted_files

RECEIPT = (
    "Name: {}\r\nAssignment: Essay_1\r\n\r\nSubmission Field:\r\n{}\r\n\r\n"
    "Comments:\r\nSorry it is late.\r\n\r\nFiles:\r\nNo files were attached to this submission.\r\n"
)
NO_TEXT = "There is no student submission text data for this assignment."


@pytest.mark.parametrize("root", ["", "Unpacked/"])
@pytest.mark.parametrize("joint", ["/", "_/", "_"])
def test_moodle(root, joint):
    layout = download(
        f"{root}Jane Doe_4711_assignsubmission_file{joint}my_essay.docx",
        f"{root}Jane Doe_4711_assignsubmission_onlinetext{joint}onlinetext.html",
        f"{root}John Roe_4712_assignsubmission_file{joint}essay.pdf",
    )
    assert layout.platform == "Moodle"
    assert sorted_files(layout) == {
        "Jane Doe": ["my_essay.docx", "onlinetext.html"],
        "John Roe": ["essay.pdf"],
    }
    assert layout.uploads[0].authors == (Person("Jane Doe", ids=("moodle:4711",)),)


def test_moodle_blind_marking_names_nobody():
    layout = download("Teilnehmer_7_assignsubmission_file/a.pdf", "Teilnehmer_8_assignsubmission_file/a.pdf")
    assert list(sorted_files(layout)) == ["Teilnehmer 7", "Teilnehmer 8"]
    assert layout.uploads[0].authors == (Person(ids=("moodle:7",)),)


def test_canvas():
    layout = download(
        "doejane_123_456_essay_2.docx",
        "doejane_123_text.html",
        "roejohn_LATE_124_457_essay.docx",
        "poeedgar_125_link.html",
        "anon_Ab3x_458_essay.docx",
    )
    assert layout.platform == "Canvas"
    assert sorted_files(layout) == {
        "Anonymous Ab3x": ["essay.docx"],
        "doejane": ["essay_2.docx", "text.html"],
        "roejohn": ["essay.docx"],
    }
    assert [entry.path for entry in layout.skipped] == ["poeedgar_125_link.html"]


def test_dated_names_are_not_taken_for_one_canvas_student():
    layout = download("essay_2026_10_jane.docx", "essay_2026_10_john.docx")
    assert (layout.platform, len(layout.uploads)) == ("", 2)


def test_blackboard_takes_the_last_attempt_and_only_the_students_part_of_a_receipt():
    layout = download(
        "Essay_1_j_doe_attempt_2026-03-01-09-00-00_draft.docx",
        "Essay_1_j_doe_attempt_2026-03-05-14-30-59_final.docx",
        "Essay_1_m_poe_attempt_2026-03-05-14-30-59_essay.docx",
        texts={
            "Essay_1_j_doe_attempt_2026-03-05-14-30-59.txt": RECEIPT.format("Jane Doe (j_doe)", NO_TEXT),
            "Essay_1_jroe_attempt_2026-03-04-10-00-00.txt": RECEIPT.format("John Roe (jroe)", "So a < b."),
        },
    )
    jane, john, _ = layout.uploads
    assert sorted_files(layout) == {
        "Jane Doe": ["final.docx"],
        "John Roe": ["submission.html"],
        "m_poe": ["essay.docx"],
    }
    assert jane.authors == (Person("Jane Doe", username="j_doe"),)
    assert jane.handed_in == datetime(2026, 3, 5, 14, 30, 59)
    assert john.files[0].read() == b"<p>So a &lt; b."
    assert len(layout.skipped) == 2


def test_brightspace_keeps_the_latest_file_of_each_name():
    layout = download(
        "index.html",
        "10001-500001 - Jane Doe - Oct 9, 2026 1022 AM/essay.docx",
        "10001-500001 - Jane Doe - Oct 9, 2026 1022 AM/appendix.docx",
        "10001-500001 - Jane Doe - Oct 10, 2026 122 PM/essay.docx",
        "10002-500001 - Al Ray-Lee - 10 oct. 2026 10h22 - essay.docx",
    )
    assert sorted_files(layout) == {"Jane Doe": ["essay.docx", "appendix.docx"], "Al Ray-Lee": ["essay.docx"]}
    assert [upload.handed_in for upload in layout.uploads] == [datetime(2026, 10, 10, 13, 22), None]
    assert len(layout.skipped) == 2


def test_teams_takes_the_highest_version():
    layout = download(
        "Submitted files/Jane Doe/Essay 1/Version 2/old.docx",
        "Submitted files/Jane Doe/Essay 1/Version 10/new.docx",
        "Submitted files/John Roe/Essay 1/essay.docx",
        "Working files/Jane Doe/Essay 1/notes.docx",
    )
    assert sorted_files(layout) == {"Jane Doe": ["new.docx"], "John Roe": ["essay.docx"]}


@pytest.mark.parametrize("form", ["{} - {}.docx", "{1} - {0}.docx", "Class/{}/{}.docx"])
def test_names_are_guessed_in_plain_folders(form):
    files = [("Jane Doe", "Cold War"), ("Jane Doe", "Appendix"), ("John Roe & Al Lee", "Cold War")]
    layout = download(*(form.format(*file) for file in files))
    assert [(len(upload.files), len(upload.authors)) for upload in layout.uploads] == [(2, 1), (1, 2)]
    assert all(upload.guessed for upload in layout.uploads)


@pytest.mark.parametrize(
    "paths",
    [
        ["Cold War - jane.docx", "Cold War - john.docx"],
        ["Section A/1.txt", "Section A/2.txt", "Section B/1.txt"],
        ["one.txt", "two.txt"],
    ],
)
def test_files_that_name_nobody_stay_apart(paths):
    assert [upload.authors for upload in download(*paths).uploads] == [()] * len(paths)


FRAGMENTS = [
    *"/_-. 1",
    *["Jane Doe", "_assignsubmission_file", "_attempt_2026-13-05-14-30-59", ".txt", "Submitted files/"],
    *["Version 2/", "1-2 - ", " - Oct 9, 2026 1022 AM", "doe_1_2_", "__MACOSX", "index.html"],
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sets(st.lists(st.sampled_from(FRAGMENTS), min_size=1, max_size=7).map("".join), max_size=6))
def test_every_entry_is_imported_or_skipped_whatever_the_order(paths):
    layout = download(*sorted(paths))
    assert sum(len(upload.files) for upload in layout.uploads) + len(layout.skipped) == len(paths)
    assert sorted_files(download(*sorted(paths, reverse=True))) == sorted_files(layout)
