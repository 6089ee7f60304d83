"""How well a clustering matches known topics: the paper's equations 5 to 8 (Zhao and Karypis 2001), and NMI."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import entr

from discovery.methods.arrays import Indexes


class Scores(NamedTuple):
    entropy: float
    purity: float
    nmi: float


def score(topics: Sequence[str], clusters: Indexes | Sequence[int]) -> Scores:
    table = contingency(topics, clusters)
    return Scores(entropy(table), purity(table), nmi(table))


def contingency(topics: Sequence[str], clusters: Indexes | Sequence[int]) -> Indexes:
    """Count the articles of each topic (columns) in each cluster (rows)."""
    rows, columns = (np.unique(labels, return_inverse=True)[1] for labels in (clusters, topics))
    table = np.zeros((rows.max() + 1, columns.max() + 1), np.int64)
    np.add.at(table, (rows, columns), 1)
    return table


def entropy(table: Indexes) -> float:
    """Return the clusters' mean entropy over log q, weighted by size: 0 is best. One topic cannot be mixed."""
    if (topics := table.shape[1]) == 1:
        return 0.0
    return max(0.0, _information(table) - _information(table.sum(axis=1))) / math.log(topics)


def purity(table: Indexes) -> float:
    """Return the share of articles that are in their cluster's largest topic."""
    return float(table.max(axis=1).sum() / table.sum())


def nmi(table: Indexes) -> float:
    """Return the mutual information of clusters and topics over the arithmetic mean of their entropies."""
    apart = _information(table.sum(axis=1)) + _information(table.sum(axis=0))
    return max(0.0, 2 * (apart - _information(table)) / apart) if apart else 1.0


def _information(counts: Indexes) -> float:
    return float(entr(counts / counts.sum()).sum())
