"""The passes of a build that count, and the holding out of pages from what they counted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from linking import stages
from linking.index import arrays, contexts, graph
from linking.index.arrays import Array
from linking.index.catalog import Catalog
from linking.index.contexts import Contexts
from linking.index.counts import Counts, Scan
from linking.index.documents import Document
from linking.index.mentions import Mentions, MentionWriter
from linking.index.tables import Tables
from linking.readers.records import ENGLISH, LANGUAGES

Pass = Callable[[str], Iterator[list[Document]]]
"""Goes through the wiki's pages once more, for the stage that it names."""


def gather(folder: Path, catalog: Catalog, each_batch: Pass) -> Tables:
    """Write the tables of an index, in three passes over the pages."""
    page_count = len(catalog.langs)
    _write_pages(folder, catalog)

    writer = MentionWriter(folder, catalog)
    for documents in each_batch(stages.MENTIONS):
        writer.add_anchors(documents)
    writer.add_titles()
    writer.finish()
    mentions = Mentions(folder)

    counts = Counts.create(folder, mentions, page_count)
    for documents in each_batch(stages.KEYNESS):
        counts.add(Scan(mentions, documents))
    common_words = counts.common_words()
    sampled = _context_sample(catalog)
    arrays.save(folder, common_words=common_words, context_sample=sampled)

    context_counts = Contexts.create(folder, catalog.characters)
    with graph.recording(folder, page_count, common_words) as record:
        for documents in each_batch(stages.GRAPH):
            scan = Scan(mentions, documents)
            record(scan)
            context_counts.add(scan, common_words, sampled)
    graph.finish(folder, mentions, counts)
    return Tables(folder, writable=True)


def _write_pages(folder: Path, catalog: Catalog) -> None:
    concepts = catalog.concepts[:-1]
    versions = np.full((len(concepts), len(LANGUAGES)), -1, np.int32)
    kept = (concepts >= 0).nonzero()[0]
    versions[concepts[kept], catalog.langs[kept]] = kept
    arrays.save(
        folder,
        page_langs=catalog.langs,
        page_concepts=concepts,
        page_versions=versions,
        page_is_target=catalog.targets(),
    )


def _context_sample(catalog: Catalog) -> Array:
    """Choose the pages whose contexts are counted: all, or on a large wiki a sample with little English in it."""
    room = contexts.MOST_CHARACTERS / max(catalog.characters, 1) * len(catalog.langs)
    draws = np.random.default_rng(0).random(len(catalog.langs)) * np.where(catalog.langs == ENGLISH, 20, 1)
    return draws.argsort().argsort() < room


@contextmanager
def without(tables: Tables, documents: list[Document]) -> Iterator[None]:
    """Make the tables look, for a while, as if these pages had never been in the wiki, nor any link to them."""
    sampled = arrays.load(tables.folder, "context_sample")
    scans = [Scan(tables.mentions, documents[first : first + 50]) for first in range(0, len(documents), 50)]
    pages = [page for document in documents for page in (document.number, tables.concepts[document.number])]

    def add(sign: int) -> None:
        tables.present[pages] = sign > 0
        for scan in scans:
            tables.counts.add(scan, sign)
            tables.contexts.add(scan, tables.common_words, sampled, sign)

    add(-1)
    try:
        yield
    finally:
        add(1)
