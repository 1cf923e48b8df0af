from typing import Any

from django.core.management import BaseCommand

from plagweb.serving import launching
from plagweb.serving.presence import Presence


class Command(BaseCommand):
    help = (
        "Run the scheduler alone: it sends delayed jobs, requeues lost ones and applies the retention period."
    )

    def handle(self, **options: Any) -> None:
        launching.stay(Presence("scheduler", schedules=True), [], launching.scheduler_chores())
