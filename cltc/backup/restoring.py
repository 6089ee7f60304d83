"""Bring a backup into either database."""

import json
import shutil
import zlib
from collections.abc import Callable
from pathlib import Path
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

Migrations = list[tuple[str, str]]
KEYED_BY_ROW = ("atlases", "evaluations")  # Derived from the rows that are being replaced.


def restore(path: Path, *, overwrite: bool, report: Callable[[int, int], None]) -> Path | None:
    """Replace the site's data. If it had any, return where a backup of that was put."""
    migrations = _check(path)
    has_data = any(model.objects.exists() for model in (User, Batch, Project)) or saving.lasting_files()
    if has_data and not overwrite:
        raise Conflict("This site already holds data. Pass --overwrite to replace it.")
    if Worker.slots_for(registry.QUICK) or Worker.slots_for(registry.LONG):
        raise Conflict("The site is running. Stop `cltc serve` and every `cltc worker` first.")
    replaced = settings.CLTC_HOME / f"before-restore-{timezone.now():%Y%m%d-%H%M%S}.zip" if has_data else None
    if replaced:
        saving.save(replaced, report)

    with ZipFile(path) as archive:
        _drop_tables()
        _load_tables(archive, migrations, report)
        _load_files(archive)
    schema.bring_up_to_date()
    return replaced


def _check(path: Path) -> Migrations:
    """Read the whole backup before anything is touched."""
    try:
        with ZipFile(path) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            is_newer = manifest["format"] > FORMAT
            migrations = [(app, name) for app, name in manifest["migrations"]]
            entries = {f"tables/{table}.jsonl" for table in manifest["rows"]}
            if not entries <= set(archive.namelist()) or archive.testzip():
                raise BadZipFile
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error) as error:
        raise UserError("%(file)s is not a CLTC backup, or is damaged.", file=path) from error
    if is_newer or not set(migrations) <= set(MigrationLoader(None).graph.nodes):
        raise UserError("%(file)s was made by a newer CLTC. Upgrade this one first.", file=path)
    return migrations


def _drop_tables() -> None:
    ours = [*connection.introspection.django_table_names(only_existing=True), "django_migrations"]
    with connection.schema_editor() as editor:
        for table in ours:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _load_tables(archive: ZipFile, migrations: Migrations, report: Callable[[int, int], None]) -> None:
    executor = MigrationExecutor(connection)
    executor.migrate(migrations)
    models = list(tables.kept(executor.loader.project_state(migrations).apps))
    with transaction.atomic(), connection.cursor() as cursor:
        for done, model in enumerate(models):
            report(done, len(models))
            with archive.open(tables.entry(model)) as lines:
                tables.load(model, lines)
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _load_files(archive: ZipFile) -> None:
    for name in (*saving.LASTING_FOLDERS, *KEYED_BY_ROW):
        shutil.rmtree(settings.CLTC_HOME / name, ignore_errors=True)
    for member in archive.infolist():
        if member.filename.startswith("files/"):
            member.filename = member.filename.removeprefix("files/")
            archive.extract(member, settings.CLTC_HOME)
