"""What a project's terms mean in both languages, learned once from a sample so that no round needs the lexicon."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from zlib import crc32

import numpy as np
from scipy import sparse

from corpus.lexicons import Lexicon
from discovery.methods.arrays import Indexes, Sparse, Vectors, dense, inverse, lengths, unit
from discovery.methods.counts import LANGUAGES, Counts, count_terms
from discovery.methods.features import term_features
from discovery.methods.space import Space

MOST_TERMS = 60_000
BUCKETS = 2**18
SPACE_WEIGHT = 0.5
"""How much the shared space counts beside the words themselves, which tell neighbouring topics apart better."""


@dataclass(frozen=True)
class Placed:
    """Articles as unit rows, twice: by their translated words, and in the shared space."""

    words: Sparse
    vectors: Vectors

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, rows: Indexes | slice) -> "Placed":
        return Placed(self.words[rows], self.vectors[rows])

    def __add__(self, others: "Placed") -> "Placed":
        return Placed(
            sparse.vstack([self.words, others.words], format="csr"), np.vstack([self.vectors, others.vectors])
        )

    def similarities(self, others: "Placed") -> Vectors:
        return dense(self.words @ others.words.T) + SPACE_WEIGHT * self.vectors @ others.vectors.T

    def weighted_similarity(self, others: "Placed", weights: Vectors) -> Vectors:
        """Return `similarities(others) @ weights` without building the table."""
        return self.words @ (weights @ others.words) + SPACE_WEIGHT * self.vectors @ (weights @ others.vectors)


@dataclass(frozen=True)
class Atlas:
    vocabulary: list[str]
    features: Sparse
    """A row for each term, over features that the languages share."""
    frequencies: Indexes
    """For each of `LANGUAGES`, the number of sampled articles that have each term."""
    space: Space

    @classmethod
    def fit(cls, counts: Counts, lexicon: Lexicon, space: Space | None = None) -> "Atlas":
        counts = counts.commonest(MOST_TERMS)
        frequencies = np.stack([counts.frequencies(side) for side in (counts.chinese, ~counts.chinese)])
        return cls(counts.vocabulary, term_features(counts, lexicon), frequencies, space or Space.fit(counts, lexicon))

    def place(self, articles: Iterable[str], langs: Sequence[str]) -> Placed:
        """Place articles that are each given as their terms, joined by spaces."""
        counts = count_terms(articles, langs)
        words = counts.damped() @ self._with_buckets[[self._row(term) for term in counts.vocabulary]]
        return Placed(unit(words), self.space.project(counts))

    def query(self, examples: Placed, weights: Vectors, lang: str, size: int) -> dict[str, float]:
        """Return the terms of one language, with weights, that best stand for examples in either language."""
        closeness = self.features @ (weights @ examples.words)[: self.features.shape[1]] * self._inverse_lengths
        # Of two words with one meaning, the one that the articles use finds more.
        usefulness = closeness * np.log1p(self.frequencies[LANGUAGES.index(lang)]) ** 0.5
        useful = np.flatnonzero(usefulness > 0)
        best = useful[np.argsort(-usefulness[useful], kind="stable")[:size]]
        return {self.vocabulary[row]: float(closeness[row]) for row in best}

    def save(self, folder: Path) -> None:
        self.space.save(folder)
        (folder / "vocabulary.txt").write_text(" ".join(self.vocabulary), encoding="utf-8")
        sparse.save_npz(folder / "features.npz", self.features, compressed=False)
        np.save(folder / "frequencies.npy", self.frequencies)

    @classmethod
    def load(cls, folder: Path) -> "Atlas":
        return cls(
            (folder / "vocabulary.txt").read_text(encoding="utf-8").split(),
            sparse.load_npz(folder / "features.npz"),
            np.load(folder / "frequencies.npy"),
            Space.load(folder),
        )

    def _row(self, term: str) -> int:
        return self._rows[term] if term in self._rows else len(self._rows) + crc32(term.encode()) % BUCKETS

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.vocabulary)}

    @cached_property
    def _inverse_lengths(self) -> Vectors:
        return inverse(lengths(self.features))

    @cached_property
    def _with_buckets(self) -> Sparse:
        """A term that the sample lacks is often the name that a topic hangs on: it counts as itself, and as rare."""
        rare = sparse.eye_array(BUCKETS, dtype=np.float32) * self.features.data.max(initial=1)
        return sparse.block_diag([self.features, rare], format="csr")
