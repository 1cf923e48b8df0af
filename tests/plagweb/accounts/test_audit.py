from django.urls import reverse

from tests import texts


def test_a_reports_link_finds_who_did_what_to_it_even_after_its_deletion(school):
    school.add_source("shade.txt", texts.SHADE)
    submission = school.hand_in(school.student, texts.COPIES_SHADE)
    link = reverse("report", args=[submission.pk])
    school.teacher.open("report", submission)
    school.teacher.open("export", submission, "html")
    school.teacher.send("dismiss", submission, submission.revision, 1)
    assert f'href="{link}"' in school.administrator.open("audit_log").text
    school.teacher.send("erase_submission", submission)
    log = school.administrator.reads("audit_log", q=f"https://example.org{link}")
    for action in ("opened", "exported", "dismissed a match in", "deleted"):
        assert f"teacher@example.org {action} submission" in log
    assert "added files" not in log


def test_a_change_of_role_and_a_deactivation_are_named(school):
    user = school.teacher.user
    school.administrator.send("person", user, name=user.name, email=user.email, role="student")
    log = school.administrator.reads("audit_log", q="administrator@")
    assert "gave the role of student to" in log
    assert "deactivated" in log


def test_the_deeds_of_a_deleted_account_are_not_put_down_to_the_server(school):
    school.teacher.open("spreadsheet", school.assignment)
    school.administrator.send("erase_person", school.teacher.user)
    log = school.administrator.reads("audit_log", q="exported")
    assert f"Deleted account {school.teacher.user.pk} exported" in log
