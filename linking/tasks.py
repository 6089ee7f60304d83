from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.models import Project
from jobs import registry
from jobs.running import Run
from linking import services


@registry.handler(services.BUILD_JOB, title=_("Build a link index"))
def build(run: Run, **request: Any) -> dict[str, Any]:
    try:
        description = services.build(**request, progress=run.progress)
        return run.conclude(lambda: description)
    except Exception:
        services.discard_uploads([request["folder"]])
        raise
    finally:
        services.discard_used_uploads()  # Not if another worker has taken the job over.


@registry.handler(services.RELINK_JOB, title=_("Link the project's candidates"))
def relink(run: Run) -> dict[str, int]:
    return {"candidates": services.relink(Project.objects.get(pk=run.job.project_id or 0), run.progress)}
