"""Write a release aside and move it into place whole, so that a kill or a full disk leaves no half release."""

import hashlib
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, TextIO

import orjson

from jobs.errors import UserError
from releases import aside, zips

MANIFEST = "manifest.json"


class Output:
    """A release's files and their checksums, in a folder."""

    def __init__(self, work: Path, files: ExitStack) -> None:
        self.root = work / "release"
        self.root.mkdir()
        self._work, self._files = work, files
        self._streams: dict[str, TextIO] = {}
        self._folders = {""}
        self._checksums = self.scratch()

    def add(self, name: str, content: bytes) -> None:
        self._store(name, content)
        self._checksums.write(f'    "{name}": "{hashlib.sha256(content).hexdigest()}",\n')

    def stream(self, name: str) -> TextIO:
        """Open a file that grows until the release is finished."""
        self._streams[name] = self._files.enter_context((self.root / name).open("w", encoding="utf-8", newline=""))
        return self._streams[name]

    def scratch(self) -> IO[str]:
        """Open a file that is no part of the release, on the disk that has room for it."""
        return self._files.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8", newline="", dir=self._work))

    def finish(self, description: dict[str, Any]) -> None:
        """Write the manifest. Its list of files is copied from disk, since it has a line for every article."""
        last_lines = []
        for name, stream in sorted(self._streams.items()):
            stream.close()
            with (self.root / name).open("rb") as file:
                last_lines.append(f'    "{name}": "{hashlib.file_digest(file, "sha256").hexdigest()}"')
        opening = orjson.dumps(description, option=orjson.OPT_INDENT_2).decode().removesuffix("\n}")
        with self.stream(MANIFEST) as manifest:
            manifest.write(opening + ',\n  "sha256": {\n')
            self._checksums.seek(0)
            shutil.copyfileobj(self._checksums, manifest)
            manifest.write(",\n".join(last_lines) + "\n  }\n}\n")

    def _store(self, name: str, content: bytes) -> None:
        folder = name.rpartition("/")[0]
        if folder not in self._folders:
            (self.root / folder).mkdir(parents=True, exist_ok=True)
            self._folders.add(folder)
        with open(f"{self.root}/{name}", "xb") as file:  # noqa: PTH123 (a Path for each article is a tenth of the time)
            file.write(content)


class ZipOutput(Output):
    """The same files in a zip archive."""

    def __init__(self, work: Path, files: ExitStack) -> None:
        super().__init__(work, files)
        self.path = work / "release.zip"
        self._archive = files.enter_context(zipfile.ZipFile(self.path, "w"))

    def finish(self, description: dict[str, Any]) -> None:
        super().finish(description)
        for name in sorted(self._streams):
            size = (self.root / name).stat().st_size
            with (self.root / name).open("rb") as file, zips.new_member(self._archive, name, size) as member:
                shutil.copyfileobj(file, member)
        self._archive.close()
        with self.path.open("rb+") as file:
            os.fsync(file.fileno())

    def _store(self, name: str, content: bytes) -> None:
        with zips.new_member(self._archive, name, len(content)) as member:
            member.write(content)


@contextmanager
def to_zip(destination: Path) -> Iterator[Output]:
    with aside.folder(destination.parent, destination.name) as work:
        with ExitStack() as files:
            yield (output := ZipOutput(work, files))
        output.path.replace(destination)


@contextmanager
def to_folder(destination: Path) -> Iterator[Output]:
    target = destination.resolve()
    leftover = aside.PREFIX.format(target.name)
    if target.exists() and (not target.is_dir() or any(not p.name.startswith(leftover) for p in target.iterdir())):
        raise UserError("%(path)s is not an empty folder. Name a new one, or remove it first.", path=destination)
    # Neither a mounted volume nor the shell's own folder can be replaced, so they are filled instead.
    fill = target.exists() and (target.is_mount() or target == Path.cwd())
    with aside.folder(target if fill else target.parent, target.name) as work:
        with ExitStack() as files:
            yield (output := Output(work, files))
        if fill:
            for path in sorted(output.root.iterdir(), key=lambda path: path.name == MANIFEST):
                path.rename(target / path.name)
        else:
            output.root.rename(target)
