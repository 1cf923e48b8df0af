import re

from django.urls import reverse

from plagweb.accounts.invitations import setup_token
from plagweb.accounts.models import User
from tests.plagweb.school import words_on
from tests.server import PASSWORD


def test_the_setup_link_creates_one_administrator_and_then_stops_working(db, client):
    link = reverse("setup", args=[setup_token()])
    client.post(link, {"name": "First", "email": "First@Example.org", "password": PASSWORD})
    second = client.post(link, {"name": "Second", "email": "second@example.org", "password": PASSWORD})
    assert second.status_code == 404
    assert list(User.objects.values_list("email", "role")) == [("first@example.org", "administrator")]


def test_a_common_password_is_refused(db, client):
    fields = {"name": "First", "email": "first@example.org", "password": "password1"}
    assert "too common" in words_on(client.post(reverse("setup", args=[setup_token()]), fields))
    assert not User.objects.exists()


def test_a_visitor_is_led_to_the_sign_in_form(db, client):
    assert 'type="password"' in client.get("/", follow=True).text


def test_an_invited_teacher_chooses_a_password_once_and_signs_in_in_any_letter_case(school, client):
    page = school.administrator.send("people", name="New", email="new@example.org", role="teacher")
    link = re.search(r'value="(http[^"]+)"', page.text)[1]
    form = client.get(link).url
    client.post(form, {"new_password1": PASSWORD, "new_password2": PASSWORD})
    client.logout()
    assert "has been used" in words_on(client.get(link, follow=True))
    home = client.post(reverse("sign_in"), {"username": "NEW@example.org", "password": PASSWORD}, follow=True)
    assert "New course" in words_on(home)


def test_an_address_is_taken_whatever_its_letter_case(school):
    page = school.administrator.send("people", name="Twin", email="TEACHER@example.org", role="teacher")
    assert "already exists" in words_on(page)


def test_deactivating_ends_a_session(school):
    user = school.teacher.user
    school.administrator.send("person", user, name=user.name, email=user.email, role="teacher")
    assert school.teacher.open("home").status_code == 302


def test_administrators_cannot_demote_themselves(school):
    user = school.administrator.user
    school.administrator.send("person", user, name=user.name, email=user.email, role="student")
    user.refresh_from_db()
    assert (user.role, user.is_active) == ("administrator", True)
