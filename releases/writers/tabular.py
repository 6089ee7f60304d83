"""JSON Lines and CSV: the same tables in two spellings."""

from collections.abc import Iterable
from dataclasses import fields
from operator import attrgetter
from typing import Any

import msgspec

from corpus.formats import csv_writing
from releases.contents import Annotation, FinalLabel, ReleasedArticle, ReleasedTopic
from releases.output import Output
from releases.writers.base import Writer

_JSON = msgspec.json.Encoder()
# Legal in JSON, but many readers take them for the end of a line.
_OTHER_LINE_ENDS = {end.encode(): rb"\u%04x" % ord(end) for end in "\x85\u2028\u2029"}


class JsonLinesTable:
    def __init__(self, output: Output, name: str, row_type: Any) -> None:
        self._file = output.stream(f"{name}.jsonl").buffer

    def write(self, rows: Iterable[object]) -> None:
        lines = _JSON.encode_lines(rows)
        for line_end, escaped in _OTHER_LINE_ENDS.items():
            if line_end[-1] in lines:  # One byte is found far more quickly than several.
                lines = lines.replace(line_end, escaped)
        self._file.write(lines)


class CsvTable:
    def __init__(self, output: Output, name: str, row_type: Any) -> None:
        names = [field.name for field in fields(row_type)]
        self._cells = attrgetter(*names)
        self._writer = csv_writing.CsvWriter(output.stream(f"{name}.csv"))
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
