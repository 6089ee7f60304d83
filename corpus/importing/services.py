"""Start, finish, cancel and delete a batch, for pages, the API and commands alike."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from django.db import transaction

from corpus import analysis
from corpus.importing import account, intake, removing, storing
from corpus.models import Batch
from corpus.search import indexer
from jobs import console, queueing
from jobs.errors import Conflict
from jobs.models import Job
from jobs.running import Run

if TYPE_CHECKING:
    from django.contrib.auth.models import User


def import_paths(paths: Sequence[Path | str], *, name: str = "", **options: str | None) -> Batch:
    """Import files and folders in the foreground. `options` are `encoding`, `lang` and `date_order`."""
    batch = intake.from_paths([Path(path) for path in paths], name=name, **options)
    console.run(start(batch, foreground=True))
    batch.refresh_from_db()
    return batch


def import_in_job(run: Run, paths: Sequence[Path], *, name: str = "") -> Batch:
    """Import as one step of another job, which must run beside the search index. Nothing is shared out."""
    batch = intake.from_paths(paths, name=name)
    Batch.objects.filter(pk=batch.pk).update(job=run.job)
    for part in batch.parts.filter(stored=False).order_by("pk"):
        storing.store(part, lambda: run.progress(0, 0))
    for chunk in batch.chunks.filter(analysed=False):
        run.progress(0, 0)
        analysis.analyse(chunk.pk)
    while indexer.waiting(batch).exists():
        indexer.index_some(batch, lambda done: run.progress(0, 0))
    return finish(run, batch)


@transaction.atomic
def start(batch: Batch, *, by: "User | None" = None, foreground: bool = False) -> Job:
    """Start a batch's import, or resume it from where it stopped."""
    batch = Batch.objects.select_for_update().get(pk=batch.pk)
    if batch.ready or batch.deleting:
        raise Conflict("This batch has nothing left to import.")
    batch.share_at_start = account.share_done(batch)
    return _take_over(batch, "corpus.import", by, foreground)


def finish(run: Run, batch: Batch) -> Batch:
    """Open a wholly indexed batch to projects and searches, unless it was cancelled or deleted meanwhile."""
    tally = account.tally(batch)
    mine = Batch.objects.filter(pk=batch.pk, job=run.job, job__state=Job.State.RUNNING)
    if mine.update(ready=True, tally=tally):
        intake.discard_upload(batch)
    return Batch.objects.get(pk=batch.pk)


def cancel(batch: Batch) -> None:
    """Stop an import. What it has stored stays hidden until it is resumed or deleted."""
    if batch.state != "importing" or not batch.job:
        raise Conflict("This batch is not being imported.")
    queueing.cancel(batch.job)


@transaction.atomic
def delete(batch: Batch, *, by: "User | None" = None) -> Job | None:
    """Hide a batch at once, and remove it and its articles by a job. One that was never started needs no job."""
    batch = Batch.objects.select_for_update().get(pk=batch.pk)
    if batch.state == "waiting":
        intake.discard_upload(batch)
        batch.delete()
        return None
    if removing.is_used(batch):
        raise Conflict("This batch cannot be deleted, because a round uses its articles.")
    batch.ready, batch.deleting = False, True
    return _take_over(batch, "corpus.delete", by, foreground=False)


def reindex() -> int:
    """Rebuild every article's terms and the search index in the foreground, and return the number of articles."""
    return int(console.run(queueing.start("corpus.reindex", foreground=True))["articles"])


def _take_over(batch: Batch, kind: str, by: "User | None", foreground: bool) -> Job:
    if batch.job and batch.job.kind.startswith("corpus."):
        queueing.cancel(batch.job)  # A killed command's job still looks alive until its lease runs out.
    batch.job = queueing.start(kind, by=by, foreground=foreground, batch_id=batch.pk)
    batch.save(update_fields=["job", "ready", "deleting", "share_at_start"])
    return batch.job
