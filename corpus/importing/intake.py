"""Take files in as a batch that waits to be started: by path, from a server folder or by upload."""

import shutil
import uuid
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

import orjson
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from xxhash import xxh3_128_hexdigest

from corpus.formats import Note, Record, Reject, check_options
from corpus.importing import planning
from corpus.models import Batch, Part, Remark
from jobs.errors import Conflict, UserError

UPLOAD_BYTES = 4 * 1024**3
PREVIEW_ITEMS = 8


def from_paths(paths: Sequence[Path], *, name: str = "", **options: str | None) -> Batch:
    """Return a batch that waits to be started: a new one, or an unfinished one of the same files and options."""
    return _plan(*planning.find_files(paths), name or _name([path.resolve().name for path in paths]), options)


def from_server(path: str, *, name: str = "", **options: str | None) -> Batch:
    """Like `from_paths`, for a file or folder that lies, links followed, in one of CLTC_IMPORT_FOLDERS."""
    chosen = allowed_path(path)
    files, notes = planning.find_files([chosen])
    for file in files:
        allowed_path(str(planning.path_of(file)))
        file["name"] = file["name"].removeprefix(f"{chosen.parent}/")
    notes = [replace(note, file=note.file.removeprefix(f"{chosen.parent}/")) for note in notes]
    return _plan(files, notes, name or chosen.name, options)


def allowed_path(path: str) -> Path:
    if "\0" not in path and any(Path(path).resolve().is_relative_to(root) for root in settings.CLTC_IMPORT_FOLDERS):
        return Path(path).resolve()
    raise UserError("%(path)s is not in a folder that this site may import from.", path=planning.legible(path))


def entries(folder: Path) -> list[Path]:
    """Return what a server folder shows: its folders, then its files, less hidden ones and names no page can hold."""
    try:
        shown = [path for path in folder.iterdir() if path.name == planning.legible(path.name).lstrip(".")]
        return sorted(shown, key=lambda path: (not path.is_dir(), path))
    except OSError as error:
        raise UserError("%(path)s cannot be opened: %(cause)s.", path=folder, cause=error.strerror) from None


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
    """Also called with a request's stated length, so that the refusal comes before the upload."""
    if size > UPLOAD_BYTES:
        raise UserError(
            "An upload may hold up to %(limit)s GB. Import larger files from a server folder or with `cltc import`.",
            limit=UPLOAD_BYTES // 1024**3,
        )


def discard_upload(batch: Batch) -> None:
    if batch.upload:
        shutil.rmtree(_upload_folder(batch.upload), ignore_errors=True)


def preview(batch: Batch) -> list[Record | Reject | Note]:
    """Read the first few records as the import will, storing nothing."""
    parts = batch.parts.order_by("pk")[:PREVIEW_ITEMS]
    return list(islice(chain.from_iterable(map(planning.read_part, parts)), PREVIEW_ITEMS))


def set_options(batch: Batch, **options: str | None) -> None:
    """Change how a batch's files are read, which is possible until it is started."""
    if not Batch.objects.filter(pk=batch.pk, job=None, ready=False).update(options=_checked(options), signature=""):
        raise Conflict("This import has begun, so its options can no longer change.")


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
    batch = Batch.objects.create(
        name=planning.legible(name)[:200], ready=False, options=checked, signature=signature, upload=upload
    )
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
