from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from plagweb.checks.tasks import sweep
from plagweb.serving import demo, launching
from plagweb.serving.supervisor import supervise


class Command(BaseCommand):
    help = "Migrate the database, then run the web server, workers and the scheduler until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        launching.add_address_options(parser)
        launching.add_worker_options(parser)
        parser.add_argument("--demo", action="store_true", help="load a small course and print its sign-ins")

    def handle(self, host: str, port: int, workers: int, **options: Any) -> None:
        launching.prepare_web(host, port)
        launching.report_stopped()
        if options["demo"]:
            launching.say("Demo sign-ins, with new passwords at each start:\n")
            for user, password in demo.load():
                launching.say(f"  {user.role:14} {user.email:28} {password}")
            launching.say()
        parts = [launching.start_web(host, port), *launching.start_workers(workers)]
        supervise(parts, [sweep, launching.report_alive])
        launching.report_stopped()
