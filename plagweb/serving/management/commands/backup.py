from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from plagweb.filters import counted
from plagweb.serving import backup


class Command(BaseCommand):
    help = "Write every row and stored file into one zip. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, help="the zip to write; one that exists is replaced at the end"
        )

    def handle(self, file: Path, **options: Any) -> None:
        try:
            manifest = backup.write(file)
        except (backup.BackupError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Wrote {manifest.summary} to {file}.")
        if missing := manifest.missing_files:
            raise CommandError(
                f"The backup is usable, but storage lacked {counted(len(missing), 'file')}, such as "
                f"{missing[0]}. Unless they were deleted just now, check the storage settings."
            )
