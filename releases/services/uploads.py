"""Keep an uploaded release or file of judgments for as long as its job needs it."""

import shutil
import uuid
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile

from corpus.importing import intake
from jobs import queueing
from jobs.models import Job

KIND = "project_import"


def start(upload: UploadedFile, *, by: User, **choices: Any) -> Job:
    """`choices` are `name`, `skip_missing` and `encoding`."""
    intake.check_upload_size(upload.size or 0)
    for job in Job.objects.filter(kind=KIND, state__in=[Job.State.CANCELLED, Job.State.FAILED]):
        path(job.args["token"]).unlink(missing_ok=True)  # Not every such job ran to its own clearing up.
    token = uuid.uuid4().hex
    path(token).parent.mkdir(exist_ok=True)
    try:
        with path(token).open("wb") as copy:
            shutil.copyfileobj(upload, copy)
        return queueing.start(KIND, by=by, token=token, shown=upload.name, **choices)
    except BaseException:
        path(token).unlink(missing_ok=True)
        raise


def path(token: str) -> Path:
    return Path(settings.CLTC_HOME, "uploads", token)
