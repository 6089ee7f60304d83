"""The tantivy index on disk: its fields, and safe ways to read, change and replace it."""

import ctypes
import errno
import os
import platform
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db.models import Sum
from filelock import FileLock
from tantivy import Index, IndexWriter, Schema, SchemaBuilder, Searcher

from corpus.models import Batch, Chunk
from jobs.errors import Conflict

_WRITER_MEMORY = 200_000_000
_LEAST_FREE_BYTES = 1 << 20


def _schema() -> Schema:
    fields = SchemaBuilder()
    for name in ("title", "text"):
        fields.add_text_field(name, tokenizer_name="whitespace")
    fields.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    for name in ("lang", "source", "type"):
        fields.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for name in ("pk", "group", "day"):
        fields.add_integer_field(name, fast=True)
    for name in ("batch", "chunk", "copy_key"):
        fields.add_integer_field(name, indexed=True)
    return fields.build()


SCHEMA = _schema()


def folder() -> Path:
    return Path(settings.CLTC_HOME, "index")


def unusable() -> Conflict:
    return Conflict("The search index is missing or damaged. Run `cltc reindex` to build it again.")


@contextmanager
def reading() -> Iterator[Searcher]:
    """Yield the index as last committed. It is opened afresh, so that damage shows as a message and at once."""
    expected = Batch.objects.filter(ready=True).aggregate(articles=Sum("imported", default=0))["articles"]
    with _explained():
        searcher = _open(folder()).searcher() if expected or folder().exists() else Index(SCHEMA).searcher()
        if searcher.num_docs < expected:
            raise unusable()
        yield searcher


@contextmanager
def writing() -> Iterator[tuple[IndexWriter, Searcher]]:
    """Yield the one writer, and the index as it was before. Every change is committed on leaving, or none is."""
    with _lock(), _explained():
        if not folder().exists():
            if Chunk.objects.filter(indexed_revision__gt=0).exists():
                raise unusable()
            with _aside():
                pass
        index = _open(folder())
        with _writer(index) as writer:
            yield writer, index.searcher()


@contextmanager
def replacing() -> Iterator[IndexWriter]:
    """Yield a writer to an empty index, which takes the place of the present one once it is whole."""
    with _lock(), _explained(), _aside() as index, _writer(index) as writer:
        yield writer


def _lock() -> FileLock:
    return FileLock(folder().with_suffix(".lock"))


def _open(path: Path) -> Index:
    index = Index.open(str(path))
    index.config_reader("manual")
    if index.schema != SCHEMA:
        raise unusable()
    return index


@contextmanager
def _writer(index: Index) -> Iterator[IndexWriter]:
    # One thread keeps up with the Python that feeds it, and keeps the articles in order.
    writer = index.writer(_WRITER_MEMORY, num_threads=1)
    try:
        yield writer
        writer.commit()
    finally:
        writer.wait_merging_threads()
        _give_memory_back()


def _give_memory_back() -> None:
    """Each writer has new threads, and glibc would keep what every one of them freed."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


@contextmanager
def _aside() -> Iterator[Index]:
    new, old = folder().with_suffix(".new"), folder().with_suffix(".old")
    try:
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)
        new.mkdir()
        with _explained():  # Before the clean-up frees the space whose lack it looks for.
            yield Index(SCHEMA, str(new))
        if folder().exists():
            folder().rename(old)
        new.rename(folder())
    finally:
        for leftover in (new, old):
            shutil.rmtree(leftover, ignore_errors=True)


@contextmanager
def _explained() -> Iterator[None]:
    """Tantivy reports every fault as a bare ValueError, or as a Rust panic, whose class cannot be imported."""
    try:
        yield
    except BaseException as error:
        if type(error) is not ValueError and type(error).__name__ != "PanicException":
            raise
        if f"os error {errno.ENOSPC}" in str(error) or shutil.disk_usage(settings.CLTC_HOME).free < _LEAST_FREE_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC)) from error
        raise unusable() from error
