"""List an import's files and share them out into parts."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypedDict
from urllib.parse import quote, unquote_to_bytes

from django.conf import settings

from corpus.formats import Note, Record, Reject, list_files, read_articles
from corpus.models import Part, Remark
from jobs.errors import UserError

_PART_BYTES = 1_000_000
_PART_FILES = 2000


class File(TypedDict):
    path: str
    """Absolute, or for an upload relative to CLTC_HOME. Percent-encoded, as a name need not be UTF-8."""
    name: str
    """What reports call it."""
    size: int
    changed: int


def describe(path: Path, name: str) -> File:
    try:
        status = Path(settings.CLTC_HOME, path).stat()
    except OSError as error:
        raise UserError("%(path)s cannot be opened: %(cause)s.", path=legible(name), cause=error.strerror) from None
    return File(path=quote(bytes(path)), name=legible(name), size=status.st_size, changed=status.st_mtime_ns)


def path_of(file: File) -> Path:
    return Path(os.fsdecode(unquote_to_bytes(file["path"])))


def legible(text: str) -> str:
    """Return a name as a database can hold it: without NULs, and without bytes that are not UTF-8."""
    return text.replace("\0", "").encode(errors="replace").decode()


def find_files(paths: Iterable[Path]) -> tuple[list[File], list[Note]]:
    """Return the files under `paths`, and a note for each one that is passed over."""
    found = list(list_files(paths))
    files = [describe(path.absolute(), str(path)) for path in found if isinstance(path, Path)]
    return files, [note for note in found if isinstance(note, Note)]


def share_out(files: list[File]) -> Iterator[list[File]]:
    """Yield the files in order, with small ones together, so that a folder of texts is not a job for each."""
    run, size = [], 0
    for file in files:
        run.append(file)
        size += file["size"]
        if size >= _PART_BYTES or len(run) == _PART_FILES:
            yield run
            run, size = [], 0
    if run:
        yield run


def read_part(part: Part) -> Iterator[Record | Reject | Note]:
    for file in part.files:
        yield from read_articles(Path(settings.CLTC_HOME, path_of(file)), name=file["name"], **part.batch.options)


def check_unchanged(part: Part) -> None:
    """A part is resumed by counting its records, which holds only for the very same files."""
    for file in part.files:
        if describe(path_of(file), file["name"]) != file:
            raise UserError("%(name)s has changed since this import began. Import it anew.", name=file["name"])


def remark(batch_id: int, item: Reject | Note, position: int) -> Remark:
    line = item.line if isinstance(item, Reject) else None
    return Remark(
        batch_id=batch_id,
        is_reject=line is not None,
        position=position,
        file=item.file,
        line=line,
        message=item.message,
    )
