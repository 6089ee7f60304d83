"""Read a table of labels: one row a label, one column an annotator, or one row an annotator."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from typing import NoReturn

from agreement.stats.cells import label_key, name_key
from agreement.stats.layout import HEADER_NAMES, Layout, find_layout
from agreement.stats.ratings import Ratings, count_patterns
from corpus.formats.tables import Table, read_table
from jobs.errors import UserError

# R, pandas, SPSS, SQL and Excel write these for a gap, yet each could be a label.
GAP_WORDS = frozenset({"NA", "N/A", "#N/A", "<NA>", "NAN", "NULL", "\\N", ".", "-", "—", "–"})
TOTALS = frozenset({"TOTAL", "TOTALS", "SUM", "COUNT", "合计", "总计", "合計", "總計"})
MAX_PAIRS_OF_LABELS = 20_000_000

Entry = tuple[int, str, str, str, str]  # line, topic, item, annotator, label


@dataclass(frozen=True)
class LabelTable:
    topics: list[Ratings]  # a single one, unless the table has a topic column
    labels: list[str]
    annotators: int
    unread_columns: list[str]


def read_labels(
    path: Path,
    *,
    encoding: str | None = None,
    declared: Collection[str] = (),
    missing: Collection[str] = (),
    ignore: Collection[str] = (),
) -> LabelTable:
    """Read the labels. `declared` words are known to be labels, `missing` ones are gaps, and `ignore` names columns."""
    table = read_table(path, encoding=encoding, names=HEADER_NAMES)
    lines, columns = _lines_and_columns(table)
    if not lines:
        raise UserError("%(path)s has no rows below its header.", path=path)
    layout = find_layout(table.header, columns, ignore=ignore, declared=declared)
    entries = _Entries(table.header, lines, columns, layout, gaps={"", *map(label_key, missing)})

    topics = _ratings_by_topic(entries)
    patterns = [pattern for topic in topics for pattern in topic]
    if sum(len(pattern) * (len(pattern) - 1) // 2 for pattern in patterns) > MAX_PAIRS_OF_LABELS:
        raise UserError("The table has more than %(limit)s pairs of labels.", limit=f"{MAX_PAIRS_OF_LABELS:,}")
    labels = {label for pattern in patterns for _, label in pattern}
    if "+" not in labels and (unclear := labels & GAP_WORDS - set(declared)):  # Beside "+", "-" is a label.
        _refuse_gap_word(unclear, entries)
    annotators = {annotator for pattern in patterns for annotator, _ in pattern}
    read = {layout.item, layout.annotator, layout.topic, *layout.labels}
    unread = [index for index, cells in enumerate(columns) if index not in read and any(cells)]
    return LabelTable(topics, sorted(labels), len(annotators), [table.header[at] or f"#{at + 1}" for at in unread])


def _lines_and_columns(table: Table) -> tuple[list[int], list[list[str]]]:
    """Read the table less any last row of totals. Keeping a list for each row would keep the garbage collector busy."""
    lines, cells, width = [], [], len(table.header)
    for line, row in table:
        lines.append(line)
        cells += row
    if lines and name_key(cells[-width]) in TOTALS:
        del lines[-1], cells[-width:]
    return lines, [cells[index::width] for index in range(width)]


@dataclass
class _Entries:
    """Every label of a table with its place, whatever the layout."""

    header: Sequence[str]
    lines: list[int]
    columns: list[list[str]]
    layout: Layout
    gaps: set[str]

    def __iter__(self) -> Iterator[Entry]:
        layout = self.layout
        topics = self._keys(layout.topic) or repeat("")
        items, annotators = self._keys(layout.item), self._keys(layout.annotator)
        for index in layout.labels:
            # Two columns may bear one name, such as "label": they are two annotators all the same.
            column = repeat(f"{name_key(self.header[index])} #{index + 1}")
            entries = zip(
                self.lines,
                topics,
                items or (column if annotators else map(str, self.lines)),
                annotators or column,
                map(label_key, self.columns[index]),
                strict=False,
            )
            yield from (entry for entry in entries if entry[-1] not in self.gaps)

    def _keys(self, index: int | None) -> list[str]:
        if index is None:
            return []
        keys = {cell: name_key(cell) for cell in dict.fromkeys(self.columns[index])}
        return list(map(keys.__getitem__, self.columns[index]))


def _ratings_by_topic(entries: _Entries) -> list[Ratings]:
    topics: dict[str, dict[str, dict[str, str]]] = defaultdict(lambda: defaultdict(dict))
    for entry in entries:
        line, topic, item, annotator, label = entry
        if not (item and annotator):
            raise UserError("Row %(line)s has a label, but no item or no annotator.", line=line)
        if topics[topic][item].setdefault(annotator, label) != label:
            _refuse_second_label(entry, entries)
    return [count_patterns(topics[topic].values()) for topic in sorted(topics)]


def _refuse_gap_word(words: set[str], entries: _Entries) -> NoReturn:
    line, *_, word = next(entry for entry in entries if entry[-1] in words)
    raise UserError(
        "Row %(line)s has “%(word)s”, which could be a label or a gap. If it is a gap, pass --missing "
        "'%(word)s'. If it is a label, list all labels with --labels.",
        line=line,
        word=word,
    )


def _refuse_second_label(second: Entry, entries: _Entries) -> NoReturn:
    first = next(entry for entry in entries if entry[1:4] == second[1:4])
    raise UserError(
        "Rows %(first_line)s and %(second_line)s give item “%(item)s” two different labels from one annotator, "
        "“%(annotator)s”: %(first)s and %(second)s. Keep one of them.",
        first_line=first[0],
        second_line=second[0],
        item=second[2],
        annotator=second[3],
        first=first[4],
        second=second[4],
    )
