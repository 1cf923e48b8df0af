"""The `plagweb` command. It imports only what the chosen subcommand needs, so that it starts fast."""

import os
import sys

from plagweb import __version__

USAGE = """\
usage: plagweb COMMAND [OPTIONS]

  serve       run everything on this machine: web server, workers and scheduler
  check       check files for plagiarism, with no server or account

  import      add folders, zips, JSON Lines or web addresses to a collection
  backup      write everything into one zip
  restore     read such a zip into an empty installation
  vectors     load or train word vectors
  prepare     fetch the models and compile, ahead of first use

  web         run the web server alone
  worker      run workers alone, with this machine's copy of the indexes
  scheduler   run the scheduler alone
  migrate     bring the database up to date

`plagweb COMMAND --help` describes a command; `plagweb help` lists Django's too."""


def main() -> int:
    match sys.argv[1:]:
        case [] | ["-h" | "--help"]:
            print(USAGE)
        case ["--version"]:
            print(f"plagweb {__version__}")
        case ["check", *arguments] if not _means_system_check(arguments):
            from plagweb.checking.command import main as check

            return check(arguments)
        case arguments:
            _manage(arguments)
    return 0


def _manage(arguments: list[str]) -> None:
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "plagweb.settings"
    try:
        settings.INSTALLED_APPS  # noqa: B018 (Loads them. Django would bury the reason in a traceback.)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(["plagweb", *arguments])


def _means_system_check(arguments: list[str]) -> bool:
    """Django has a `check` of its own, which takes no files."""
    return "--deploy" in arguments or (not arguments and sys.argv[0].endswith("manage.py"))
