"""Nearest neighbours by cosine: exact among few articles, and within the nearest k-means cells among many."""

import faiss
import numpy as np
from scipy import sparse

from discovery.methods.arrays import Indexes, Mask, Rows, Sparse, Vectors, dense

EXACT_ARTICLES = 8000
_ROWS_AT_ONCE = 1000
_CELL_SIZE = 200
_CELLS_PROBED = 3
_COSINE = faiss.METRIC_INNER_PRODUCT


def neighbour_graph(rows: Rows, count: int, chinese: Mask | None = None) -> Sparse:
    """Join each unit row to its `count` nearest others, weighted by similarity; in each language, if given."""
    total = rows.shape[0]
    groups = [np.arange(total)] if chinese is None else [np.flatnonzero(chinese), np.flatnonzero(~chinese)]
    graph = Sparse((total, total), dtype=np.float32)
    for group in filter(len, groups):
        similarities, found = _nearest(rows, rows[group], min(count + 1, len(group)))
        sources, targets = np.arange(total)[:, None], group[found]
        others = targets != sources
        kept = others & (others.cumsum(axis=1) <= count) & (similarities > 0)
        graph += Sparse((similarities[kept], (np.nonzero(kept)[0], targets[kept])), (total, total), np.float32)
    return graph


def _nearest(queries: Rows, items: Rows, count: int) -> tuple[Vectors, Indexes]:
    """Return the similarities and positions of each query's nearest items, nearest first."""
    if sparse.issparse(items):
        return _nearest_sparse(queries, items, count)
    if len(items) <= EXACT_ARTICLES:
        return faiss.knn(queries, items, count, _COSINE)
    return _nearest_by_cells(queries, items, count)


def _nearest_by_cells(queries: Vectors, items: Vectors, count: int) -> tuple[Vectors, Indexes]:
    """Search each query's nearest cells, a cell at a time: that is a matrix product, where faiss's IVF loops."""
    cells = faiss.Kmeans(items.shape[1], len(items) // _CELL_SIZE, niter=5, spherical=True, max_points_per_centroid=50)
    cells.train(items)
    homes, probed = cells.assign(items)[1], cells.index.search(queries, _CELLS_PROBED)[1]
    similarities = np.zeros((*probed.shape, count), np.float32)
    found = np.zeros(similarities.shape, np.int32)
    for cell in np.unique(homes):
        members = np.flatnonzero(homes == cell)
        asking, probe = np.divmod(np.flatnonzero(probed == cell), _CELLS_PROBED)
        similarities[asking, probe], nearest = faiss.knn(queries[asking], items[members], count, _COSINE)
        found[asking, probe] = members[nearest]
    return _best(similarities.reshape(len(queries), -1), found.reshape(len(queries), -1), count)


def _nearest_sparse(queries: Sparse, items: Sparse, count: int) -> tuple[Vectors, Indexes]:
    positions = np.arange(items.shape[0])[None]
    blocks = (queries[start : start + _ROWS_AT_ONCE] for start in range(0, queries.shape[0], _ROWS_AT_ONCE))
    similarities, found = zip(*(_best(dense(block @ items.T), positions, count) for block in blocks), strict=True)
    return np.vstack(similarities), np.vstack(found)


def _best(similarities: Vectors, positions: Indexes, count: int) -> tuple[Vectors, Indexes]:
    best = np.argsort(-similarities, axis=1, kind="stable")[:, :count]
    return np.take_along_axis(similarities, best, axis=1), np.take_along_axis(positions, best, axis=1)
