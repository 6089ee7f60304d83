"""The coefficients, each a function of a few sums over items.

Every sum is linear in the counts of the patterns. One sparse matrix therefore turns any number of samples, side by
side as columns, into their sums, and the estimate and its bootstrap draws go through the same formulas.

With changing pairs of annotators, observed agreement, pi and alpha pool over the items that have two or more labels.
Kappa's chance term is each pair's Cohen term on the items that they share, averaged by the number of those items.
On complete data these are the coefficients of Scott (1955) and Fleiss (1971), Cohen (1960) and Davies and Fleiss
(1982), Krippendorff (2004) and Gwet (2008).
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from agreement.stats.matrices import Entries, Floats, Ints
from agreement.stats.ratings import Pattern, Scale


class Sums(NamedTuple):
    """Sums over items, one column a sample. An item is paired if it has two or more labels."""

    paired_items: Floats
    agreement: Floats  # each item's share of agreeing pairs of labels
    mismatches: Floats  # the off-diagonal mass of Krippendorff's coincidence matrix
    distance: Floats  # the same, weighted by distance
    label_counts: Floats  # a row for each label, on paired items
    label_shares: Floats  # a row for each label: its share of each item, paired or not
    shared_items: Floats  # a row for each pair of annotators
    first_counts: Floats  # a row for each pair and label: how often the first of the pair gave it
    second_counts: Floats


class Formulas:
    """The coefficients for any sample drawn from the given patterns."""

    def __init__(self, patterns: Sequence[Pattern], scale: Scale) -> None:
        q = len(scale.labels)
        self._distances = _distance_matrix(scale)
        sizes = np.array([len(pattern) for pattern in patterns])
        item = np.repeat(np.arange(len(patterns)), sizes)
        annotator, label = _encode(patterns, scale)

        first, second = _pairs_within(item)
        pair_item, others = item[first], sizes[item[first]] - 1
        differ = label[first] != label[second]
        distance = differ if self._distances is None else self._distances[label[first], label[second]]
        pairs, pair = np.unique(annotator[first] * len(annotator) + annotator[second], return_inverse=True)
        cells, cell = np.unique(np.append(pair * q + label[first], pair * q + label[second]), return_inverse=True)
        self._pair_of_cell = cells // q

        # In the order of `Sums`: the block's height, then the row, pattern and value of its entries.
        top = np.zeros_like(first)
        blocks = [
            (1, np.zeros_like(sizes), np.arange(len(patterns)), sizes > 1),
            (1, top, pair_item, 2 * ~differ / (others * (others + 1))),
            (1, top, pair_item, 2 * differ / others),
            (1, top, pair_item, 2 * distance / others),
            (q, label, item, sizes[item] > 1),
            (q, label, item, 1 / sizes[item]),
            (len(pairs), pair, pair_item, top + 1),
            (len(cells), cell[: len(first)], pair_item, top + 1),
            (len(cells), cell[len(first) :], pair_item, top + 1),
        ]
        heights, rows, columns, values = zip(*blocks, strict=True)
        edges = list(accumulate(heights, initial=0))
        self._blocks = [slice(start, start + height) for start, height in zip(edges, heights, strict=False)]
        row = np.concatenate([block + start for block, start in zip(rows, edges, strict=False)])
        self.summing = Entries(edges[-1], row, np.concatenate(columns), np.concatenate(values))
        """Times the counts of the patterns, this gives the stacked `Sums` that the methods take."""

    def chance_matches(self, stacked: Floats) -> Floats:
        """Return how many items kappa expects to agree by chance. Added over topics, it is chance within topics."""
        sums = self._split(stacked)
        products = sums.first_counts * sums.second_counts
        products /= np.maximum(sums.shared_items, 1)[self._pair_of_cell]
        return sums.paired_items[0] * (products.sum(axis=0) / np.maximum(sums.shared_items.sum(axis=0), 1))

    def coefficients(self, stacked: Floats, chance_within_topics: Floats) -> dict[str, Floats]:
        """Return each coefficient for each column, as NaN where it is undefined."""
        sums = self._split(stacked)
        items, counts = sums.paired_items[0], sums.label_counts
        n, squares = counts.sum(axis=0), (counts * counts).sum(axis=0)
        unlike = n * n - squares
        apart = unlike if self._distances is None else (counts * (self._distances @ counts)).sum(axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):
            observed = sums.agreement[0] / items
            shares = sums.label_shares / sums.label_shares.sum(axis=0)
            return {
                "observed": observed,
                "pi": _beyond_chance(observed, squares / (n * n)),
                "kappa": _beyond_chance(observed, self.chance_matches(stacked) / items),
                "kappa_within": _beyond_chance(observed, chance_within_topics / items),
                "alpha": 1 - sums.mismatches[0] * (n - 1) / unlike,
                "alpha_weighted": 1 - sums.distance[0] * (n - 1) / apart,
                "ac1": _beyond_chance(observed, (shares * (1 - shares)).sum(axis=0) / (len(shares) - 1)),
            }

    def _split(self, stacked: Floats) -> Sums:
        return Sums(*(stacked[block] for block in self._blocks))


def _beyond_chance(observed: Floats, chance: Floats) -> Floats:
    return np.where(chance < 1 - 1e-12, (observed - chance) / (1 - chance), np.nan)


def _distance_matrix(scale: Scale) -> Floats | None:
    if scale.distances is None:
        return None
    return np.array([[scale.distances[a][b] for b in scale.labels] for a in scale.labels], dtype=float)


def _encode(patterns: Sequence[Pattern], scale: Scale) -> tuple[Ints, Ints]:
    """Number the annotator and the label of every entry of every pattern."""
    annotators: dict[str, int] = {}
    labels = {label: code for code, label in enumerate(scale.labels)}
    return (
        np.array([annotators.setdefault(name, len(annotators)) for pattern in patterns for name, _ in pattern]),
        np.array([labels[label] for pattern in patterns for _, label in pattern]),
    )


def _pairs_within(item: Ints) -> tuple[Ints, Ints]:
    """Return every pair of positions i < j that hold the same item. `item` is sorted."""
    positions = np.arange(len(item))
    later = np.searchsorted(item, item, side="right") - positions - 1
    first = np.repeat(positions, later)
    step = np.arange(len(first)) - np.repeat(np.cumsum(later) - later, later)
    return first, first + step + 1
