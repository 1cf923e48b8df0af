"""What `serve`, `web` and `worker` are put together from."""

import os
import socket
import threading
from argparse import ArgumentParser, ArgumentTypeError

import joblib
from django.conf import settings
from django.core.management import CommandError, call_command
from django.urls import reverse

from detection.text import fetch_all
from plagweb.accounts.invitations import setup_token
from plagweb.checks.tasks import housekeeping, sweep
from plagweb.serving.presence import Presence, forget_the_silent
from plagweb.serving.supervisor import Chore, Part, every, supervise

MAX_DEFAULT_WORKERS = 8  # Each may grow to 1.5 GB.
ONLINE_WORKERS = 2  # They mostly wait for their turn at a provider.
HOUSEKEEPING_SECONDS = 3600


def add_address_options(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=int, default=8000, help="port to listen on (default: %(default)s)")


def add_worker_options(parser: ArgumentParser) -> None:
    default = min(joblib.cpu_count(), MAX_DEFAULT_WORKERS)  # This count heeds a container's quota.
    parser.add_argument(
        "--workers", type=_count, default=default, help="checks at once (default: %(default)s)"
    )


def say(line: str = "") -> None:
    print(line, flush=True)


def prepare_web(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}. Try another --port.") from error
    call_command("migrate", verbosity=0)


def start_web(host: str, port: int) -> Part:
    everywhere = host in ("0.0.0.0", "::")
    url = settings.PUBLIC_URL or f"http://{_address('127.0.0.1' if everywhere else host, port)}"
    os.environ["PLAGWEB_URL"] = settings.PUBLIC_URL or ("" if everywhere else url)
    say(f"Plagweb is starting at {url} and keeps its data in {settings.DATA_DIR}")
    if everywhere and not settings.PUBLIC_URL:
        say("To let other machines in, set PLAGWEB_URL to the address that they will use.")
    if token := setup_token():
        say(f"Create the administrator with this one-time link:\n\n  {url}{reverse('setup', args=[token])}\n")
    return Part("web", _address(host, port))


def start_workers(count: int) -> list[Part]:
    threading.Thread(target=_fetch_models, daemon=True).start()
    queues = {"checks": count, "imports": 1, "online": ONLINE_WORKERS}
    return [*(Part("worker", queue, size) for queue, size in queues.items()), Part("indexer")]


def scheduler_chores() -> list[Chore]:
    return [sweep, every(HOUSEKEEPING_SECONDS, housekeeping), every(HOUSEKEEPING_SECONDS, forget_the_silent)]


def stay(presence: Presence, parts: list[Part], chores: list[Chore]) -> None:
    def report_if_ready() -> None:
        if all(part.is_ready() for part in parts if "checks" in part.arguments):
            presence.report()

    supervise(parts, [report_if_ready, *chores])
    presence.leave()


def _count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 1000:
        raise ArgumentTypeError("must be a number from 1 to 999")
    return int(text)


def _address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def _fetch_models() -> None:
    for skipped in fetch_all():
        say(f"Checks go on without {skipped.analysis}, and their reports say so. {skipped.reason}")
