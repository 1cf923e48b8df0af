from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from plagweb.serving import launching
from plagweb.serving.supervisor import supervise


class Command(BaseCommand):
    help = "Migrate the database, then run the web server alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        launching.add_address_options(parser)

    def handle(self, host: str, port: int, **options: Any) -> None:
        launching.prepare_web(host, port)
        supervise([launching.start_web(host, port)], [])
