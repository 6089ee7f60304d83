"""What pages, the API and commands do with a batch."""

import shutil
import uuid
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import orjson
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from xxhash import xxh3_128_hexdigest

from corpus import analysis
from corpus.formats import Note, check_options
from corpus.importing import account, planning, removing, storing
from corpus.models import Batch, Part, Remark
from corpus.search import indexer
from jobs import console, queueing
from jobs.errors import Conflict, UserError
from jobs.models import Job
from jobs.running import Run

if TYPE_CHECKING:
    from django.contrib.auth.models import User

UPLOAD_BYTES = 4 * 1024**3


def import_paths(paths: Sequence[Path | str], *, name: str = "", **options: str | None) -> Batch:
    """Import files and folders in the foreground. `options` are `encoding`, `lang` and `date_order`."""
    batch = from_paths([Path(path) for path in paths], name=name, **options)
    console.run(start(batch, foreground=True))
    batch.refresh_from_db()
    return batch


def import_in_job(run: Run, paths: Sequence[Path], *, name: str = "") -> Batch:
    """Import as one step of another job, which must run beside the search index. Nothing is shared out."""
    batch = from_paths(paths, name=name)
    Batch.objects.filter(pk=batch.pk).update(job=run.job)
    for part in batch.parts.filter(stored=False).order_by("pk"):
        storing.store(part, lambda: run.progress(0, 0))
    for chunk in batch.chunks.filter(analysed=False):
        run.progress(0, 0)
        analysis.analyse(chunk.pk)
    while indexer.waiting(batch).exists():
        indexer.index_some(batch, lambda done: run.progress(0, 0))
    return finish(run, batch)


def from_paths(paths: Sequence[Path], *, name: str = "", **options: str | None) -> Batch:
    """Return a batch that waits to be started: a new one, or an unfinished one of the same files and options."""
    return _plan(*planning.find_files(paths), name or _name([path.resolve().name for path in paths]), options)


def from_server(path: str, *, name: str = "", **options: str | None) -> Batch:
    """Like `from_paths`, for a file or folder that lies, links followed, in one of CLTC_IMPORT_FOLDERS."""
    chosen = allowed_path(path)
    files, notes = planning.find_files([chosen])
    for file in files:
        allowed_path(file["path"])
        file["name"] = file["name"].removeprefix(f"{chosen.parent}/")
    notes = [replace(note, file=note.file.removeprefix(f"{chosen.parent}/")) for note in notes]
    return _plan(files, notes, name or chosen.name, options)


def allowed_path(path: str) -> Path:
    if "\0" not in path and any(Path(path).resolve().is_relative_to(root) for root in settings.CLTC_IMPORT_FOLDERS):
        return Path(path).resolve()
    raise UserError("%(path)s is not in a folder that this site may import from.", path=path.replace("\0", ""))


def from_uploads(uploads: Sequence[UploadedFile], *, name: str = "", **options: str | None) -> Batch:
    """Keep uploaded files until they are imported, and return their batch, which waits to be started."""
    check_upload_size(sum(upload.size or 0 for upload in uploads))
    token = uuid.uuid4().hex
    _upload_folder(token).mkdir(parents=True)
    try:
        files = []
        for number, upload in enumerate(uploads):
            path = _upload_folder(token) / str(number)
            with path.open("wb") as copy:
                shutil.copyfileobj(upload, copy)
            files.append(planning.describe(path.relative_to(settings.CLTC_HOME), upload.name or str(number)))
        return _plan(files, [], name or _name([file["name"] for file in files]), options, upload=token)
    except BaseException:
        shutil.rmtree(_upload_folder(token))
        raise


def check_upload_size(size: int) -> None:
    if size > UPLOAD_BYTES:
        raise UserError(
            "An upload may hold up to %(limit)s GB. Import larger files from a server folder or with `cltc import`.",
            limit=UPLOAD_BYTES // 1024**3,
        )


def discard_upload(batch: Batch) -> None:
    if batch.upload:
        shutil.rmtree(_upload_folder(batch.upload), ignore_errors=True)


def set_options(batch: Batch, **options: str | None) -> None:
    """Change how a batch's files are read, which is possible until it is started."""
    if not Batch.objects.filter(pk=batch.pk, job=None, ready=False).update(options=_checked(options), signature=""):
        raise Conflict("This import has begun, so its options can no longer change.")


@transaction.atomic
def start(batch: Batch, *, by: "User | None" = None, foreground: bool = False) -> Job:
    """Start a batch's import, or resume it from where it stopped."""
    batch = Batch.objects.select_for_update().get(pk=batch.pk)
    if batch.ready or batch.deleting:
        raise Conflict("This batch has nothing left to import.")
    batch.share_at_start = account.share_done(batch)
    return _take_over(batch, "corpus.import", by, foreground)


def finish(run: Run, batch: Batch) -> Batch:
    """Open a wholly indexed batch to projects and searches, unless it was cancelled or deleted meanwhile."""
    tally = account.tally(batch)
    mine = Batch.objects.filter(pk=batch.pk, job=run.job, job__state=Job.State.RUNNING)
    if mine.update(ready=True, tally=tally):
        discard_upload(batch)
    return Batch.objects.get(pk=batch.pk)


@transaction.atomic
def delete(batch: Batch, *, by: "User | None" = None) -> Job:
    """Hide a batch at once, and remove it and its articles in the background."""
    batch = Batch.objects.select_for_update().get(pk=batch.pk)
    if removing.is_used(batch):
        raise Conflict("This batch cannot be deleted, because a round uses its articles.")
    batch.ready, batch.deleting = False, True
    return _take_over(batch, "corpus.delete", by, foreground=False)


def reindex() -> int:
    """Rebuild every article's terms and the search index in the foreground, and return the number of articles."""
    return int(console.run(queueing.start("corpus.reindex", foreground=True))["articles"])


def _take_over(batch: Batch, kind: str, by: "User | None", foreground: bool) -> Job:
    if batch.job and batch.job.kind.startswith("corpus."):
        queueing.cancel(batch.job)  # A killed command's job still looks alive until its lease runs out.
    batch.job = queueing.start(kind, by=by, foreground=foreground, batch_id=batch.pk)
    batch.save(update_fields=["job", "ready", "deleting", "share_at_start"])
    return batch.job


@transaction.atomic
def _plan(
    files: list[planning.File], notes: list[Note], name: str, options: dict[str, str | None], upload: str = ""
) -> Batch:
    checked = _checked(options)
    if not files:
        raise UserError("There is no article file in %(name)s.", name=name)
    signature = xxh3_128_hexdigest(orjson.dumps([[file | {"name": ""} for file in files], checked]))
    if unfinished := Batch.objects.filter(signature=signature, ready=False, deleting=False).first():
        return unfinished
    batch = Batch.objects.create(name=name[:200], ready=False, options=checked, signature=signature, upload=upload)
    Part.objects.bulk_create(
        Part(batch=batch, files=run, file_count=len(run), size=sum(file["size"] for file in run))
        for run in planning.share_out(files)
    )
    Remark.objects.bulk_create(planning.remark(batch.pk, note, 0) for note in notes)
    return batch


def _checked(options: dict[str, str | None]) -> dict[str, str]:
    given = {option: value for option, value in sorted(options.items()) if value}
    check_options(encoding=given.get("encoding"), lang=given.get("lang"), date_order=given.get("date_order"))
    return given


def _name(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" (+{len(names) - 3})" if len(names) > 3 else "")


def _upload_folder(token: str) -> Path:
    return Path(settings.CLTC_HOME, "uploads", token)
