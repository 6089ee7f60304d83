"""Keep each project's atlas on disk. It is derived, and made again when it is missing or out of date."""

import shutil
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

import xxhash
from django.conf import settings
from filelock import FileLock

from annotation.models import Project
from corpus.lexicons import Lexicon
from corpus.terms import stored_terms
from discovery.expansion.atlas import Atlas
from discovery.methods.counts import count_terms
from discovery.methods.space import Space
from discovery.models import Options
from discovery.services import lexicon_files, sampling
from discovery.services.lexicon_files import TitlePairs

FOLDER = "atlases"
SAMPLE_SIZE = 8000
"""Articles of each language."""


def of(project: Project, title_pairs: TitlePairs | None = None) -> Atlas:
    """Return the atlas that discovery left, or fit one now."""

    def fit() -> Atlas:
        lexicon = lexicon_files.load(project, title_pairs)
        return _fit(sampling.draw(project.selection, SAMPLE_SIZE, seed=0), lexicon)

    return _kept(project, project.surveys.order_by("pk").values_list("job_id", flat=True).last(), fit)


def leave(project: Project, job_id: int, sample: sampling.Sample, lexicon: Lexicon, space: Space) -> None:
    """Keep what a discovery has learned, for the rounds that follow it."""
    _kept(project, job_id, lambda: _fit(sample.thinned(SAMPLE_SIZE), lexicon, space))


def forget_all() -> None:
    shutil.rmtree(settings.CLTC_HOME / FOLDER, ignore_errors=True)


def _fit(sample: sampling.Sample, lexicon: Lexicon, space: Space | None = None) -> Atlas:
    return Atlas.fit(count_terms(stored_terms(sample.ids), sample.langs), lexicon, space)


def _kept(project: Project, job_id: int | None, fit: Callable[[], Atlas]) -> Atlas:
    depends_on = (project.created_at, project.selection, Options.of(project).lexicon_file, job_id)
    parent = settings.CLTC_HOME / FOLDER / str(project.pk)
    folder = parent / xxhash.xxh3_64_hexdigest(repr(depends_on).encode())
    parent.parent.mkdir(exist_ok=True)
    with FileLock(parent.with_suffix(".lock")):
        if not folder.exists():
            atlas = fit()
            shutil.rmtree(parent, ignore_errors=True)
            atlas.save(parent / "unfinished")
            (parent / "unfinished").rename(folder)
        return _load(folder, folder.stat().st_mtime_ns)


@lru_cache(maxsize=2)
def _load(folder: Path, written_at: int) -> Atlas:
    return Atlas.load(folder)
