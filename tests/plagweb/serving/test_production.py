"""What a server behind HTTPS relies on."""

import logging
import secrets

import pytest
import yaml
from django.core.management import get_commands, load_command_class

from tests.server import ROOT, Process


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    env = {"PLAGWEB_URL": "https://plagweb.example.edu", "PLAGWEB_SECRET_KEY": secrets.token_hex(32)}
    assert "no issues (0 silenced)" in Process(tmp_path, "check", "--deploy", env=env).run()


@pytest.mark.parametrize("name", ["PLAGWEB_URL", "PLAGWEB_SMTP_URL"])
def test_a_setting_in_the_wrong_form_gets_one_plain_line(tmp_path, name):
    [line] = Process(tmp_path, "serve", env={name: "example.edu"}).run(status=1).splitlines()
    assert line.startswith(f"{name} must look like")


def test_pages_allow_no_inline_or_foreign_code(db, client):
    policy = client.get("/sign-in/")["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_the_log_has_an_errors_type_and_place_but_not_its_message():
    [formatter] = [each.formatter for each in logging.root.handlers if each.name == "console"]
    essay = " ".join(["private", "words"])
    try:
        raise ValueError(essay)
    except ValueError as error:
        record = logging.makeLogRecord(
            {"msg": "Failed", "exc_info": (ValueError, error, error.__traceback__)}
        )
    logging.Formatter().format(record)
    logged = formatter.format(record)
    assert ("ValueError" in logged, "test_production.py" in logged, essay in logged) == (True, True, False)


def test_the_compose_file_runs_commands_that_exist():
    services = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]
    for service in ("web", "worker", "scheduler"):
        name, *arguments = (
            word.replace("${PLAGWEB_WORKERS:-2}", "2") for word in services[service]["command"]
        )
        assert name == service
        load_command_class(get_commands()[name], name).create_parser("plagweb", name).parse_args(arguments)
