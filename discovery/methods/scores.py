"""How well a clustering matches known topics: the paper's equations 5 to 8 (Zhao and Karypis 2001), and NMI."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import stats
from sklearn.metrics.cluster import contingency_matrix, normalized_mutual_info_score

from discovery.methods.arrays import Indexes


class Scores(NamedTuple):
    entropy: float
    purity: float
    nmi: float


def score(topics: Sequence[str], clusters: Indexes | Sequence[int]) -> Scores:
    table = contingency_matrix(clusters, topics)
    return Scores(entropy(table), purity(table), normalized_mutual_info_score(topics, clusters))


def entropy(table: Indexes) -> float:
    """Return the mean entropy of the clusters (rows) over log q, weighted by size. One topic cannot be mixed."""
    if (topics := table.shape[1]) == 1:
        return 0.0
    return float(np.average(stats.entropy(table, base=topics, axis=1), weights=table.sum(axis=1)))


def purity(table: Indexes) -> float:
    """Return the share of articles that are in their cluster's largest topic."""
    return float(table.max(axis=1).sum() / table.sum())
