"""Choose pairs from a table of scores, and draw paired clusters toward each other."""

import faiss
import numpy as np

from discovery.methods.arrays import Indexes, Mask, Vectors, cluster_sums, unit

LEAST_COSINE = 0.2
LEAST_SHARE_OF_USUAL = 0.6
"""Cosines run high between translations and low between independent sources, so the bar follows the corpus."""
LEAST_SHARE_OF_BEST = 0.9
"""A cluster whose natural partner is taken stays unpaired, unless another is nearly as good."""
ROUNDS = 3


def best_first(table: Vectors, least: float) -> list[tuple[int, int]]:
    """Take the highest score whose row and column are still free, again and again, down to `least`."""
    rows, columns = np.nonzero(table >= least)
    order = np.argsort(-table[rows, columns], kind="stable")
    pairs: dict[int, int] = {}
    taken = set()
    for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        if row not in pairs and column not in taken:
            pairs[row] = column
            taken.add(column)
    return list(pairs.items())


def good_pairs(cosines: Vectors) -> list[tuple[int, int]]:
    best = np.maximum(cosines.max(axis=1, keepdims=True), cosines.max(axis=0))
    usual = float(np.median(cosines[cosines >= best]))
    return best_first(
        cosines * (cosines >= LEAST_SHARE_OF_BEST * best), max(LEAST_COSINE, LEAST_SHARE_OF_USUAL * usual)
    )


def draw_together(vectors: Vectors, blended: Vectors, chinese: Mask, labels: Indexes) -> Indexes:
    """Give each pair one centre and reassign the articles, so that its two sides come to have the same scope.

    Each language numbers its own clusters. One without a partner keeps its centre, so no pair is forced.
    """
    clusters = int(labels.max()) + 1
    first_of_language = clusters * chinese
    labels = labels.copy()
    for _ in range(ROUNDS):
        en, zh = np.split(unit(cluster_sums(vectors, labels + first_of_language, 2 * clusters)), 2)
        en_centres, zh_centres = np.split(unit(cluster_sums(blended, labels + first_of_language, 2 * clusters)), 2)
        for row, column in good_pairs(zh @ en.T):
            zh_centres[row] = en_centres[column] = zh_centres[row] + en_centres[column]
        for side, centres in ((chinese, zh_centres), (~chinese, en_centres)):
            labels[side] = faiss.knn(blended[side], unit(centres), 1, faiss.METRIC_INNER_PRODUCT)[1][:, 0]
    return labels
