from typing import Any

from django.core.management import BaseCommand, CommandError

from detection import pipeline
from detection.text import fetch_all
from detection.text.models import cache_folder


class Command(BaseCommand):
    help = "Fetch the language models and compile the hot loops, for an image or a machine that goes offline."

    def handle(self, **options: Any) -> None:
        if missing := fetch_all():
            raise CommandError(" ".join(skipped.reason for skipped in missing))
        pipeline.warm_up()
        self.stdout.write(f"The models and compiled code are in {cache_folder()}.")
