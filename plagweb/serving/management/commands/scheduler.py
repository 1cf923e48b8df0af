from typing import Any

from django.core.management import BaseCommand

from plagweb.checks.tasks import sweep
from plagweb.serving.supervisor import supervise


class Command(BaseCommand):
    help = "Run the scheduler alone: it sends delayed jobs to the workers and requeues lost ones."

    def handle(self, **options: Any) -> None:
        supervise([], [sweep])
