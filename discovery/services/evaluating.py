"""Score the clustering methods against a project's final labels, as a job whose cells any worker may run.

The job's result holds every score. The files under CLTC_HOME/evaluations are drawn from it, and again if lost.
"""

import secrets
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from django.conf import settings
from django.contrib.auth.models import User
from django.db.models import Count, QuerySet
from django.utils import translation
from django.utils.translation import gettext_noop

from annotation import access
from annotation.models import Project, Value
from corpus.terms import stored_terms
from discovery.evaluation import report
from discovery.evaluation.outcome import Outcome, outcome_of
from discovery.methods.names import METHODS
from discovery.services import lexicon_files
from jobs import queueing, registry
from jobs.errors import Conflict
from jobs.models import Job
from jobs.running import Run

if TYPE_CHECKING:
    from discovery.evaluation.labelled import LabelledSet
    from discovery.evaluation.sweeps import Cell, Result

CHINESE = "zh-hans"


def evaluations(project: Project) -> QuerySet[Job]:
    return Job.objects.filter(kind="evaluate", project_id=project.pk).order_by("-pk")


def can_evaluate(project: Project) -> bool:
    related = access.tallies(project).filter(final=Value.RELATED, round__topic__dropped=False)
    return bool(related.aggregate(topics=Count("round__topic", distinct=True))["topics"] >= 2)


def start(
    project: Project,
    *,
    seeds: int,
    sweeps: bool,
    methods: Sequence[str] = METHODS,
    by: User | None = None,
    foreground: bool = False,
) -> Job:
    if not can_evaluate(project):
        raise Conflict("An evaluation needs at least two topics with articles whose final label is Y.")
    unfinished = evaluations(project).filter(state__in=Job.UNFINISHED).exclude(queue=registry.FOREGROUND)
    if not foreground and unfinished.exists():
        raise Conflict("An evaluation is already under way. Wait for it, or cancel it.")
    for abandoned in evaluations(project).filter(state__in=[Job.State.FAILED, Job.State.CANCELLED]):
        _snapshot(abandoned.args["token"]).unlink(missing_ok=True)
    request = {"token": secrets.token_hex(8), "seeds": seeds, "sweeps": sweeps, "methods": list(methods)}
    return queueing.start("evaluate", by=by, project_id=project.pk, key="", foreground=foreground, **request)


def evaluate(run: Run, project: Project, token: str, seeds: int, sweeps: bool, methods: list[str]) -> Outcome:
    """Every cell reads one snapshot, so labels that arrive meanwhile and the number of workers change nothing."""
    from discovery.evaluation.labelled import LabelledSet
    from discovery.evaluation.sweeps import plan

    snapshot = _snapshot(token)
    if not snapshot.exists():
        run.progress(0, 0, gettext_noop("Reading the related articles"))
        snapshot.parent.mkdir(parents=True, exist_ok=True)
        aside = snapshot.with_suffix(f".{run.job.attempt}")
        _labelled_set(project).save(aside)
        aside.replace(snapshot)
    labelled = LabelledSet.load(snapshot)
    cells = plan(labelled, range(seeds), sweeps=sweeps)
    run.progress(0, len(cells), gettext_noop("Clustering"))
    parts = run.parts("evaluate_cell", [{"token": token, "cell": cell, "methods": methods} for cell in cells])
    results = [result for part in parts for result in part]
    run.progress(len(cells), len(cells), gettext_noop("Drawing the figures"))
    _drawn(token, results)
    outcome = run.conclude(lambda: outcome_of(labelled, results))
    snapshot.unlink()
    return outcome


def evaluate_cell(
    project: Project, token: str, cell: "Cell", methods: list[str], title_pairs: lexicon_files.TitlePairs
) -> list["Result"]:
    from discovery.evaluation.labelled import LabelledSet
    from discovery.evaluation.sweeps import run_cell

    return run_cell(LabelledSet.load(_snapshot(token)), cell, methods, lexicon_files.load(project, title_pairs))


def files(job: Job) -> dict[str, Path]:
    """Return a finished evaluation's figures and tables, by name."""
    if not job.result:
        return {}
    return {path.name: path for path in sorted(_drawn(job.args["token"], job.result["results"]).iterdir())}


def _drawn(token: str, results: list["Result"]) -> Path:
    folder = settings.CLTC_HOME / "evaluations" / token
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as aside:
            report.write(results, Path(aside, token))
            with translation.override(CHINESE):
                report.write_translated(results, Path(aside, token), CHINESE, translation.gettext)
            with suppress(OSError):  # another request drew them first
                Path(aside, token).rename(folder)
    return folder


def _snapshot(token: str) -> Path:
    return settings.CLTC_HOME / "evaluations" / f"{token}.npz"


def _labelled_set(project: Project) -> "LabelledSet":
    from discovery.evaluation.labelled import LabelledSet

    topics = defaultdict(list)
    related = access.final_candidates(project).filter(final=Value.RELATED).order_by("article")
    for article, lang, number in related.values_list("article", "lang", "topic__number"):
        topics[article, lang].append(str(number))
    articles, langs = [article for article, _ in topics], [lang for _, lang in topics]
    return LabelledSet.from_terms(stored_terms(articles), langs, list(topics.values()))
