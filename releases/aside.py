"""A hidden folder to work in, which the next user of its name clears away if the process was killed."""

import glob
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

PREFIX = ".{}.partial-"


@contextmanager
def folder(parent: Path, name: str) -> Iterator[Path]:
    parent.mkdir(parents=True, exist_ok=True)
    clear_leftovers(parent, name)
    aside = Path(tempfile.mkdtemp(prefix=PREFIX.format(name), dir=parent))
    try:
        with FileLock(aside / "lock"):
            yield aside
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def clear_leftovers(parent: Path, name: str) -> None:
    """Remove what killed processes left. A living one holds its lock."""
    for lock in list(parent.glob(glob.escape(PREFIX.format(name)) + "*/lock")):
        with suppress(Timeout, FileNotFoundError), FileLock(lock, timeout=0):
            shutil.rmtree(lock.parent, ignore_errors=True)
