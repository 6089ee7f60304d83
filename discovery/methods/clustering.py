"""Cluster articles of both languages together, by any of the methods."""

from functools import cached_property

import numpy as np

from corpus import lexicons
from discovery.methods import bisecting, cluto, diffusion, encoder, mincut
from discovery.methods.arrays import Indexes, Rows, Vectors, lengths
from discovery.methods.counts import Counts
from discovery.methods.space import Space


class Clusterer:
    """Holds one set of articles, so that several methods share the work of placing them."""

    def __init__(
        self,
        counts: Counts,
        seed: int = 0,
        *,
        lexicon: lexicons.Lexicon | None = None,
        is_matrix: bool = False,
        encoded: Vectors | None = None,
    ) -> None:
        self.counts, self.seed, self.lexicon, self.is_matrix, self.encoded = counts, seed, lexicon, is_matrix, encoded

    def cluster(self, clusters: int, method: str = "default") -> Indexes:
        """Return each article's cluster, the largest being 0. Articles with nothing to go by join that one."""
        # On a matrix, CLUTO's methods get CLUTO's weights, so that their results can be compared with its own.
        rows = cluto.weighted(self.counts) if self.is_matrix and method != "default" else self._vectors
        placed = np.flatnonzero(lengths(rows))
        labels = np.zeros(len(self.counts), np.int64)
        if len(placed):
            labels[placed] = _by_size(self._run(method, rows[placed], placed, min(clusters, len(placed))))
        return labels

    def _run(self, method: str, rows: Rows, placed: Indexes, clusters: int) -> Indexes:
        chinese = self.counts.chinese[placed]
        if method == "bisecting":
            return bisecting.cluster(rows, clusters, self.seed)
        if method == "graph":
            return mincut.cluster(rows, clusters, self.seed, chinese)
        return diffusion.cluster(rows, chinese, clusters, self.seed)

    @cached_property
    def _vectors(self) -> Vectors:
        lexicon = self.lexicon or (lexicons.Lexicon([]) if self.is_matrix else lexicons.load())
        vectors = Space.fit(self.counts, lexicon, self.seed).project(self.counts)
        return vectors if self.encoded is None else encoder.joined(vectors, self.encoded, self.counts)


def _by_size(labels: Indexes) -> Indexes:
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
