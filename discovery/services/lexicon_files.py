"""A project's own lexicon file."""

import secrets
import shutil
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import get_valid_filename

from annotation.models import Project
from corpus import lexicons
from discovery.models import Options
from jobs.errors import UserError

LARGEST_MB = 200

TitlePairs = Callable[[Project], list[tuple[str, str]]]
"""Gives the Chinese and English titles of the wiki that a project uses as a lexicon."""


def load(project: Project, title_pairs: TitlePairs | None = None) -> lexicons.Lexicon:
    options = Options.of(project)
    if options.lexicon_file:
        lexicon = _read(settings.CLTC_HOME / options.lexicon_file, options.lexicon_encoding)
    else:
        lexicon = lexicons.load()
    pairs = title_pairs(project) if title_pairs else []
    return _with_pairs(lexicon, tuple(pairs)) if pairs else lexicon


def replace(project: Project, file: UploadedFile, *, encoding: str = "", taxonomy: Sequence[UploadedFile] = ()) -> None:
    """Use an uploaded lexicon, once it has been read without fault. `taxonomy` is HowNet's sememe trees."""
    if sum(upload.size or 0 for upload in (file, *taxonomy)) > LARGEST_MB * 2**20:
        raise UserError("A lexicon may have at most %(size)s MB.", size=LARGEST_MB)
    folder = settings.CLTC_HOME / "lexicons" / secrets.token_hex(8)
    try:
        path = _save(file, folder)
        for tree in taxonomy:
            _save(tree, folder / "taxonomy")
        _read(path, encoding)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    _switch(project, path.relative_to(settings.CLTC_HOME).as_posix(), file.name or "", encoding)


def remove(project: Project) -> None:
    """Go back to the bundled CC-CEDICT."""
    _switch(project, "", "", "")


def _save(upload: UploadedFile, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / get_valid_filename(upload.name or "lexicon")[-60:]
    with path.open("wb") as file:
        file.writelines(upload.chunks())
    return path


def _switch(project: Project, file: str, name: str, encoding: str) -> None:
    former = Options.of(project).lexicon_file
    fields = {"lexicon_file": file, "lexicon_name": name, "lexicon_encoding": encoding}
    Options.objects.update_or_create(project=project, defaults=fields)
    if former:
        shutil.rmtree((settings.CLTC_HOME / former).parent, ignore_errors=True)


@lru_cache(maxsize=1)
def _read(path: Path, encoding: str) -> lexicons.Lexicon:
    return lexicons.load(path, encoding=encoding or None)


@lru_cache(maxsize=1)
def _with_pairs(lexicon: lexicons.Lexicon, pairs: tuple[tuple[str, str], ...]) -> lexicons.Lexicon:
    """Translations are cached by lexicon, so a new one for each cell of an evaluation would fill the memory."""
    return lexicon.with_pairs(pairs)
