import re

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from plagweb.accounts import throttling
from plagweb.accounts.models import Attempt
from tests.plagweb.school import words_on
from tests.server import PASSWORD
from tests.services import free_port

EMAIL = "quince@example.org"


@pytest.fixture
def student(school):
    school.student.user.set_password(PASSWORD)
    school.student.user.save()
    return school.student.user


@pytest.fixture
def with_mail(settings):
    settings.EMAIL_HOST, settings.PUBLIC_URL = "127.0.0.1", "http://testserver"


def sign_in(password=PASSWORD, email=EMAIL, **sender):
    return Client().post(reverse("sign_in"), {"username": email, "password": password}, **sender)


def guess(times, **sender):
    for _ in range(times):
        assert "correct e-mail address and password" in words_on(sign_in("a guess", **sender))


def choose_password(link, password):
    client = Client()
    client.post(client.get(link).url, {"new_password1": password, "new_password2": password})


def ask_for_link(email=EMAIL):
    return words_on(Client().post(reverse("forgotten"), {"email": email}, follow=True))


def test_five_wrong_passwords_bar_even_the_right_one_for_a_while(student):
    guess(5, email=EMAIL.upper())
    assert "Too many wrong passwords" in words_on(sign_in())
    Attempt.objects.update(created_at=timezone.now() - throttling.WINDOW)
    assert sign_in().status_code == 302


def test_a_stranger_cannot_lock_a_student_out(student):
    for _ in range(throttling.PER_ACCOUNT + 1):
        sign_in("a guess", REMOTE_ADDR="192.0.2.1")
    assert sign_in().status_code == 302


def test_guesses_from_many_addresses_add_up(student):
    for number in range(throttling.PER_ACCOUNT):
        guess(1, REMOTE_ADDR=f"192.0.2.{number}")
    assert "Too many" in words_on(sign_in())


def test_only_the_address_that_the_proxy_added_counts(student, settings):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    for number in range(5):
        guess(1, HTTP_X_FORWARDED_FOR=f"198.51.100.{number}, 192.0.2.1")
    assert "Too many" in words_on(sign_in(HTTP_X_FORWARDED_FOR="192.0.2.1"))
    assert sign_in(HTTP_X_FORWARDED_FOR="192.0.2.2").status_code == 302


def test_signing_in_clears_the_count(student):
    guess(4)
    sign_in()
    guess(5)


def test_a_mailed_link_sets_a_new_password_and_lifts_the_bar(student, with_mail, mailoutbox):
    guess(5)
    assert ask_for_link(EMAIL.upper()) == ask_for_link("nobody@example.org")
    [mail] = mailoutbox
    assert mail.to == [EMAIL]
    choose_password(re.search(r"http://testserver\S+", mail.body)[0], "another unusual password")
    assert sign_in("another unusual password").status_code == 302


def test_mail_to_one_account_is_limited(student, with_mail, mailoutbox):
    for _ in range(6):
        ask_for_link()
    assert len(mailoutbox) == throttling.MAILS_PER_ACCOUNT


def test_a_deactivated_account_gets_no_mail(student, with_mail, mailoutbox):
    student.is_active = False
    student.save()
    ask_for_link()
    assert not mailoutbox


def test_without_mail_the_page_points_to_an_administrator(student, mailoutbox):
    assert "Ask an administrator" in ask_for_link()
    assert not mailoutbox


def test_an_invitation_goes_by_mail(school, with_mail, mailoutbox):
    page = school.administrator.send("people", name="New", email="new@example.org", role="teacher")
    assert "An invitation is on its way" in words_on(page)
    choose_password(re.search(r"http\S+", mailoutbox[0].body)[0], PASSWORD)
    assert sign_in(email="new@example.org").status_code == 302


def test_the_link_is_shown_when_the_mail_server_is_down(school, with_mail, settings):
    settings.EMAIL_BACKEND, settings.EMAIL_PORT = "django.core.mail.backends.smtp.EmailBackend", free_port()
    page = school.administrator.send("people", name="New", email="new@example.org", role="teacher")
    assert "did not take the invitation" in words_on(page)
    assert "Send this link" in words_on(page)
