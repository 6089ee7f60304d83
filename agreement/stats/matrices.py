"""Products of sparse matrices, without SciPy where they are small: loading it takes as long as a whole report."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

_LARGEST_DENSE = 100_000
_BAND = 32


class Entries(NamedTuple):
    """A sparse matrix. Values in the same place add up."""

    height: int
    rows: Ints
    columns: Ints
    values: Floats

    def added_up(self, weights: Floats, group_of: Ints) -> Floats:
        """Return a column for each group of columns: their sum, with each multiplied by its weight."""
        width = int(group_of.max()) + 1
        places = self.rows * width + group_of[self.columns]
        sums = np.bincount(places, self.values * weights[self.columns], self.height * width)
        return sums.astype(float, copy=False).reshape(self.height, width)

    def matrix(self, width: int) -> Any:
        if self.height * width <= _LARGEST_DENSE:
            return self.added_up(np.ones(width), np.arange(width))
        from scipy.sparse import csc_array

        return csc_array((self.values, (self.rows, self.columns)), (self.height, width))


def banded_product(left: Floats, right: Floats) -> Floats:
    """Return `left @ right`, several times faster if neighbouring rows of `left` are zero in most of its columns."""
    product = np.empty((len(left), right.shape[1]))
    for start in range(0, len(left), _BAND):
        band = left[start : start + _BAND]
        used = band.any(axis=0)
        np.matmul(band[:, used], right[used], out=product[start : start + _BAND])
    return product
