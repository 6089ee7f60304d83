"""Start, send and cancel jobs."""

import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.module_loading import import_string

from jobs import registry
from jobs.models import Job, Worker

if TYPE_CHECKING:
    from django.contrib.auth.models import User

logger = logging.getLogger(__name__)
TASK = "cltc.run_job"


def start(
    kind: str,
    *,
    by: "User | None" = None,
    project_id: int | None = None,
    key: str = "",
    foreground: bool = False,
    **args: Any,
) -> Job:
    """Record a job, and send it once the transaction commits.

    A job with the same `key` that has not begun is returned in its place. A `foreground` job is never sent: the
    command that started it passes it to `jobs.console.run`.
    """
    queue = registry.FOREGROUND if foreground else registry.find(kind).queue
    fields = {"kind": kind, "args": args, "queue": queue, "project_id": project_id, "created_by": by}
    if foreground:
        return Job.objects.create(**fields, lease_until=timezone.now() + settings.CLTC_LEASE)
    if key:
        job, is_new = Job.objects.get_or_create(key=key, state=Job.State.QUEUED, attempt=0, defaults=fields)
    else:
        job, is_new = Job.objects.create(**fields), True
    if is_new:
        transaction.on_commit(lambda: send([job]), robust=True)
    return job


def send(jobs: Iterable[Job]) -> None:
    """Tell the broker. If it is away the rows still stand, and the sweep sends them later."""
    from kombu.exceptions import OperationalError

    app = import_string(settings.CELERY_APP)
    for job in jobs:
        try:
            app.send_task(TASK, args=[job.pk], queue=job.queue, retry=False)
        except (OperationalError, OSError):
            logger.warning("The broker cannot be reached; job %s will be sent again.", job.pk)
            return
        Job.objects.filter(pk=job.pk).update(sent_at=timezone.now())


def advance(parent: Job) -> None:
    """Send a job's next parts, or wake it when none is left.

    Only as many parts are sent as can run, so that other jobs take turns with an import of a thousand files.
    """
    parts = list(parent.parts.filter(state__in=Job.UNFINISHED).order_by("pk").only("queue", "state", "sent_at")[:256])
    if parts:
        window = parts[: Worker.slots_for(parts[0].queue) + 1]
        send(part for part in window if part.state == Job.State.QUEUED and not part.sent_at)
    elif Job.objects.filter(pk=parent.pk, state=Job.State.RUNNING, lease_until=None).update(state=Job.State.QUEUED):
        send([parent])


def cancel(job: Job) -> None:
    """Stop a job and its parts. Running code notices at its next progress report."""
    family = Job.objects.filter(Q(pk=job.pk) | Q(parent=job), state__in=Job.UNFINISHED)
    family.update(state=Job.State.CANCELLED, ended_at=timezone.now())
    job.refresh_from_db()
