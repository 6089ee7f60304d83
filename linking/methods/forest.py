"""Boosted trees, fitted by scikit-learn and kept as plain arrays, so that an index holds no pickle.

They are evaluated as in QuickScorer (Lucchese et al. 2015): each feature's value rules out some leaves of each tree,
and the leftmost leaf that remains is the one that the tree would reach.
"""

from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from linking.index.arrays import Array

BINS = 48
LEAVES = 16


def _binned(edges: Array, columns: Array) -> Array:
    return np.array([cuts.searchsorted(column) for cuts, column in zip(edges, columns, strict=True)], np.uint8)


@dataclass
class Forest:
    edges: Array
    """Per feature: where its bins end."""
    masks: Array
    """Per feature, bin and tree: a bit for each leaf that is still possible."""
    leaves: Array
    bias: Array

    @classmethod
    def fit(cls, columns: Array, labels: Array, weights: Array, trees: int) -> "Forest":
        from sklearn.ensemble import HistGradientBoostingClassifier

        edges = np.quantile(columns, np.arange(1, BINS) / BINS, axis=1, method="lower").T.copy()
        model = HistGradientBoostingClassifier(
            max_iter=trees,
            learning_rate=0.13,
            max_leaf_nodes=LEAVES,
            min_samples_leaf=40,
            l2_regularization=5,
            max_features=0.3,
            early_stopping=False,
            random_state=0,
        ).fit(_binned(edges, columns).T, labels, sample_weight=weights)
        masks = np.full((len(columns), BINS, trees), (1 << LEAVES) - 1, np.uint16)
        forest = cls(edges, masks, np.zeros((trees, LEAVES), np.float32), model._baseline_prediction.ravel())
        for tree, (predictor,) in enumerate(model._predictors):
            forest._add_node(tree, predictor.nodes, 0, 0)
        return forest

    def _add_node(self, tree: int, nodes: Array, number: int, first_leaf: int) -> int:
        """Take over a node and all below it. Return the number of the next free leaf."""
        node = nodes[number]
        if node["is_leaf"]:
            self.leaves[tree, first_leaf] = node["value"]
            return first_leaf + 1
        middle = self._add_node(tree, nodes, node["left"], first_leaf)
        left_leaves = np.uint16((1 << middle) - (1 << first_leaf))
        self.masks[node["feature_idx"], int(node["num_threshold"]) + 1 :, tree] &= ~left_leaves
        return self._add_node(tree, nodes, node["right"], middle)

    def log_odds(self, columns: Array) -> Array:
        features, bins, trees = self.masks.shape
        rows = _binned(self.edges, columns) + bins * np.arange(features)[:, None]
        possible = np.bitwise_and.reduce(self.masks.reshape(-1, trees).take(rows, axis=0))
        leftmost = np.bitwise_count(~possible & (possible - np.uint16(1)))
        return self.leaves.take(leftmost + LEAVES * np.arange(trees)).sum(axis=1) + self.bias

    def save(self, path: Path) -> None:
        np.savez(path, **asdict(self))

    @classmethod
    def load(cls, path: Path) -> "Forest":
        with np.load(path) as stored:
            return cls(**stored)
