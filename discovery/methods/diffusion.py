"""The default clustering: blend each article with its neighbours in both languages, then group the blends."""

import faiss
import numpy as np
from scipy.cluster import hierarchy

from discovery.methods.arrays import Indexes, Mask, Vectors, cluster_sums, unit
from discovery.methods.neighbours import neighbour_graph

MERGED_ARTICLES = 5000


def blend(vectors: Vectors, chinese: Mask, clusters: int) -> Vectors:
    graph = neighbour_graph(vectors, int(np.clip(len(vectors) / clusters / 2, 3, 15)), chinese)
    graph = graph + graph.T
    for _ in range(2):
        vectors = unit(vectors + unit(graph @ vectors))
    return vectors


def group(vectors: Vectors, clusters: int, seed: int) -> Indexes:
    if clusters >= len(vectors):
        return np.arange(len(vectors))
    if len(vectors) <= MERGED_ARTICLES:
        labels = hierarchy.fcluster(hierarchy.ward(vectors), clusters, "maxclust") - 1
        centroids = unit(cluster_sums(vectors, labels, clusters))
    else:
        centroids = None
    means = faiss.Kmeans(vectors.shape[1], clusters, niter=10, spherical=True, seed=seed, min_points_per_centroid=1)
    means.train(vectors, init_centroids=centroids)
    return means.assign(vectors)[1]
