"""Zip archives, for releases and backups."""

import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from isal import isal_zlib

from corpus.formats.files import Source


def new_member(archive: zipfile.ZipFile, name: str, size: int = zipfile.ZIP64_LIMIT) -> IO[bytes]:
    """Open a file whose bytes in the archive do not depend on the clock. Without a `size` it may be of any."""
    entry = zipfile.ZipInfo(name)
    entry.compress_type, entry.external_attr, entry.file_size = zipfile.ZIP_DEFLATED, 0o100644 << 16, size
    member = archive.open(entry, "w")
    # Three times as quick as zlib at its quickest, and as small. `zipfile` has no public way to choose.
    member._compressor = isal_zlib.compressobj(1, wbits=-15)  # type: ignore[attr-defined]
    return member


@contextmanager
def opened(path: Path) -> Iterator[zipfile.ZipFile]:
    """Open an archive to read. One that was gzipped as well is unpacked first, since a zip is read from its end."""
    with ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(path.open("rb"))
        if file.read(2) == b"\x1f\x8b":
            file = stack.enter_context(tempfile.TemporaryFile())
            with Source.at(path).unpacked() as unpacked:
                shutil.copyfileobj(unpacked, file)
        archive = stack.enter_context(zipfile.ZipFile(file))
        for member in archive.infolist():  # Windows PowerShell packs with its own separator.
            member.filename = member.filename.replace("\\", "/")
            archive.NameToInfo[member.filename] = member
        yield archive


def folder_of(archive: zipfile.ZipFile, file_name: str) -> str | None:
    """Return the prefix of the outermost file of this name: unpacking and packing again puts a folder around it."""
    found = [name for name in archive.namelist() if name.rpartition("/")[2] == file_name]
    return min(found, key=len).removesuffix(file_name) if found else None
