from pathlib import Path
from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.services import drafts
from jobs import registry
from jobs.errors import UserError
from jobs.running import Run
from releases import reading
from releases.services import archives, restoring, uploads

DISCARD = "discard_drafts"


@registry.handler("export", title=_("Write a release"))
def export(run: Run, release_id: int) -> dict[str, Any]:
    return archives.build(run, release_id)


@registry.handler("project_import_path", title=_("Import a project"), clean_up=DISCARD)
def import_path(run: Run, path: str, name: str, skip_missing: bool, **how: Any) -> restoring.Restored:
    with reading.opened(Path(path), **how) as incoming:
        return restoring.restore(run, incoming, name, skip_missing=skip_missing)


@registry.handler(uploads.KIND, title=_("Import a project"), queue=registry.QUICK, clean_up=DISCARD)
def import_upload(run: Run, token: str, **choices: Any) -> restoring.Restored:
    upload = uploads.path(token)
    try:
        restored = import_path(run, str(upload), **choices)
    except UserError:  # After any other fault the job may be run again.
        upload.unlink(missing_ok=True)
        raise
    upload.unlink(missing_ok=True)
    return restored


@registry.handler(DISCARD, title=_("Remove an unfinished project"), queue=registry.QUICK)
def discard_drafts(run: Run) -> None:
    drafts.discard_abandoned(run.job)
