"""Bring a backup into either database."""

import json
import shutil
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from io import BufferedReader
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from annotation.models import Project
from cltc.backup import FORMAT, MANIFEST, saving, tables
from corpus.models import Batch
from jobs import registry, schema
from jobs.errors import Conflict, UserError
from jobs.models import Worker
from releases import zips

KEYED_BY_ROW = ("atlases", "evaluations")  # Derived from the rows that are being replaced.


class Backup:
    """An archive that has been read through, so that nothing is touched for one that is damaged."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.folder = archive, zips.folder_of(archive, MANIFEST) or ""
        manifest = json.load(self.open(MANIFEST))
        self.migrations = [(app, name) for app, name in manifest["migrations"]]
        loader = MigrationLoader(None)
        unknown_migrations = set(self.migrations) - set(loader.graph.nodes)
        self.is_newer = manifest["format"] > FORMAT or bool(unknown_migrations)
        if self.is_newer:
            return
        self.models = list(tables.kept(loader.project_state(self.migrations).apps))
        for model in self.models:
            rows = tables.read(self.open(tables.entry(model)))
            columns = next(rows, [])
            if sorted(columns) != sorted(field.attname for field in model._meta.concrete_fields):
                raise BadZipFile
            if Counter(map(len, rows)) != Counter({len(columns): manifest["rows"][model._meta.db_table]}):
                raise BadZipFile
        for name in archive.namelist():
            if name.startswith(f"{self.folder}files/"):
                with archive.open(name) as file:
                    while file.read(1 << 20):  # Its checksum is compared at its end.
                        pass

    def open(self, name: str) -> IO[bytes]:
        return BufferedReader(self.archive.open(self.folder + name), 1 << 16)  # type: ignore[type-var]


def restore(path: Path, *, overwrite: bool, report: Callable[[int, int], None]) -> Path | None:
    """Replace the site's data. If it had any, return where a backup of that was put."""
    with ExitStack() as stack:
        try:
            backup = Backup(stack.enter_context(zips.opened(path)))
        except (BadZipFile, EOFError, KeyError, RuntimeError, TypeError, ValueError, zlib.error) as error:
            raise UserError("%(file)s is not a CLTC backup, or is damaged.", file=path) from error
        if backup.is_newer:
            raise UserError("%(file)s was made by a newer CLTC. Upgrade this one first.", file=path)
        replaced = _make_room(overwrite, report)
        _load_tables(backup, report)
        _load_files(backup)
    schema.bring_up_to_date()
    return replaced


def _make_room(overwrite: bool, report: Callable[[int, int], None]) -> Path | None:
    """Drop every table, having backed up any data."""
    has_data = any(model.objects.exists() for model in (User, Batch, Project)) or saving.lasting_files()
    if has_data and not overwrite:
        raise Conflict("This site already holds data. Pass --overwrite to replace it.")
    if Worker.slots_for(registry.QUICK) or Worker.slots_for(registry.LONG):
        raise Conflict("The site is running. Stop `cltc serve` and every `cltc worker` first.")
    replaced = settings.CLTC_HOME / f"before-restore-{timezone.now():%Y%m%d-%H%M%S}.zip" if has_data else None
    if replaced:
        saving.save(replaced, report)
    ours = [*connection.introspection.django_table_names(only_existing=True), "django_migrations"]
    with connection.schema_editor() as editor:
        for table in ours:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    return replaced


def _load_tables(backup: Backup, report: Callable[[int, int], None]) -> None:
    MigrationExecutor(connection).migrate(backup.migrations)
    models = backup.models
    with transaction.atomic(), connection.cursor() as cursor:
        for done, model in enumerate(models):
            report(done, len(models))
            with backup.open(tables.entry(model)) as lines:
                tables.load(model, lines)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _load_files(backup: Backup) -> None:
    for name in (*saving.LASTING_FOLDERS, *KEYED_BY_ROW):
        shutil.rmtree(settings.CLTC_HOME / name, ignore_errors=True)
    for member in backup.archive.infolist():
        name = member.filename.removeprefix(f"{backup.folder}files/")
        if name != member.filename and name.partition("/")[0] in saving.LASTING_FOLDERS:
            member.filename = name
            backup.archive.extract(member, settings.CLTC_HOME)
