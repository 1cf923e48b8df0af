"""One zip with every row and stored file, in a form that does not depend on the database or the storage.

Indexes are left out: they are caches, and are built again from the rows.
"""

import contextlib
import shutil
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any

import msgspec
from django.apps import apps
from django.apps.registry import Apps
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from plagweb import __version__
from plagweb.checks import jobs
from plagweb.filters import counted
from plagweb.library import indexes
from plagweb.library.models import Shelf

MANIFEST = "manifest.json"
FLEETING = {"serving.worker", "accounts.attempt"}
ROWS_AT_ONCE = 50  # A row may hold a whole book.

Table = type[models.Model]


class BackupError(Exception):
    """The message is for the administrator."""


@dataclass(frozen=True)
class Manifest:
    version: str
    migrations: list[tuple[str, str]]
    rows: dict[str, int]
    files: int
    missing_files: list[str]

    @property
    def summary(self) -> str:
        submissions = counted(self.rows["courses.submission"], "submission")
        sources = counted(self.rows["library.source"], "source")
        return f"{submissions}, {sources} and {counted(self.files, 'file')}"


def write(path: Path) -> Manifest:
    """The server may go on meanwhile. A file that is deleted before its turn is named as missing."""
    executor = MigrationExecutor(connection)
    applied = set(executor.loader.applied_migrations)
    migrations = sorted(node for node in executor.loader.graph.leaf_nodes() if node[0] in _own_labels())
    if not applied.issuperset(migrations):
        raise BackupError(
            "There is no up-to-date database here. Check the settings, or run `plagweb migrate`."
        )
    with (
        _appearing_whole(path) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped,
    ):
        with _snapshot():
            rows = {table._meta.label_lower: _write_rows(zipped, table) for table in _tables(apps)}
            names = [name for table in _tables(apps) for name in _file_names(table)]
        missing = [name for name in names if not _write_file(zipped, name)]
        manifest = Manifest(__version__, migrations, rows, len(names) - len(missing), missing)
        zipped.writestr(MANIFEST, msgspec.json.encode(manifest))
    return manifest


def restore(path: Path) -> Manifest:
    """Into an installation that holds nothing. The rows go in last and together, so a failure leaves none."""
    with zipfile.ZipFile(path) as zipped:
        manifest = _manifest(zipped)
        tables = _tables(_prepare_schema(manifest))
        for name in zipped.namelist():
            if name.startswith("files/"):
                _restore_file(zipped, name)
        with transaction.atomic():
            for table in tables:
                with zipped.open(f"rows/{table._meta.label_lower}.jsonl") as lines:
                    _restore_rows(table, lines)
            with connection.cursor() as cursor:
                for statement in connection.ops.sequence_reset_sql(no_style(), tables):
                    cursor.execute(statement)
    call_command("migrate", verbosity=0)
    for shelf in indexes.shelves():  # Some machine may still have copies from another history.
        Shelf.advance(shelf.pk, rebuild=True)
    jobs.start_afresh()
    return manifest


def _own_labels() -> set[str]:
    return {app.label for app in apps.get_app_configs() if app.name.startswith("plagweb.")}


def _tables(registry: Apps) -> list[Table]:
    own = (
        each
        for each in registry.get_models(include_auto_created=True)
        if each._meta.app_label in _own_labels()
    )
    return [table for table in own if table._meta.label_lower not in FLEETING]


@contextlib.contextmanager
def _appearing_whole(path: Path) -> Iterator[Path]:
    draft = path.with_name(f"{path.name}.partial")
    draft.touch(mode=0o600)
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextlib.contextmanager
def _snapshot() -> Iterator[None]:
    """Every table as of one moment. Django's own transaction would lock SQLite's writers out."""
    isolation = (
        "ISOLATION LEVEL REPEATABLE READ READ ONLY" if connection.vendor == "postgresql" else "DEFERRED"
    )
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {isolation}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_rows(zipped: zipfile.ZipFile, table: Table) -> int:
    count = 0
    with zipped.open(f"rows/{table._meta.label_lower}.jsonl", "w", force_zip64=True) as lines:
        for row in table._base_manager.order_by().values().iterator(ROWS_AT_ONCE):
            lines.write(msgspec.json.encode(row) + b"\n")
            count += 1
    return count


def _file_names(table: Table) -> Iterator[str]:
    for field in table._meta.fields:
        if isinstance(field, models.FileField):
            yield from filter(None, table._base_manager.values_list(field.name, flat=True))


def _write_file(zipped: zipfile.ZipFile, name: str) -> bool:
    try:
        stored = default_storage.open(name)
    except FileNotFoundError:
        return False
    with stored, zipped.open(f"files/{name}", "w", force_zip64=True) as member:
        shutil.copyfileobj(stored, member)
    return True


def _manifest(zipped: zipfile.ZipFile) -> Manifest:
    try:
        return msgspec.json.decode(zipped.read(MANIFEST), type=Manifest)
    except (KeyError, msgspec.DecodeError) as error:
        raise BackupError("This zip is not a backup of Plagweb.") from error


def _prepare_schema(manifest: Manifest) -> Apps:
    """Brings the tables to the shape that they had at the backup, and returns the models of that time."""
    executor, existing = MigrationExecutor(connection), connection.introspection.table_names()
    if any(table._base_manager.exists() for table in _tables(apps) if table._meta.db_table in existing):
        raise BackupError("This installation holds data. Restore into an empty data folder or database.")
    if not executor.loader.graph.nodes.keys() >= set(manifest.migrations):
        raise BackupError(f"The backup is from Plagweb {manifest.version}. Install that or a later version.")
    for node in manifest.migrations:  # One by one, since a plan may not mix directions.
        MigrationExecutor(connection).migrate([node])
    return executor.loader.project_state(manifest.migrations).apps


def _restore_file(zipped: zipfile.ZipFile, member: str) -> None:
    name = member.removeprefix("files/")
    if default_storage.exists(name):  # From an attempt that was cut short, or in a bucket that survived.
        if default_storage.size(name) == zipped.getinfo(member).file_size:
            return
        default_storage.delete(name)
    with zipped.open(member) as content:
        default_storage.save(name, File(content))


def _restore_rows(table: Table, lines: IO[bytes]) -> None:
    fields = {field.attname: field for field in table._meta.fields}
    decoded: Iterable[dict[str, Any]] = map(msgspec.json.decode, lines)
    rows = (table(**{name: fields[name].to_python(value) for name, value in row.items()}) for row in decoded)
    while batch := list(islice(rows, ROWS_AT_ONCE)):
        table._base_manager.bulk_create(batch)
