"""The paper's LDA model of the English wiki, and each English page's mixture of topics."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import orjson
from scipy.sparse import csr_matrix

from corpus.text.words import terms
from linking.index import arrays
from linking.index.arrays import Array
from linking.index.documents import Document
from linking.index.tables import Tables
from linking.readers.records import ENGLISH

TOPICS = 50
VOCABULARY = 10_000
OPENING = 3000
"""A page's topics are those of its first characters."""
SAMPLE_PAGES = 2500
ITERATIONS = 15


def _english(documents: list[Document]) -> Iterator[tuple[int, str]]:
    return ((page.number, f"{page.title}\n{page.text[:OPENING]}") for page in documents if page.lang == ENGLISH)


def _counts(texts: list[list[str]], vocabulary: dict[str, int]) -> csr_matrix:
    rows = [[vocabulary[term] for term in text if term in vocabulary] for text in texts]
    starts = np.cumsum([0, *map(len, rows)])
    columns = np.array([column for row in rows for column in row], np.int32)
    counts = csr_matrix((np.ones(len(columns), np.float32), columns, starts), (len(rows), len(vocabulary)))
    counts.sum_duplicates()
    return counts


class Topics:
    def __init__(self, folder: Path) -> None:
        self._vocabulary = orjson.loads((folder / "topic_vocabulary.json").read_bytes())
        self._words = arrays.load(folder, "topic_words")
        """Per word and topic: exp E[log β]."""

    def of(self, texts: list[str]) -> Array:
        """Return the texts' topic mixtures at unit length, by Blei's variational updates on all texts at once."""
        from scipy.special import digamma

        counts = _counts([terms(text, "en") for text in texts], self._vocabulary)
        owners, words = np.arange(len(texts)).repeat(np.diff(counts.indptr)), self._words[counts.indices]
        shares, mixtures = counts.copy(), np.ones((len(texts), TOPICS), np.float32)
        for _ in range(ITERATIONS):
            expected = np.exp(digamma(mixtures))
            shares.data = counts.data / (np.einsum("ij,ij->i", expected[owners], words) + np.float32(1e-30))
            mixtures = 1 / TOPICS + expected * (shares @ self._words)
        return mixtures / np.linalg.norm(mixtures, axis=1, keepdims=True)


def fit(tables: Tables, batches: Iterable[list[Document]]) -> None:
    from sklearn.decomposition import LatentDirichletAllocation

    share = SAMPLE_PAGES / max(tables.is_target.sum(), 1)
    sampled = np.random.default_rng(0).random(len(tables.langs)) < share
    texts = [terms(text, "en") for documents in batches for number, text in _english(documents) if sampled[number]]
    spread = Counter(term for text in texts for term in dict.fromkeys(text))
    telling = [term for term, pages in spread.most_common() if pages <= max(len(texts) / 2, 5)][:VOCABULARY]
    vocabulary = {term: column for column, term in enumerate(telling)}
    words = np.zeros((0, TOPICS))
    if vocabulary:
        model = LatentDirichletAllocation(
            TOPICS, learning_method="online", max_iter=3, max_doc_update_iter=30, batch_size=256, random_state=0
        )
        words = model.fit(_counts(texts, vocabulary)).exp_dirichlet_component_.T
    (tables.folder / "topic_vocabulary.json").write_bytes(orjson.dumps(vocabulary))
    arrays.save(tables.folder, topic_words=np.ascontiguousarray(words, np.float32))


def apply(tables: Tables, batches: Iterable[list[Document]]) -> None:
    model = Topics(tables.folder)
    mixtures = arrays.zeros(tables.folder, "page_topics", (len(tables.langs), TOPICS), np.float16)
    for documents in batches:
        if pages := dict(_english(documents)):
            mixtures[list(pages)] = model.of(list(pages.values()))
