from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from plagweb.checks import jobs
from plagweb.serving import demo, launching
from plagweb.serving.presence import Presence


class Command(BaseCommand):
    help = "Migrate the database, then run the web server, workers and the scheduler until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        launching.add_address_options(parser)
        launching.add_worker_options(parser)
        parser.add_argument("--demo", action="store_true", help="load a small course and print its sign-ins")

    def handle(self, host: str, port: int, workers: int, **options: Any) -> None:
        launching.prepare_web(host, port)
        presence = Presence("serve", slots=workers, schedules=True)
        presence.leave()  # A killed run's last report would pass for health.
        if not settings.REDIS_URL:
            jobs.start_afresh()
        if options["demo"]:
            launching.say("Demo sign-ins, with new passwords at each start:\n")
            for user, password in demo.load():
                launching.say(f"  {user.role:14} {user.email:28} {password}")
            launching.say()
        parts = [launching.start_web(host, port), *launching.start_workers(workers)]
        launching.stay(presence, parts, launching.scheduler_chores())
