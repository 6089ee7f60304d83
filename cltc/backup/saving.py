"""Take a consistent copy while people work."""

import json
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from cltc.backup import FORMAT, MANIFEST, tables
from jobs.errors import UserError

LASTING_FOLDERS = ("lexicons", "links", "releases", "uploads")  # The rest of CLTC_HOME is derived, or not ours.


def save(path: Path, report: Callable[[int, int], None]) -> None:
    """Write aside and rename, so that a failure leaves the last good backup where it was."""
    if not path.parent.is_dir():
        raise UserError("There is no folder %(folder)s.", folder=path.parent)
    models = list(tables.kept(apps))
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".cltc-backup-") as aside:
        draft = Path(aside, path.name)
        draft.touch(mode=0o600)  # It holds password hashes and licensed text.
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            rows = {}
            with _snapshot():
                for done, model in enumerate(models):
                    report(done, len(models))
                    with archive.open(tables.entry(model), "w", force_zip64=True) as out:
                        rows[model._meta.db_table] = tables.dump(model, out)
            for file in sorted(lasting_files() - {draft.resolve(), path.resolve()}):
                with suppress(FileNotFoundError):
                    archive.write(file, f"files/{file.relative_to(settings.CLTC_HOME).as_posix()}")
            migrations = MigrationLoader(None).graph.leaf_nodes()
            manifest = {"format": FORMAT, "made": timezone.now().isoformat(), "migrations": migrations, "rows": rows}
            archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(path)


def lasting_files() -> set[Path]:
    return {file for name in LASTING_FOLDERS for file in (settings.CLTC_HOME / name).rglob("*") if file.is_file()}


@contextmanager
def _snapshot() -> Iterator[None]:
    """Read one state of the database, holding no lock that a writer would wait for."""
    begin = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}
    with connection.cursor() as cursor:
        cursor.execute(begin[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
