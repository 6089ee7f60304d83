"""The jobs that import, delete and reindex. Whatever touches the search index runs on the host that holds it."""

from django.db.models import F
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop
from more_itertools import chunked

from corpus import analysis, signals
from corpus.importing import account, intake, removing, services, storing
from corpus.models import CHUNK_SIZE, Article, Batch, Part
from corpus.search import index, indexer
from jobs import registry
from jobs.running import Run

CHUNKS_PER_JOB = 5
CHUNKS_DELETED_PER_TURN = 40
PATIENCE = 5.0  # seconds that the indexer waits for a chunk's analysis before it gives its slot back


@registry.handler("corpus.import", title=_("Import"), queue=registry.QUICK)
def import_batch(run: Run, batch_id: int) -> dict[str, int]:
    batch = Batch.objects.get(pk=batch_id)
    if unread := list(batch.parts.filter(stored=False).order_by("pk").values_list("pk", flat=True)):
        with index.reading():  # A damaged index should stop an import now, and not hours later.
            pass
        run.progress(0, len(unread), gettext_noop("Reading the files"))
        run.parts("corpus.store", [{"part_id": part_id} for part_id in unread])
    _index(run, batch)
    return account.counts(services.finish(run, batch))


@registry.handler("corpus.store", title=_("Read files"))
def store_part(run: Run, part_id: int) -> None:
    storing.store(Part.objects.get(pk=part_id), lambda: run.progress(0, 0))


@registry.handler("corpus.analyse", title=_("Analyse articles"))
def analyse_chunks(run: Run, chunk_ids: list[int]) -> None:
    for done, chunk_id in enumerate(chunk_ids):
        run.progress(done, len(chunk_ids))
        analysis.analyse(chunk_id)


@registry.handler("corpus.delete", title=_("Delete a batch"), queue=registry.QUICK)
def delete_batch(run: Run, batch_id: int) -> None:
    batch = Batch.objects.get(pk=batch_id)
    while chunk_ids := list(batch.chunks.order_by("-pk").values_list("pk", flat=True)[:CHUNKS_DELETED_PER_TURN]):
        for chunk_id in chunk_ids:
            run.progress(0, 0)
            removing.remove_chunk(chunk_id)
        run.take_turns()
    indexer.drop(batch)
    _index(run, None)
    intake.discard_upload(batch)
    run.conclude(lambda: batch.delete()[0])


@registry.handler("corpus.reindex", title=_("Rebuild the search index"), queue=registry.QUICK)
def reindex(run: Run) -> dict[str, int]:
    chunk_ids = Article.objects.annotate(chunk=F("pk") / CHUNK_SIZE).values_list("chunk", flat=True)
    _await_analysis(run, _shares(list(chunk_ids.order_by("chunk").distinct())))
    total = Article.objects.count()
    indexed = indexer.rebuild(lambda done: run.progress(done, total, gettext_noop("Indexing")))
    signals.reindexed.send(Article)
    return {"articles": indexed}


def _shares(chunk_ids: list[int]) -> list[dict[str, list[int]]]:
    return [{"chunk_ids": some} for some in chunked(chunk_ids, CHUNKS_PER_JOB)]


def _await_analysis(run: Run, shares: list[dict[str, list[int]]]) -> None:
    run.progress(0, len(shares), gettext_noop("Analysing the words"))
    run.parts("corpus.analyse", shares)


def _index(run: Run, batch: Batch | None) -> None:
    """Have workers analyse the waiting chunks, and index them close behind."""
    waiting = indexer.waiting(batch)
    shares = _shares(list(waiting.filter(analysed=False).values_list("pk", flat=True)))
    if shares and not run.share_out("corpus.analyse", shares):
        _await_analysis(run, shares)
    while left := waiting.count():
        total = max(left, batch.chunks.count() if batch else 0)

        def report(done: int, before: int = total - left, total: int = total) -> None:
            run.progress(before + done, total, gettext_noop("Grouping copies and indexing"))

        if not indexer.index_some(batch, report, PATIENCE):
            _await_analysis(run, shares)
        elif waiting.exists():
            run.take_turns()
