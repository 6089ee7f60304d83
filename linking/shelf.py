"""The indexes of one site: a folder each, replaced whole by a rebuild. Importing this loads no heavy library."""

import re
import shutil
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson
from filelock import FileLock, Timeout

from jobs.errors import Conflict, UserError

if TYPE_CHECKING:
    from linking.linker import Linker

FORMAT = 1
"""Raise this with any change to the tables, the features or the folding of text."""
LONGEST_NAME = 50

_NAME = re.compile(rf"\w[\w.-]{{0,{LONGEST_NAME - 1}}}")
_DESCRIPTION = "index.json"


def check_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise UserError(
            "An index's name is up to %(most)s letters, digits, hyphens and dots, and begins with a letter or digit.",
            most=LONGEST_NAME,
        )


class Shelf:
    def __init__(self, home: Path) -> None:
        self.folder = home / "links"

    def names(self) -> list[str]:
        return sorted(path.parent.name for path in self.folder.glob(f"*/{_DESCRIPTION}"))

    def describe(self, name: str) -> dict[str, Any]:
        if name not in self.names():
            raise UserError("There is no link index named %(name)s.", name=name)
        return dict(orjson.loads((self.folder / name / _DESCRIPTION).read_bytes()), name=name)

    def open(self, name: str) -> "Linker":
        try:
            description = self.describe(name)
            if description["format"] == FORMAT:
                return _linker(self.folder / name / description["version"])
        except (OSError, ValueError, EOFError):
            raise UserError("The link index %(name)s is damaged. Build it again.", name=name) from None
        raise UserError("The link index %(name)s was built by another version of CLTC. Build it again.", name=name)

    def install(self, name: str, build: Callable[[Path], dict[str, Any]]) -> dict[str, Any]:
        """Build beside any index of this name, which stays in use until the new one is whole."""
        check_name(name)
        with self._locked(name):
            version = self.folder / name / uuid.uuid4().hex
            self._tidy(name)  # after a build that was killed
            try:
                version.mkdir(parents=True)
                description = build(version) | {"format": FORMAT, "version": version.name}
                description["bytes"] = sum(file.stat().st_size for file in version.iterdir())
                (version / _DESCRIPTION).write_bytes(orjson.dumps(description))
                (version / _DESCRIPTION).replace(version.parent / _DESCRIPTION)
            finally:
                self._tidy(name)
        return self.describe(name)

    def delete(self, name: str) -> None:
        self.describe(name)
        with self._locked(name):
            (self.folder / name / _DESCRIPTION).unlink()
            self._tidy(name)

    def _tidy(self, name: str) -> None:
        folder = self.folder / name
        if not (folder / _DESCRIPTION).exists():
            shutil.rmtree(folder, ignore_errors=True)
            return
        in_use = self.describe(name)["version"]
        for version in folder.glob("*/"):
            if version.name != in_use:
                shutil.rmtree(version, ignore_errors=True)

    @contextmanager
    def _locked(self, name: str) -> Iterator[None]:
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.folder / f".{name}.lock", blocking=False):
                yield
        except Timeout:
            raise Conflict("The link index %(name)s is being built just now.", name=name) from None


@lru_cache(maxsize=2)
def _linker(folder: Path) -> "Linker":
    from linking.linker import Linker

    return Linker(folder)
