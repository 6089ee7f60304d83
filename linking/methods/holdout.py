"""Pages to learn from. Each is seen as a new article would be: the index forgets it first, in every language."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from linking.index import statistics
from linking.index.arrays import Array
from linking.index.documents import NO_LINKS, Document
from linking.index.tables import Tables
from linking.readers.records import LANGUAGES

PAGES = {"en": 400, "zh": 2200, "ja": 2200}
FOLDS = 25
"""Pages are held out a few at a time, so that even a small wiki lends all its pages and keeps its statistics."""


class Example(NamedTuple):
    document: Document
    """Without its links."""
    links: Array
    """Rows of start, end and target: the links that could be found."""

    @property
    def targets(self) -> set[int]:
        return set(self.links[:, 2].tolist())


class Holdout:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._draws = np.random.default_rng(0).random(len(tables.langs))
        has_links = np.diff(tables.graph.page_senses.starts) > 0
        self._chosen = np.zeros(len(tables.langs), bool)
        for code, lang in enumerate(LANGUAGES):
            pages = (has_links & (tables.langs == code)).nonzero()[0]
            self._chosen[pages[np.argsort(self._draws[tables.concepts[pages]])[: PAGES[lang]]]] = True
        self._concepts = set(tables.concepts[self._chosen].tolist())
        self._folds: list[list[Document]] = [[] for _ in range(FOLDS)]

    def __len__(self) -> int:
        return int(self._chosen.sum())

    def collecting(self, batches: Iterable[list[Document]]) -> Iterator[list[Document]]:
        """Pass the batches on, keeping the chosen pages and their counterparts."""
        for documents in batches:
            for document in documents:
                if (concept := int(self._tables.concepts[document.number])) in self._concepts:
                    self._folds[int(self._draws[concept] * 1e9) % FOLDS].append(document)
            yield documents

    def examples(self) -> Iterator[Example]:
        """Yield the examples. Each is absent from the tables until the next one is asked for."""
        tables = self._tables
        for documents in filter(None, self._folds):
            with statistics.without(tables, documents):
                for document in documents:
                    targets = document.links[:, 2]
                    links = document.links[tables.present[targets] & tables.is_target[targets]]
                    if self._chosen[document.number] and len(links):
                        yield Example(document._replace(links=NO_LINKS), links)
