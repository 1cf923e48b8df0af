"""From an empty install to a decision, as each role in turn, with axe-core on every page on the way."""

import pytest
from playwright.sync_api import expect

from tests import texts
from tests.server import PASSWORD, Server
from tests.services import Postgres, Redis

PHONE = {"viewport": {"width": 375, "height": 740}}


@pytest.fixture
def empty_install(tmp_path):
    with (
        Postgres() as database,
        Redis() as queue,
        Server(tmp_path, env={"DATABASE_URL": database.url, "REDIS_URL": queue.url}) as server,
    ):
        yield server.wait_until_healthy()


def administrator_sets_up(user):
    """Returns the new teacher's link."""
    user.check_accessibility()
    user.fill({"Full name": "The Administrator", "E-mail address": "admin@example.org", "Password": PASSWORD})
    user.press("Create the account")
    user.follow("create a source collection")
    user.fill({"Name": "Library"})
    user.page.get_by_label("Published works").check()
    user.check_accessibility()
    user.press("Create the collection")
    user.choose(
        {"books.zip": texts.as_zip({"shade.pdf": texts.as_pdf(texts.SHADE), "handbook.txt": texts.HANDBOOK})}
    )
    expect(user.page.get_by_role("cell", name="Ready", exact=True)).to_have_count(2)
    user.check_accessibility()
    user.follow("People")
    user.fill({"Full name": "The Teacher"})
    user.page.get_by_role("textbox", name="E-mail address", exact=True).fill("teacher@example.org")
    user.check_accessibility()
    user.press("Add")
    user.check_accessibility()
    return user.page.get_by_label("Link to choose a password").input_value()


def teacher_uploads_a_class(user):
    """Returns the course's invitation link, and ends on the class overview."""
    user.check_accessibility()
    user.fill({"New password": PASSWORD, "New password confirmation": PASSWORD})
    user.press("Save the password")
    user.check_accessibility()
    user.follow("New course")
    user.fill({"Course name": "Writing"})
    user.press("Create the course")
    user.follow("New assignment")
    user.fill({"Title": "Trees"})
    expect(user.page.get_by_label("Library")).to_be_checked()
    user.check_accessibility()
    user.press("Create the assignment")
    user.choose(
        {
            "copy.docx": texts.as_docx(texts.COPIES_SHADE),
            "honest.pdf": texts.as_pdf(texts.HONEST[0]),
            "empty.txt": b"",
        }
    )
    expect(user.page.locator("#progress")).to_have_text("3 of 3 finished")
    expect(user.page.get_by_role("row", name="empty.txt")).to_contain_text("empty")
    user.choose(
        {"moodle.zip": texts.as_zip({"Student Sloe_1_assignsubmission_file/shops.txt": texts.COLLUDING[0]})}
    )
    expect(user.page.get_by_role("combobox", name="Student Sloe")).to_have_value("add")
    user.check_accessibility()
    user.press("Import and check")
    expect(user.page.locator("#progress")).to_have_text("4 of 4 finished")
    user.check_accessibility()
    user.follow("Students")
    user.check_accessibility()
    link = user.page.get_by_label("The course's invitation link").input_value()
    user.page.go_back()
    return link


def student_hands_in(user):
    user.check_accessibility()
    user.fill({"Full name": "Student Quince", "E-mail address": "quince@example.org", "Password": PASSWORD})
    user.press("Create an account and join")
    user.check_accessibility()
    user.follow("Trees")
    user.choose({"mine.txt": f"{texts.COLLUDING[1]}\n\n{texts.PARAPHRASES_HANDBOOK}".encode()}, "Your file")
    user.press("Hand in")
    expect(user.page.get_by_text("when your teacher releases it")).to_be_visible()
    user.check_accessibility()


def teacher_decides(user):
    user.follow("Who shares text")
    user.check_accessibility()
    user.follow("side by side")
    expect(user.page.get_by_role("heading", level=2)).to_have_text(["Student Sloe", "Student Quince"])
    user.check_accessibility()
    user.page.get_by_role("link", name="Open the report").last.click()
    user.unfold("Review")
    user.page.get_by_label("Review status").select_option("To discuss")
    user.fill({"Note for the student": "Please bring your notes on Monday."})
    user.check_accessibility()
    user.press("Save and release")
    user.unfold("Download")
    with user.page.expect_download() as download:
        user.page.get_by_role("link", name="Report as PDF").click()
    assert download.value.path().read_bytes().startswith(b"%PDF")


def student_reads_the_report(user):
    user.page.reload()
    user.follow("Read your report")
    expect(user.page.get_by_text("Please bring your notes on Monday.")).to_be_visible()
    expect(user.page.get_by_role("heading", name="Neither quoted nor cited")).to_be_visible()
    user.check_accessibility()
    user.follow("handbook.txt")
    expect(user.page.locator("#evidence")).to_contain_text("photographed")
    expect(user.page.locator("#evidence")).to_be_in_viewport()
    user.check_accessibility()
    assert not user.overflows()
    assert "Sloe" not in user.page.content()


@pytest.mark.timeout(600)
def test_from_an_empty_install_to_a_decision(empty_install, visit):
    teacher = visit(administrator_sets_up(visit(empty_install.setup_link)))
    student = visit(teacher_uploads_a_class(teacher), **PHONE)
    student_hands_in(student)
    teacher_decides(teacher)
    student_reads_the_report(student)
