from typing import Any

from django.utils.translation import gettext_lazy as _

from jobs import registry
from jobs.running import Run
from releases.services import archives, restoring, uploads


@registry.handler("export", title=_("Writing a release"))
def export(run: Run, release_id: int) -> dict[str, Any]:
    return archives.build(run, release_id)


@registry.handler(uploads.KIND, title=_("Importing a project"), queue=registry.QUICK)
def project_import(run: Run, token: str, shown: str, name: str, skip_missing: bool) -> restoring.Restored:
    return uploads.run_import(run, token, shown, name, skip_missing)
