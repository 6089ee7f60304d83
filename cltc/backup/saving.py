"""Take a consistent copy while people work."""

import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from django.apps import apps
from django.conf import settings
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from cltc.backup import FORMAT, MANIFEST, tables
from jobs import transactions
from jobs.errors import UserError
from releases import aside, zips

LASTING_FOLDERS = ("lexicons", "links", "releases", "uploads")  # The rest of CLTC_HOME is derived, or not ours.


def save(path: Path, report: Callable[[int, int], None]) -> None:
    """Write aside and rename, so that a failure leaves the last good backup where it was."""
    if not path.parent.is_dir():
        raise UserError("There is no folder %(folder)s.", folder=path.parent)
    models = list(tables.kept(apps))
    with aside.folder(path.parent, path.name) as work:
        draft = work / "backup.zip"
        draft.touch(mode=0o600)  # It holds password hashes and licensed text.
        with ZipFile(draft, "w") as archive:
            rows = {}
            with transactions.snapshot():
                for done, model in enumerate(models):
                    report(done, len(models))
                    with zips.new_member(archive, tables.entry(model)) as out:
                        rows[model._meta.db_table] = tables.dump(model, out)
            for file in sorted(lasting_files() - {draft.resolve(), path.resolve()}):
                name = f"files/{file.relative_to(settings.CLTC_HOME).as_posix()}"
                with suppress(FileNotFoundError), file.open("rb") as content, zips.new_member(archive, name) as out:
                    shutil.copyfileobj(content, out)
            migrations = MigrationLoader(None).graph.leaf_nodes()
            manifest = {"format": FORMAT, "made": timezone.now().isoformat(), "migrations": migrations, "rows": rows}
            archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(path)


def lasting_files() -> set[Path]:
    return {file for name in LASTING_FOLDERS for file in (settings.CLTC_HOME / name).rglob("*") if file.is_file()}
