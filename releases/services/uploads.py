"""Import an uploaded release or file of judgments in the background."""

import shutil
import uuid
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile

from corpus.importing import intake
from corpus.importing.services import import_in_job
from jobs import queueing
from jobs.errors import UserError
from jobs.models import Job
from jobs.running import Run
from releases import reading
from releases.services import restoring

KIND = "project_import"


def start(upload: UploadedFile, *, name: str = "", skip_missing: bool = False, by: User | None = None) -> Job:
    intake.check_upload_size(upload.size or 0)
    token = uuid.uuid4().hex
    _folder(token).mkdir(parents=True)
    try:
        with (_folder(token) / "upload").open("wb") as copy:
            shutil.copyfileobj(upload, copy)
        return queueing.start(KIND, by=by, token=token, shown=upload.name, name=name, skip_missing=skip_missing)
    except BaseException:
        shutil.rmtree(_folder(token))
        raise


def run_import(run: Run, token: str, shown: str, name: str, skip_missing: bool) -> restoring.Restored:
    try:
        with reading.opened(_folder(token) / "upload", shown=shown) as incoming:
            name = restoring.free_name(incoming, name)
            if restoring.write_new_articles(incoming, articles := _folder(token) / "articles.jsonl"):
                import_in_job(run, [articles], name=name)
            here = restoring.find_articles(incoming, skip_missing=skip_missing)
        restored = run.conclude(lambda: restoring.create_project(incoming, name, here, by=run.job.created_by))
    except UserError:
        shutil.rmtree(_folder(token), ignore_errors=True)
        raise
    shutil.rmtree(_folder(token), ignore_errors=True)
    return restored


def _folder(token: str) -> Path:
    return Path(settings.CLTC_HOME, "uploads", token)
