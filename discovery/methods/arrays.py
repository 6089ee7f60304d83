"""Array types, and the few operations that every method needs."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Vectors = NDArray[np.floating[Any]]
Indexes = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Sparse: TypeAlias = sparse.csr_array
Rows = Any
"""One row an article: `Vectors` or `Sparse`."""

_VALUES_PER_THREAD = 250_000


def with_values(matrix: Sparse, values: Vectors) -> Sparse:
    """Return a matrix that has other values in the same cells."""
    return Sparse((values, matrix.indices.copy(), matrix.indptr), matrix.shape)  # SciPy sorts indices in place


def lengths(rows: Rows) -> Vectors:
    if sparse.issparse(rows):
        return np.sqrt(with_values(rows, rows.data**2).sum(axis=1))  # `power` would sort each row first
    return np.sqrt(np.einsum("ij,ij->i", rows, rows))


def inverse(values: Vectors) -> Vectors:
    """Return 1 / values, and 0 where a value is too small to have a direction."""
    return np.divide(1, values, out=np.zeros_like(values), where=values > 1e-6)


def scale_rows(rows: Rows, factors: Vectors) -> Rows:
    if sparse.issparse(rows):
        return with_values(rows, rows.data * factors.repeat(np.diff(rows.indptr)))
    return rows * factors[:, None]


def scale_columns(matrix: Sparse, factors: Vectors) -> Sparse:
    return Sparse(matrix @ sparse.diags_array(factors.astype(matrix.dtype)))


def unit(rows: Rows) -> Rows:
    """Scale each row to length 1. An empty row stays empty."""
    return scale_rows(rows, inverse(lengths(rows)))


def dense(rows: Rows) -> Vectors:
    return rows.toarray() if sparse.issparse(rows) else rows


def cluster_sums(rows: Rows, labels: Indexes, clusters: int) -> Rows:
    count = len(labels)
    membership = Sparse((np.ones(count, rows.dtype), (labels, np.arange(count, dtype=np.int32))), (clusters, count))
    return membership @ rows


def row_blocks(matrix: Sparse, values: int) -> list[slice]:
    """Cut a matrix into runs of rows that hold about so many values each."""
    cuts = matrix.indptr.searchsorted(np.arange(values, matrix.nnz, values)).tolist()
    return [slice(start, stop) for start, stop in pairwise([0, *cuts, matrix.shape[0]])]


def product(matrix: Sparse, vectors: Vectors) -> Vectors:
    """Return `matrix @ vectors`, on every core where that is large: SciPy would use one."""
    if len(blocks := row_blocks(matrix, _VALUES_PER_THREAD)) == 1:
        return matrix @ vectors
    result = np.empty((matrix.shape[0], vectors.shape[1]), vectors.dtype)

    def fill(rows: slice) -> None:
        result[rows] = matrix[rows] @ vectors

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(fill, blocks))
    return result


def sample(count: int, most: int, seed: int) -> Indexes:
    """Return up to `most` of the numbers below `count`, in order."""
    return np.sort(np.random.default_rng(seed).permutation(count)[:most])


def language_means(vectors: Vectors, chinese: Mask) -> Vectors:
    """Return the English and the Chinese mean, shrunk so that a language's only article does not cancel itself."""
    return np.stack(
        [(rows.astype(vectors.dtype) @ vectors) / np.float32(rows.sum() + 1) for rows in (~chinese, chinese)]
    )


def centre_languages(vectors: Vectors, chinese: Mask) -> Vectors:
    """Take away what an article has only by being Chinese or English."""
    return vectors - language_means(vectors, chinese)[chinese.astype(int)]
