"""CLUTO's sparse matrix of term counts, with a row for each related article of each topic."""

import shutil
from collections import defaultdict
from itertools import count

import numpy as np
import orjson

from releases.contents import FinalLabel, ReleasedArticle, ReleasedTopic
from releases.output import Output
from releases.writers.base import Writer, token


class ClutoWriter(Writer):
    def __init__(self, output: Output) -> None:
        super().__init__(output)
        self._topics_of: dict[str, tuple[str, ...]] = {}
        self._columns: defaultdict[str, int] = defaultdict(count(1).__next__)
        self._row_count = self._entry_count = 0
        self._rows = output.scratch()  # The header counts them, so they wait here.
        self._row_names = output.stream("corpus.mat.rlabel")
        self._classes = output.stream("corpus.mat.rclass")

    def topic(self, topic: ReleasedTopic, labels: list[FinalLabel]) -> None:
        this = (token(topic.id),)
        for label in labels:
            if label.label == "Y":
                self._topics_of[label.article_id] = self._topics_of.get(label.article_id, ()) + this

    def article(self, article: ReleasedArticle, terms: str) -> None:
        if not (topics := self._topics_of.pop(article.id, ())):
            return
        words = terms.split()
        numbers = np.fromiter(map(self._columns.__getitem__, words), np.int64, len(words))
        cells = np.column_stack(np.unique(numbers, return_counts=True))
        # A JSON array is by far the quickest way to spell many numbers.
        row = orjson.dumps(cells.ravel(), option=orjson.OPT_SERIALIZE_NUMPY)[1:-1].decode().replace(",", " ")
        for topic in topics:
            self._rows.write(row + "\n")
            self._row_names.write(token(article.id) + "\n")
            self._classes.write(topic + "\n")
            self._row_count += 1
            self._entry_count += len(cells)

    def finish(self) -> None:
        matrix = self.output.stream("corpus.mat")
        matrix.write(f"{self._row_count} {len(self._columns)} {self._entry_count}\n")
        self._rows.seek(0)
        shutil.copyfileobj(self._rows, matrix)
        self.output.stream("corpus.mat.clabel").writelines(term + "\n" for term in self._columns)
