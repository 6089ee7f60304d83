"""What the pages, the API, the commands and the jobs do with link indexes."""

import logging
import shutil
import uuid
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.storage import FileSystemStorage
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from annotation.models import Candidate, Project
from corpus.formats import languages
from corpus.importing.intake import allowed_path, check_upload_size
from jobs import queueing
from jobs.errors import Conflict, UserError
from jobs.models import Job
from linking.models import ProjectIndex
from linking.shelf import Shelf, check_name

if TYPE_CHECKING:
    from linking.linker import Linker

logger = logging.getLogger(__name__)
BUILD_JOB, RELINK_JOB = "link_build", "link_project"
LONGEST_TEXT = 50_000
RELINKED_AT_ONCE = 200


def shelf() -> Shelf:
    return Shelf(settings.CLTC_HOME)


def indexes() -> list[dict[str, Any]]:
    return [shelf().describe(name) for name in shelf().names()]


def delete_index(name: str) -> None:
    if users := ProjectIndex.objects.filter(name=name).count():
        raise Conflict("%(count)s projects use this index. Choose another for them first.", count=users)
    shelf().delete(name)


def link_text(name: str, text: str, *, lang: str = "", method: str = "ours", threshold: float = 0) -> dict[str, Any]:
    from linking.readers.records import LANGUAGES, Article

    lang = lang or languages.by_script(text)
    if lang not in LANGUAGES:
        raise UserError("This text does not look Chinese, Japanese or English. Choose its language.")
    linker = shelf().open(name)
    links = linker.link(Article("", lang, "", text), method, threshold)
    return {"lang": lang, "links": [linker.explain(link, text) for link in links]}


# Building


def _uploads() -> Path:
    return shelf().folder / ".uploads"


def start_build(
    name: str,
    *,
    by: User,
    uploads: Sequence[UploadedFile] = (),
    paths: Sequence[str] = (),
    lexicon: UploadedFile | None = None,
) -> Job:
    """Queue a build from uploaded files, and from files and folders on the server."""
    check_name(name)
    if not uploads and not paths:
        raise UserError("Choose the wiki's files, or name their place on the server.")
    check_upload_size(sum(file.size or 0 for file in uploads))
    paths = [str(allowed_path(path)) for path in paths]
    store, folder = FileSystemStorage(_uploads()), uuid.uuid4().hex
    saved = [store.save(f"{folder}/{file.name}", file) for file in uploads]
    dictionary = store.save(f"{folder}/{lexicon.name}", lexicon) if lexicon else None
    return queueing.start(BUILD_JOB, by=by, name=name, folder=folder, files=saved, paths=paths, lexicon=dictionary)


def build(
    name: str, folder: str, files: list[str], paths: list[str], lexicon: str | None, progress: Callable[..., None]
) -> dict[str, Any]:
    from linking import building, readers

    sources = [_uploads() / file for file in files] + [Path(path) for path in paths]
    for path in paths:  # A folder may hold links to places outside it.
        for file in readers.files_under(Path(path)):
            allowed_path(str(file))
    recipe = building.Recipe(sources, _uploads() / lexicon if lexicon else None)
    try:
        return shelf().install(name, lambda version: building.build(version, recipe, progress))
    except UserError as error:
        values = {key: value.removeprefix(f"{_uploads() / folder}/") for key, value in error.message["values"].items()}
        raise UserError(error.message["text"], **values) from None


def discard_uploads(folders: Iterable[str]) -> None:
    for folder in folders:
        shutil.rmtree(_uploads() / folder, ignore_errors=True)


def discard_used_uploads() -> None:
    ended = Job.objects.filter(kind=BUILD_JOB).exclude(state__in=Job.UNFINISHED)
    discard_uploads(job.args["folder"] for job in ended)


# Projects


def choice_of(project: Project) -> ProjectIndex | None:
    return ProjectIndex.objects.filter(project=project).first()


@transaction.atomic
def choose(project: Project, name: str, *, titles_as_lexicon: bool = False, by: User | None = None) -> Job:
    """Give a project an index, or none for an empty name, and queue the linking of the rounds that it has."""
    if name:
        shelf().describe(name)
        choice = {"name": name, "titles_as_lexicon": titles_as_lexicon}
        ProjectIndex.objects.update_or_create(project=project, defaults=choice)
    else:
        ProjectIndex.objects.filter(project=project).delete()
    return queueing.start(RELINK_JOB, by=by, project_id=project.pk, key=f"{RELINK_JOB}:{project.pk}")


def title_pairs(project: Project) -> list[tuple[str, str]]:
    """Return the wiki's Chinese and English titles, if the project uses them as a lexicon."""
    choice = choice_of(project)
    return list(shelf().open(choice.name).title_pairs()) if choice and choice.titles_as_lexicon else []


def _linker_of(project: Project) -> "Linker | None":
    choice = choice_of(project)
    return shelf().open(choice.name) if choice else None


def _underline(linker: "Linker | None", candidates: Iterable[Candidate]) -> None:
    from linking.readers.records import Article

    for candidate in candidates:
        stored = candidate.article
        article = Article(stored.uid, stored.lang, stored.title, stored.text)
        candidate.links = linker.underlines(article) if linker else []


def fill_links(project: Project, candidates: list[Candidate], **signal: object) -> None:
    try:
        linker = _linker_of(project)
    except UserError as error:  # Links only help the reader: a round does not wait for a lost index.
        logger.warning("A round of project %s has no links. %s", project.pk, error)
        return
    if linker:
        _underline(linker, candidates)


def relink(project: Project, progress: Callable[[int, int], None]) -> int:
    """Bring the links of all the project's candidates into line with its index. Return their number."""
    pks = list(Candidate.objects.filter(topic__project=project).order_by("pk").values_list("pk", flat=True))
    for first in range(0, len(pks), RELINKED_AT_ONCE):
        progress(first, len(pks))
        candidates = list(
            Candidate.objects.filter(pk__in=pks[first : first + RELINKED_AT_ONCE]).select_related("article")
        )
        _underline(_linker_of(project), candidates)
        Candidate.objects.bulk_update(candidates, ["links"])
    return len(pks)
