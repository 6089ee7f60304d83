"""CLUTO's sparse matrix of term counts, with a row for each related article of each topic."""

import shutil
from collections import Counter, defaultdict
from itertools import count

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
        for topic in self._topics_of.pop(article.id, ()):
            counts = Counter(map(self._columns.__getitem__, terms.split()))
            self._rows.write(" ".join([f"{column} {counts[column]}" for column in sorted(counts)]) + "\n")
            self._row_names.write(token(article.id) + "\n")
            self._classes.write(topic + "\n")
            self._row_count += 1
            self._entry_count += len(counts)

    def finish(self) -> None:
        matrix = self.output.stream("corpus.mat")
        matrix.write(f"{self._row_count} {len(self._columns)} {self._entry_count}\n")
        self._rows.seek(0)
        shutil.copyfileobj(self._rows, matrix)
        self.output.stream("corpus.mat.clabel").writelines(term + "\n" for term in self._columns)
