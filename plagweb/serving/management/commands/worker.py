from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from plagweb.serving import launching
from plagweb.serving.presence import Presence


class Command(BaseCommand):
    help = "Run Celery workers for checks and imports, and keep this machine's indexes up to date."

    def add_arguments(self, parser: ArgumentParser) -> None:
        launching.add_worker_options(parser)

    def handle(self, workers: int, **options: Any) -> None:
        launching.stay(Presence("worker", slots=workers), launching.start_workers(workers), [])
