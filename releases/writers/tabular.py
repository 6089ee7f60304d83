"""JSON Lines and CSV: the same tables in two spellings."""

from collections.abc import Iterable
from dataclasses import fields
from operator import attrgetter
from typing import Any

import orjson

from corpus.formats import tables
from releases.contents import Annotation, FinalLabel, ReleasedArticle, ReleasedTopic
from releases.output import Output
from releases.writers.base import Writer


class JsonLinesTable:
    def __init__(self, output: Output, name: str, row_type: Any) -> None:
        self._file = output.stream(f"{name}.jsonl")

    def write(self, rows: Iterable[object]) -> None:
        for row in rows:
            line = orjson.dumps(row).decode()
            # Legal in JSON, but many readers take them for the end of a line.
            line = line.replace("\x85", r"\u0085").replace("\u2028", r"\u2028").replace("\u2029", r"\u2029")
            self._file.write(line + "\n")


class CsvTable:
    def __init__(self, output: Output, name: str, row_type: Any) -> None:
        names = [field.name for field in fields(row_type)]
        self._cells = attrgetter(*names)
        self._writer = tables.CsvWriter(output.stream(f"{name}.csv"))
        self._writer.writerow(names)

    def write(self, rows: Iterable[object]) -> None:
        for row in rows:
            self._writer.writerow(" | ".join(cell) if isinstance(cell, list) else cell for cell in self._cells(row))


class JsonLinesWriter(Writer):
    table: type[JsonLinesTable | CsvTable] = JsonLinesTable

    def __init__(self, output: Output) -> None:
        self._topics = self.table(output, "topics", ReleasedTopic)
        self._labels = self.table(output, "labels", FinalLabel)
        self._articles = self.table(output, "articles", ReleasedArticle)
        self._copies = self.table(output, "copies", ReleasedArticle)

    def topic(self, topic: ReleasedTopic, labels: list[FinalLabel]) -> None:
        self._topics.write([topic])
        self._labels.write(labels)

    def article(self, article: ReleasedArticle, terms: str) -> None:
        self._articles.write([article])

    def copy(self, article: ReleasedArticle) -> None:
        self._copies.write([article])


class CsvWriter(JsonLinesWriter):
    table = CsvTable


class AnnotationsWriter(Writer):
    """Always as CSV too, because that is what `cltc agreement` and most statistics programs read."""

    def __init__(self, output: Output) -> None:
        self._json = JsonLinesTable(output, "annotations", Annotation)
        self._csv = CsvTable(output, "annotations", Annotation)

    def annotations(self, annotations: list[Annotation]) -> None:
        self._json.write(annotations)
        self._csv.write(annotations)
