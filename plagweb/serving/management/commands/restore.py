import zipfile
import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from plagweb.serving import backup


class Command(BaseCommand):
    help = "Restore a backup into an empty installation, on any database and storage."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a zip from `plagweb backup`")

    def handle(self, file: Path, **options: Any) -> None:
        try:
            manifest = backup.restore(file)
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise CommandError(f"{file} is damaged, or is not a backup. No rows were restored.") from error
        except (backup.BackupError, OSError) as error:
            raise CommandError(error) from error
        self.stdout.write(f"Restored {manifest.summary}. The indexes are built when a worker starts.")
