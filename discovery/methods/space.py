"""The shared Chinese-English space, in which articles on one topic lie close whatever their language."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from corpus.lexicons import Lexicon
from discovery.methods.arrays import (
    Indexes,
    Mask,
    Sparse,
    Vectors,
    centre_languages,
    inverse,
    language_means,
    lengths,
    product,
    row_blocks,
    sample,
    scale_rows,
    unit,
)
from discovery.methods.counts import Counts
from discovery.methods.features import term_features

DIMENSIONS = 192
ITERATIONS = 4
FITTED_ARTICLES = 30_000
MOST_TERMS = 70_000
_COUNTS_AT_ONCE = 2_000_000
_FILES = ("keys", "term_vectors", "means")


@dataclass(frozen=True)
class Space:
    """A vector for each term. An article is the sum of its terms', less its language's mean."""

    keys: NDArray[np.uint64]
    """The terms' hashes, sorted, so that a saved space is searched without being read."""
    term_vectors: Vectors
    means: Vectors
    """English, then Chinese."""

    @classmethod
    def fit(cls, counts: Counts, lexicon: Lexicon, seed: int = 0) -> "Space":
        """Find the main directions of the articles' features (latent semantic analysis) on a seeded sample."""
        fitted = counts.select(sample(len(counts), FITTED_ARTICLES, seed)).commonest(MOST_TERMS)
        articles = fitted.damped()
        term_vectors = _term_vectors(articles, term_features(fitted, lexicon), fitted.chinese, seed)
        means = language_means(unit(product(articles, term_vectors)), fitted.chinese)
        keys = _keys(fitted.vocabulary)
        order = np.argsort(keys)
        return cls(keys[order], term_vectors[order], means)

    def project(self, counts: Counts) -> Vectors:
        """Return a unit vector for each article, or zeros for one that has no known term."""
        if not len(self.keys):
            return np.zeros((len(counts), DIMENSIONS), np.float32)
        rows = self._rows(counts.vocabulary)
        blocks = row_blocks(counts.matrix, _COUNTS_AT_ONCE)
        return np.vstack([self._project(counts.select(block), rows) for block in blocks])

    def _project(self, counts: Counts, row_of_term: Indexes) -> Vectors:
        matrix = counts.damped()
        rows = row_of_term[matrix.indices]
        matrix.data[rows < 0] = 0
        known = Sparse((matrix.data, np.maximum(rows, 0), matrix.indptr), (len(counts), len(self.keys)))
        vectors = unit(product(known, self.term_vectors))
        placed = vectors.any(axis=1)
        vectors -= self.means[counts.chinese.astype(int)]
        return unit(vectors) * placed[:, None]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name in _FILES:
            np.save(folder / f"{name}.npy", getattr(self, name))

    @classmethod
    def load(cls, folder: Path) -> "Space":
        return cls(*(np.load(folder / f"{name}.npy", mmap_mode="r") for name in _FILES))

    def _rows(self, terms: list[str]) -> Indexes:
        keys = _keys(terms)
        rows = np.searchsorted(self.keys, keys)
        return np.where(np.append(self.keys, np.uint64(0))[rows] == keys, rows, -1).astype(np.int32)


def _keys(terms: list[str]) -> NDArray[np.uint64]:
    return np.fromiter(map(xxhash.xxh3_64_intdigest, map(str.encode, terms)), np.uint64, len(terms))


def _term_vectors(articles: Sparse, features: Sparse, chinese: Mask, seed: int) -> Vectors:
    """Find the main directions of `articles @ features`, a product too large to build, by subspace iteration."""
    placed = np.random.default_rng(seed).standard_normal((len(chinese), DIMENSIONS), np.float32)
    articles = scale_rows(articles, inverse(np.sqrt(articles.power(2) @ lengths(features) ** 2)))
    by_term, by_feature = Sparse(articles.T), Sparse(features.T)
    for _ in range(ITERATIONS):
        basis = placed @ _whitening(placed.T @ placed)
        term_vectors = product(features, product(by_feature, product(by_term, centre_languages(basis, chinese))))
        placed = centre_languages(product(articles, term_vectors), chinese)
    return term_vectors @ _whitening(basis.T @ placed)


def _whitening(products: Vectors) -> Vectors:
    """Return the map that makes vectors with these inner products orthonormal, zero in directions that they lack."""
    with threadpool_limits(1):  # On busy cores, its threads spend far longer waiting for each other than working.
        values, directions = np.linalg.eigh(products.astype(np.float64))
    roots = np.sqrt(np.where(values > values[-1] * 1e-6, values, 0))
    return (directions * inverse(roots)).astype(np.float32)
