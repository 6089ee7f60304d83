"""Term counts: the input of every method."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from scipy import sparse

from corpus.text.words import terms
from discovery.methods.arrays import Indexes, Mask, Sparse, with_values
from discovery.methods.splitting import split

LANGUAGES = ("zh", "en")
_CHARACTERS_AT_ONCE = 8_000_000


@dataclass(frozen=True)
class Counts:
    matrix: Sparse
    """A row for each article and a column for each term."""
    vocabulary: list[str]
    chinese: Mask

    def __len__(self) -> int:
        return len(self.chinese)

    def select(self, rows: Indexes | slice) -> "Counts":
        return Counts(self.matrix[rows], self.vocabulary, self.chinese[rows])

    def commonest(self, most: int) -> "Counts":
        """Keep up to `most` terms: those in most articles, and none that is in no article."""
        frequencies = self.frequencies()
        kept = np.argsort(-frequencies, kind="stable")[: min(most, np.count_nonzero(frequencies))]
        return Counts(self.matrix[:, kept], [self.vocabulary[column] for column in kept], self.chinese)

    def frequencies(self, among: Mask | None = None) -> Indexes:
        """Return the number of articles that have each term."""
        matrix = self.matrix if among is None else self.matrix[among]
        return np.bincount(matrix.indices, minlength=len(self.vocabulary))

    def damped(self) -> Sparse:
        """Return 1 + log of each count: the tenth mention says less than the first."""
        values = self.matrix.data
        damped = np.minimum(values, 1) + np.log(np.maximum(values, 1))  # a matrix file may hold weights below 1
        return with_values(self.matrix, damped)


def count_terms(articles: Iterable[str], langs: Sequence[str]) -> Counts:
    """Count articles that are each given as their terms, joined by spaces."""
    columns: dict[str, int] = defaultdict(count().__next__)
    blocks = [Sparse((0, 0), dtype=np.float32)]
    for distinct, found, bounds in map(split, _batches(articles)):
        column_of = np.fromiter(map(columns.__getitem__, distinct), np.int32, len(distinct))
        ones = np.ones(len(found), np.float32)
        block = Sparse((ones, column_of[found], bounds.astype(np.int32)), (len(bounds) - 1, len(columns)))
        # Transposing twice sorts each row in linear time, which makes summing the repeats cheap.
        by_column = block.tocsc()
        by_column.sum_duplicates()
        blocks.append(by_column.tocsr())
    for block in blocks:
        block.resize(block.shape[0], len(columns))
    return Counts(sparse.vstack(blocks, format="csr"), list(columns), np.array(langs, dtype=str) == "zh")


def _batches(articles: Iterable[str]) -> Iterator[list[str]]:
    batch, characters = [], 0
    for article in articles:
        batch.append(article)
        if (characters := characters + len(article)) >= _CHARACTERS_AT_ONCE:
            yield batch
            batch, characters = [], 0
    yield batch


def count_texts(texts: Iterable[str], langs: Sequence[str]) -> Counts:
    return count_terms((" ".join(terms(text, lang)) for text, lang in zip(texts, langs, strict=True)), langs)


def weight_matrix(rows: Iterable[Mapping[str, float]]) -> tuple[Sparse, list[str]]:
    """Return rows of named weights as a matrix, and the name of each column."""
    columns: dict[str, int] = defaultdict(count().__next__)
    weights, found, ends = array("f"), array("i"), array("i", [0])
    for row in rows:
        weights.extend(row.values())
        found.extend(map(columns.__getitem__, row))
        ends.append(len(found))
    return Sparse((weights, found, ends), (len(ends) - 1, len(columns))), list(columns)
