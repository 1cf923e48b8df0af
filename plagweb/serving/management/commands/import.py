# ruff: noqa: N999 (Django names a command after its module.)
import time
from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.utils import timezone
from tqdm import tqdm

from plagweb.accounts import audit
from plagweb.checking.files import Finder, printable
from plagweb.checks import jobs
from plagweb.checks.jobs import Kind
from plagweb.checks.tasks import run_here
from plagweb.filters import counted
from plagweb.library.indexes import LocalIndex
from plagweb.library.intake import Intake
from plagweb.library.models import Collection


class Command(BaseCommand):
    help = (
        "Add sources to a collection. It needs no running server. If it is cut short, run it again: "
        "what the collection has already is skipped."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("collection", help="its name; it is created if there is none")
        parser.add_argument("paths", nargs="*", type=Path, help="folders, documents, zips and .jsonl files")
        parser.add_argument("--urls", type=Path, metavar="FILE", help="web addresses, one to a line")
        parser.add_argument(
            "--no-wait", action="store_true", help="leave reading and indexing to the workers"
        )

    def handle(self, collection: str, paths: list[Path], urls: Path | None, **options: Any) -> None:
        if not paths and not urls:
            raise CommandError("Name a collection, and then at least one path or --urls.")
        if missing := [path for path in filter(None, [*paths, urls]) if not path.exists()]:
            raise CommandError(f"{missing[0]} does not exist.")
        call_command("migrate", verbosity=0)
        found, began = self._collection(collection), timezone.now()
        with _progress("Storing") as bar:
            intake = Intake(found, bar.update)
            for file in Finder().files(paths):
                intake.take_path(file.path, file.name)
            if urls:
                intake.take_addresses(urls)
        audit.record(None, "imported into", found)
        if not options["no_wait"]:
            _finish(found)
        self._report(found, intake.duplicates, began)

    def _collection(self, name: str) -> Collection:
        if not 0 < len(name.strip()) <= 200:
            raise CommandError("A collection's name has between 1 and 200 characters.")
        match list(Collection.objects.institutional().filter(name__iexact=name)):
            case []:
                self.stdout.write(f"Created the collection {name}. Every course may use it.")
                return Collection.objects.create(name=name)
            case [found]:
                return found
        raise CommandError(f"Several collections are named {name}. Rename one in its settings.")

    def _report(self, found: Collection, known: int, began: datetime) -> None:
        failures = found.sources.failed().filter(created_at__gte=began).order_by("created_at")
        for title, reason in failures.values_list("title", "error"):
            self.stderr.write(f"{printable(title)}: {printable(reason)}")
        sized = Collection.objects.with_sizes().values("source_count", "word_count").get(pk=found.pk)  # type: ignore[misc]
        added = found.sources.filter(error="", created_at__gte=began).count()
        self.stdout.write(
            f"Added {counted(added, 'source')} and skipped {counted(known, 'duplicate')}. {found.name} holds "
            f"{counted(sized['source_count'], 'source')} and {counted(sized['word_count'], 'word')}."
        )
        if waiting := _to_go(found):
            self.stdout.write(f"The workers have {counted(waiting, 'source')} still to fetch or read.")
        if failures:
            raise CommandError(f"{counted(len(failures), 'item')} could not be imported.")


def _finish(found: Collection) -> None:
    """Takes turns at the collection's job with any workers that are running."""
    jobs.enqueue(Kind.IMPORT, found.pk)
    total = _to_go(found)
    with _progress("Reading", total) as bar:
        while found.sources.unread().exists() or found.links.filter(postponed=0).exists():
            if not run_here(Kind.IMPORT, found.pk):
                time.sleep(1)
            bar.update(max(0, total - _to_go(found) - bar.n))
    LocalIndex(found.pk).catch_up()


def _to_go(found: Collection) -> int:
    return found.sources.unread().count() + found.links.count()


def _progress(activity: str, total: int | None = None) -> tqdm:
    return tqdm(desc=activity, total=total, unit=" sources", disable=None, leave=False)
