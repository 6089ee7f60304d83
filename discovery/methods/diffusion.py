"""The default clustering: blend each article with its neighbours in both languages, then group the blends."""

import faiss
import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from discovery.methods.arrays import Indexes, Mask, Vectors, cluster_sums, product, sample, unit
from discovery.methods.bisecting import REFINEMENT_PASSES, refine
from discovery.methods.neighbours import neighbour_graph

FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 3, 30
BLENDS = 3
SHARPNESS = 1.5
ACROSS_LANGUAGES = 1.5
"""Translation loses words, so a neighbour in the other language is closer than it measures."""
MERGED_ARTICLES = 4000
"""Ward's method finds small topics that k-means misses, but it needs every pair's distance."""
# Budgets that hold the time down on large sets.
_EDGES = 3_000_000
_COMPARISONS = 60_000_000


def cluster(vectors: Vectors, chinese: Mask, clusters: int, seed: int) -> Indexes:
    return group(vectors, blend(vectors, chinese, clusters), clusters, seed)


def blend(vectors: Vectors, chinese: Mask, clusters: int) -> Vectors:
    """Average each article with as many neighbours in each language as a cluster would hold."""
    wanted = min(len(vectors) // (2 * clusters), _EDGES // (2 * len(vectors)), MOST_NEIGHBOURS)
    graph = neighbour_graph(vectors, max(wanted, FEWEST_NEIGHBOURS), chinese)
    graph.data **= SHARPNESS
    graph.data[np.repeat(chinese, np.diff(graph.indptr)) != chinese[graph.indices]] *= ACROSS_LANGUAGES
    graph = graph + graph.T
    for _ in range(BLENDS):
        vectors = unit(vectors + unit(product(graph, vectors)))
    return vectors


def group(vectors: Vectors, blended: Vectors, clusters: int, seed: int) -> Indexes:
    """Group the blends, then let each article's own words have the last say on where it belongs."""
    if clusters >= len(vectors):
        return np.arange(len(vectors))
    random = np.random.default_rng(seed)
    passes = min(REFINEMENT_PASSES, _COMPARISONS // (len(vectors) * clusters))
    merged = sample(len(vectors), max(MERGED_ARTICLES, 2 * clusters), seed)
    labels = _merge(blended[merged], clusters)
    if len(merged) == len(vectors):
        labels = refine(blended, labels, random, passes)
    else:
        means = faiss.Kmeans(vectors.shape[1], clusters, niter=6, spherical=True, seed=seed, min_points_per_centroid=1)
        means.train(blended, init_centroids=unit(cluster_sums(blended[merged], labels, clusters)))
        labels = np.unique(means.assign(blended)[1], return_inverse=True)[1]
    return refine(unit(vectors + blended / 2), labels, random, passes)


def _merge(vectors: Vectors, clusters: int) -> Indexes:
    """Stop Ward's merging at so many clusters, exactly so many even where merges tie."""
    distances = np.sqrt(np.maximum(2 - 2 * squareform(vectors @ vectors.T, checks=False), 0))
    tree = hierarchy.ward(distances)
    tree[:, 2] = np.arange(len(tree))
    return hierarchy.fcluster(tree, clusters, "maxclust") - 1
