"""Bisecting k-means with CLUTO's I2 criterion: the sum, over clusters, of the length of their rows' sum."""

from collections.abc import Callable

import numpy as np

from discovery.methods.arrays import Indexes, Mask, Rows, Vectors, cluster_sums, dense, lengths

TRIALS = 10
BISECTION_PASSES = 12
REFINEMENT_PASSES = 40
MOVING_SHARE = 0.8
"""Rows move together for speed. If all that want to did so, two of them could swap places for ever."""
_ROWS_AT_ONCE = 1000

Bisect = Callable[[Indexes], tuple[float, Mask]]
"""Takes a cluster's members. Returns the merit of its best split, and which members are in one half."""


def cluster(rows: Rows, clusters: int, seed: int) -> Indexes:
    """Cluster unit rows as CLUTO's `rbr` does: always make the split that gains most, then refine all clusters."""
    random = np.random.default_rng(seed)
    labels = split_repeatedly(rows.shape[0], clusters, lambda members: _bisect(rows[members], random))
    return refine(rows, labels, random)


def i2(rows: Rows, labels: Indexes) -> float:
    return float(lengths(cluster_sums(rows, labels, labels.max() + 1)).sum(dtype=np.float64))


def split_repeatedly(count: int, clusters: int, bisect: Bisect) -> Indexes:
    """Begin with one cluster, and make the split of highest merit until there are enough."""
    labels = np.zeros(count, np.int32)
    splits: dict[int, tuple[float, Indexes]] = {}
    changed = [0]
    for new in range(1, min(clusters, count)):
        for label in changed:
            if len(members := np.flatnonzero(labels == label)) > 1:
                merit, half = bisect(members)
                if half.all() or not half.any():  # identical rows: any split is as good, and all come last
                    merit, half = -np.inf, np.arange(len(members)) < len(members) // 2
                splits[label] = merit, members[half]
        best = max(splits, key=lambda label: splits[label][0])
        labels[splits.pop(best)[1]] = new
        changed = [best, new]
    return labels


def refine(rows: Rows, labels: Indexes, random: np.random.Generator, passes: int = REFINEMENT_PASSES) -> Indexes:
    """Move rows between clusters while that raises I2. No cluster is left empty."""
    clusters = labels.max() + 1
    best, share = i2(rows, labels), MOVING_SHARE
    wanted = None
    for _ in range(passes):
        if wanted is None:
            wanted = _best_moves(rows, labels, clusters)
        if (wanted == labels).all():
            break
        tried = np.where(random.random(len(labels)) < share, wanted, labels)
        if np.bincount(tried, minlength=clusters).all() and (value := i2(rows, tried)) >= best:
            labels, best, wanted = tried, value, None
        else:
            share /= 2
    return labels


def _best_moves(rows: Rows, labels: Indexes, clusters: int) -> Indexes:
    sums = dense(cluster_sums(rows, labels, clusters))
    sizes = lengths(sums)
    wanted = []
    for start in range(0, len(labels), _ROWS_AT_ONCE):
        own = labels[start : start + _ROWS_AT_ONCE]
        products = rows[start : start + _ROWS_AT_ONCE] @ sums.T
        each = np.arange(len(own))
        gains = _growth(sizes, products)
        gains[each, own] = 1e-5 - _growth(sizes[own], -products[each, own])
        wanted.append(gains.argmax(axis=1))
    return np.concatenate(wanted)


def _growth(size: Vectors, product: Vectors) -> Vectors:
    """Return how much a sum of this length grows by adding a unit row that has this product with it."""
    added = 2 * product + 1
    return added / (np.sqrt(np.maximum(size**2 + added, 0)) + size)


def _bisect(rows: Rows, random: np.random.Generator) -> tuple[float, Mask]:
    """Run all trials at once, one to a column, each from two random rows."""
    count = rows.shape[0]
    first = random.integers(count, size=TRIALS)
    second = (first + random.integers(1, count, size=TRIALS)) % count
    halves = rows @ dense(rows[first] - rows[second]).T > 0
    total = rows.sum(axis=0)
    with_total = (rows @ total)[:, None]
    best_value, best_half = -np.inf, halves[:, 0]
    for _ in range(BISECTION_PASSES):
        sums = rows.T @ halves.astype(rows.dtype)
        size, other_size = lengths(sums.T), lengths(total - sums.T)
        if (values := size + other_size).max() > best_value:
            best_value, best_half = values.max(), halves[:, values.argmax()]
        products = rows @ sums
        sign = np.where(halves, np.float32(-1), np.float32(1))
        gains = _growth(size, sign * products) + _growth(other_size, sign * (products - with_total))
        if not (gains > 1e-5).any():
            break
        halves = halves ^ ((gains > 1e-5) & (random.random(halves.shape, np.float32) < MOVING_SHARE))
    return float(best_value - np.linalg.norm(total)), best_half
