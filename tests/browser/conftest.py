import pytest
from playwright.sync_api import expect, sync_playwright

from tests import programs
from tests.browser.user import User
from tests.server import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=90_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=programs.chromium(), args=QUIET)


@pytest.fixture
def visit(browser):
    """Opens a window with cookies of its own. A script error or a refused resource fails the test."""
    users = []

    def open_window(url, **options):
        users.append(
            User(browser.new_context(**{"viewport": {"width": 1400, "height": 900}, **options}), url)
        )
        return users[-1]

    yield open_window
    for user in users:
        user.page.context.close()
    assert [error for user in users for error in user.errors] == []


@pytest.fixture(scope="package")
def demo(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("demo"), "--demo") as server:
        yield server.wait_until_healthy()


@pytest.fixture
def sign_in(demo, visit):
    def as_role(role, **options):
        user = visit(demo.url, **options)
        user.sign_in(*demo.demo_sign_in(role))
        return user

    return as_role


@pytest.fixture
def teacher(sign_in):
    """The demo's teacher, on the page of its assignment, once every report is final."""
    user = sign_in("teacher")
    user.follow("Essay: trees in the city")
    expect(user.page.locator("#progress")).to_have_text("8 of 8 finished")
    expect(user.page.get_by_text("Incomplete")).to_have_count(0)
    return user
