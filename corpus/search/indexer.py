"""The one indexer. It takes up analysed chunks in the order of their files, groups their copies and adds them."""

import datetime
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby, takewhile

from django.db.models import F, Q, QuerySet
from tantivy import Document, IndexWriter

from corpus.analysis import in_chunk
from corpus.models import CHUNK_SIZE, Analysis, Article, Batch, Chunk
from corpus.search import index
from corpus.search.grouping import Grouper
from corpus.search.tokens import tokens
from corpus.terms import stored_terms
from corpus.text.copies import Sketch
from corpus.text.folding import fold, fold_many

CHUNKS_PER_COMMIT = 60


@dataclass(slots=True)
class Entry:
    """What the index is told about an article."""

    pk: int
    batch_id: int
    lang: str
    date: datetime.date | None
    source: str
    type: str
    copy_of: int | None
    title: str
    text: str
    terms: str
    text_start: int
    sketch: Sketch


def waiting(batch: Batch | None) -> QuerySet[Chunk]:
    """Return the chunks to index: those of `batch`, and those of ready batches that have changed since."""
    behind = Chunk.objects.filter(indexed_revision__lt=F("revision"))
    return behind.filter(Q(batch=batch) | Q(batch__ready=True)).order_by("pk")


def index_some(batch: Batch | None, report: Callable[[int], None], patience: float = 0) -> bool:
    """Index the next few waiting chunks with one commit. If it is cut short, the next call does them again.

    Return False if it stopped at a chunk that was not analysed within `patience` seconds.
    """
    indexed: list[Chunk] = []
    with index.writing() as (writer, searcher):
        chunks = list(waiting(batch)[:CHUNKS_PER_COMMIT])
        grouper = Grouper(searcher)
        for chunk in takewhile(partial(_is_analysed, patience=patience), chunks):
            report(len(indexed))
            entries = _entries(Article.objects.filter(in_chunk(chunk.pk)))
            grouper.group(chunk, entries)
            writer.delete_documents_by_term("chunk", chunk.pk)
            _add(writer, entries)
            indexed.append(chunk)
    for revision, same in groupby(indexed, lambda chunk: chunk.revision):
        Chunk.objects.filter(pk__in=[chunk.pk for chunk in same]).update(indexed_revision=revision)
    return indexed == chunks


def _is_analysed(chunk: Chunk, patience: float) -> bool:
    deadline = time.monotonic() + patience
    while not (chunk.analysed or Chunk.objects.filter(pk=chunk.pk, analysed=True).exists()):
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.05)
    return True


def drop(batch: Batch) -> None:
    with index.writing() as (writer, _):
        writer.delete_documents_by_term("batch", batch.pk)


def rebuild(report: Callable[[int], None] = lambda done: None) -> int:
    """Build the whole index aside, put it in place and return its size. Groups of copies stay as they are."""
    done = 0
    with index.replacing() as writer:
        ungrouped = set(Chunk.objects.filter(grouped=False).values_list("pk", flat=True))
        for page in _pages():
            entries = [entry for entry in page if entry.pk // CHUNK_SIZE not in ungrouped]
            _add(writer, entries)
            report(done := done + len(entries))
    return done


def _pages() -> Iterator[list[Entry]]:
    last = 0
    while entries := _entries(Article.objects.filter(pk__gt=last), CHUNK_SIZE):
        yield entries
        last = entries[-1].pk


def _entries(articles: QuerySet[Article], limit: int | None = None) -> list[Entry]:
    fields = ("pk", "batch_id", "lang", "date", "source", "type", "copy_of", "title", "text")
    rows = list(articles.order_by("pk").values_list(*fields)[:limit])
    if not rows:
        return []
    analyses = Analysis.objects.filter(pk__gte=rows[0][0], pk__lte=rows[-1][0])
    analysed = {
        pk: (terms, text_start, Sketch.unpack(sketch))
        for pk, terms, text_start, sketch in analyses.values_list("pk", "terms", "text_start", "sketch")
    }
    for pk in (row[0] for row in rows if row[0] not in analysed):
        analysed[pk] = (next(stored_terms([pk])), 0, Sketch(0, []))
    return [Entry(*row + analysed[row[0]]) for row in rows]


def _add(writer: IndexWriter, entries: list[Entry]) -> None:
    for entry, text in zip(entries, fold_many([entry.text for entry in entries]), strict=True):
        document = Document()
        title = tokens(fold(entry.title))
        document.add_text("title", title)
        # A field's values are kept apart, so no phrase runs from the title into the text.
        document.add_text("text", title)
        document.add_text("text", tokens(text))
        if entry.lang == "zh":
            document.add_text("terms", entry.terms)
        document.add_text("lang", entry.lang)
        document.add_text("source", entry.source)
        document.add_text("type", entry.type)
        document.add_integer("pk", entry.pk)
        document.add_integer("group", entry.copy_of or entry.pk)
        document.add_integer("batch", entry.batch_id)
        document.add_integer("chunk", entry.pk // CHUNK_SIZE)
        if entry.date:
            document.add_integer("day", entry.date.toordinal())
        if entry.sketch.keys and not entry.copy_of:
            for key in (entry.sketch.figures, *entry.sketch.keys):
                document.add_integer("copy_key", key)
        writer.add_document(document)
