"""Articles with one known topic each, which workers share through a file."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from discovery.methods.arrays import Sparse
from discovery.methods.counts import Counts, count_terms
from discovery.methods.inputs import Input
from jobs.errors import UserError


@dataclass(frozen=True)
class LabelledSet:
    """Entropy and purity give an article one class, so those in several topics, or in none, are left out."""

    counts: Counts
    topics: NDArray[np.int32]
    """The number of each article's topic, from 0."""
    is_matrix: bool
    in_several_topics: int
    in_no_topic: int

    @classmethod
    def from_terms(cls, terms: Iterable[str], langs: Sequence[str], topics: Sequence[Collection[str]]) -> "LabelledSet":
        """Take each article's terms joined by spaces, its language, and all the topics that it is in."""
        return cls._single_topic(count_terms(terms, langs), topics, is_matrix=False)

    @classmethod
    def from_input(cls, given: Input) -> "LabelledSet":
        return cls._single_topic(given.counts, given.topics, is_matrix=given.texts is None)

    @classmethod
    def _single_topic(cls, counts: Counts, topics: Sequence[Collection[str]], is_matrix: bool) -> "LabelledSet":
        memberships = [set(names) for names in topics]
        kept = [row for row, names in enumerate(memberships) if len(names) == 1]
        names, numbers = np.unique([min(memberships[row]) for row in kept], return_inverse=True)
        if len(names) < 2:
            raise UserError(
                "An evaluation needs articles of at least two topics. In a file, give each article a topic field; "
                "beside a CLUTO matrix, put its .rclass file."
            )
        without = Counter(map(len, memberships))[0]
        several = len(memberships) - len(kept) - without
        return cls(counts.select(np.array(kept)), numbers.astype(np.int32), is_matrix, several, without)

    @property
    def sizes(self) -> list[int]:
        """The number of articles in each topic."""
        return np.bincount(self.topics).tolist()

    def save(self, path: Path) -> None:
        matrix = self.counts.matrix
        with path.open("wb") as file:
            np.savez(
                file,
                values=matrix.data,
                columns=matrix.indices,
                ends=matrix.indptr,
                vocabulary=np.frombuffer(" ".join(self.counts.vocabulary).encode(), np.uint8),
                chinese=self.counts.chinese,
                topics=self.topics,
                facts=np.array([self.is_matrix, self.in_several_topics, self.in_no_topic]),
            )

    @classmethod
    def load(cls, path: Path) -> "LabelledSet":
        with np.load(path) as saved:
            vocabulary, topics = saved["vocabulary"].tobytes().decode().split(), saved["topics"]
            matrix = Sparse((saved["values"], saved["columns"], saved["ends"]), (len(topics), len(vocabulary)))
            is_matrix, several, without = saved["facts"].tolist()
            return cls(Counts(matrix, vocabulary, saved["chinese"]), topics, bool(is_matrix), several, without)
