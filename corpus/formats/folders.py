"""Find the article files under folders and in zip archives, passing over what a corpus ships beside them."""

import os
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePath, PurePosixPath

from corpus.formats import limits
from corpus.formats.files import DAMAGE, Source, expands_too_far
from corpus.formats.records import Note
from jobs.errors import UserError

SYSTEM_FILE = re.compile(r"\..*|__MACOSX|~\$.*|Thumbs\.db|desktop\.ini", re.I | re.S)
PAPERWORK = re.compile(
    r"(\d*_?read_?me|datastats)([._-].*)?|(licen[cs]e|copying|changelog|(md5|sha\d+|check)sums?)(\.\w+)?"
    r"|.*\.(dtd|xsd|dcl|ent|html?|css|js|pdf|ps|docx?|md|rst|tbl|qrels|md5|sha\d+|png|jpe?g|gif|py|pl|sh|log)(\.gz)?",
    re.I | re.S,
)
DATA_FOLDER = re.compile(r"data|dtds?|\w+_sgm|[a-z]{3}_(eng|cmn)", re.I)
DOCUMENTATION_FOLDER = re.compile(r"docs?|dtds?", re.I)


def list_files(paths: Iterable[Path | str]) -> Iterator[Path | Note]:
    """Yield each file once, in name order. A file that the user named is never passed over."""
    seen: set[Path] = set()
    for path in map(Path, paths):
        if not path.exists():
            raise UserError("%(path)s does not exist.", path=path)
        for found in _folder_files(path) if path.is_dir() else [path]:
            if isinstance(found, Note):
                yield found
            elif (real := found.resolve()) not in seen:
                seen.add(real)
                yield found


def _folder_files(root: Path) -> Iterator[Path | Note]:
    def refuse(error: OSError) -> None:
        raise UserError("%(path)s cannot be opened: %(cause)s.", path=error.filename, cause=error.strerror)

    names: list[PurePath] = []
    visited = {root.resolve()}
    for folder, subfolders, files in os.walk(root, onerror=refuse, followlinks=True):
        here = Path(folder)
        unvisited = {(here / name).resolve(): name for name in sorted(subfolders) if not SYSTEM_FILE.fullmatch(name)}
        subfolders[:] = [name for real, name in unvisited.items() if real not in visited]
        visited.update(unvisited)
        relative = here.relative_to(root)
        names += (relative / name for name in files)
    for name, reason in _sorted_out(names):
        yield Note(str(root / name), reason.message) if reason else root / name


def archive_members(archive: Source, path: Path) -> Iterator[Source | Note]:
    """Yield a zip archive's files. They are read in place, so no name in it can lead anywhere on disk."""
    try:
        opened = zipfile.ZipFile(path)
    except (*DAMAGE, NotImplementedError, ValueError):
        raise UserError("The zip archive is cut off or damaged. Copy or download it again.") from None
    with opened:
        members = [member for member in opened.infolist() if member.filename and not member.is_dir()]
        if len(members) > limits.ARCHIVE_MEMBERS:
            raise UserError("The archive holds more than %(limit)s files.", limit=f"{limits.ARCHIVE_MEMBERS:,}")
        if sum(member.file_size for member in members) > archive.allowance:
            raise expands_too_far()
        by_name: dict[PurePath, list[zipfile.ZipInfo]] = {}
        for member in members:
            by_name.setdefault(PurePosixPath(member.filename.replace("\\", "/").lstrip("/")), []).append(member)
        allowance = archive.allowance
        for name, reason in _sorted_out(list(by_name)):
            if reason:
                yield Note(f"{archive.name}/{name}", reason.message)
                continue
            for member in by_name[name]:
                source = Source(f"{archive.name}/{name}", partial(opened.open, member), allowance, archive.encoding)
                yield source
                allowance -= source.furthest
                if allowance < 0:
                    return


def _sorted_out(names: Sequence[PurePath]) -> Iterator[tuple[PurePath, UserError | None]]:
    """Pair each name with the reason to pass it over, if any. A folder that is passed over appears once."""
    folders = {folder for parent in {name.parent for name in names} for folder in (parent, *parent.parents)}
    corpus_roots = {folder.parent for folder in folders if DATA_FOLDER.fullmatch(folder.name)}
    passed_over: dict[PurePath, UserError] = {}
    for folder in folders:
        # Only beside a corpus's data: elsewhere `docs` may well be where someone keeps their articles.
        if DOCUMENTATION_FOLDER.fullmatch(folder.name) and folder.parent in corpus_roots:
            passed_over[folder] = UserError("Passed over: this folder is the corpus's documentation.")
        elif folder.name.lower() == "mttkn_sgm":
            passed_over[folder] = UserError("Passed over: this folder holds machine translations of the articles.")
    reported = set()
    for name in sorted(names):
        if any(SYSTEM_FILE.fullmatch(part) for part in name.parts if part != ".."):
            continue
        if skipped := next((folder for folder in reversed(name.parents) if folder in passed_over), None):
            if skipped not in reported:
                reported.add(skipped)
                yield skipped, passed_over[skipped]
        elif PAPERWORK.fullmatch(name.name):
            yield name, UserError("Passed over: this is not an article file.")
        else:
            yield name, None
