"""The one table reader, for CSV, TSV and xlsx as people save them."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from corpus.formats import limits, workbooks
from corpus.formats.csv_writing import FORMULA
from corpus.formats.files import UNDECODABLE, LineError, Source, undecodable
from jobs.errors import UserError

SEPARATORS = ",\t;|，"
HEAD_ROWS = 50
EXCEL_SEPARATOR_HINT = re.compile(r'"?sep=(.)"?', re.I)

csv.field_size_limit(2 * limits.LINE_CHARACTERS)


class Row(NamedTuple):
    line: int
    cells: list[str]
    problem: LineError | None = None


@dataclass
class Table:
    """A header and the rows below it. Cells are stripped, and each row is as wide as the header."""

    header: list[str]
    header_line: int
    rows: Iterator[Row]
    sheet: str = ""

    def __iter__(self) -> Iterator[tuple[int, list[str]]]:
        """Yield (line, cells), and stop at a broken row. To go on past one, read `rows`."""
        for line, cells, problem in self.rows:
            if problem:
                raise problem
            yield line, cells


def column_key(name: str) -> str:
    """Reduce a column's name to what matters: `Article ID`, `article_id` and `ａｒｔｉｃｌｅ-id` are one."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def read_table(path: Path | str, *, encoding: str | None = None, names: Collection[str] = ()) -> Table:
    """Read a file's table. `names` are the `column_key`s expected, which help to find the header and the sheet."""
    tables = list(read_tables(Source.at(path, encoding), names))
    if not tables:
        raise UserError("%(path)s is empty.", path=path)
    return max(tables, key=lambda table: _known(table.header, names))


def _sheets(source: Source, names: Collection[str]) -> Iterator[tuple[str, Iterator[Row]]]:
    if workbooks.is_workbook(source):
        for name, rows in workbooks.sheets(source):
            yield name, _tidy(Row(*row) for row in rows)
    else:
        yield "", _tidy(_split(source.lines(), _separator(source, names), source.encoding))


def read_tables(source: Source, names: Collection[str] = ()) -> Iterator[Table]:
    """Yield a text file's table, or one for each sheet of a workbook that is not empty."""
    for sheet, rows in _sheets(source, names):
        head, rows = _peek(rows)
        if head:
            position = _header_position(head, names)
            line, header, problem = head[position]
            if len(head) < HEAD_ROWS and not head[-1].cells and not _known(header, names):
                problem = problem or head[-1].problem  # the file may have broken off above its real header
            if problem:
                raise problem
            yield Table(header, line, _fitted(islice(rows, position + 1, None), header), sheet)


def _peek(rows: Iterator[Row]) -> tuple[list[Row], Iterator[Row]]:
    """Return the first rows, and all rows. A fault among the first is raised in its turn."""
    head: list[Row] = []
    try:
        head.extend(islice(rows, HEAD_ROWS))
    except LineError as error:
        head.append(Row(error.line, [], error))
    return head, chain(head, rows)


def _separator(source: Source, names: Collection[str]) -> str:
    sample: list[str] = []
    with suppress(LineError):  # met again, and reported, when the rows are read
        sample.extend(islice(source.lines(), 4 * HEAD_ROWS))
    if sample and (hint := EXCEL_SEPARATOR_HINT.fullmatch(sample[0])) and hint[1] in SEPARATORS:
        return hint[1]

    def fit(separator: str) -> tuple[int, float, bool, int]:
        head, _ = _peek(_tidy(_split(iter(sample), separator, source.encoding)))
        widths = Counter(len(row.cells) for row in head if len(row.cells) > 1 and not row.problem)
        width, count = widths.most_common(1)[0] if widths else (1, 0)
        known = max((_known(row.cells, names) for row in head), default=0)
        return known, count / max(len(head), 1), count > 0 and separator == "\t", width

    return max(SEPARATORS, key=fit)


def _split(lines: Iterator[str], separator: str, encoding: str | None) -> Iterator[Row]:
    """Split lines into rows. Quoting is strict, because a stray quote read leniently swallows the rows after it."""
    taken: list[str] = []
    start = 1
    size = 0

    def feed() -> Iterator[str]:
        nonlocal size
        for line in lines:
            taken.append(line)
            size += len(line) + 1
            if size > limits.LINE_CHARACTERS and len(taken) > 1:
                raise csv.Error
            yield line + "\n"

    def checked(line: int, cells: list[str], raw: str) -> Row:
        return Row(line, cells, undecodable(line, encoding) if UNDECODABLE in raw else None)

    reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if separator == "\t":  # plain TSV has no quoting: its quotes are text
                for number, line in enumerate(chain(taken, lines), start):
                    yield checked(number, line.split("\t"), line)
                return
            if len(taken) > 1:
                raise LineError(
                    "A quotation mark in line %(line)s opens a cell that is not properly closed. "
                    "The file was not read past it.",
                    line=start,
                ) from None
            yield Row(start, [], LineError("Line %(line)s has a quotation mark out of place.", line=start))
        else:
            if len(taken) > 1 and separator == "\t" and _could_be_rows(taken, len(cells)):
                yield Row(start, cells, _rows_or_cell(start, start + len(taken) - 1))
            elif start > 1 or not EXCEL_SEPARATOR_HINT.fullmatch(taken[0]):
                yield checked(start, cells, "".join(taken))
        start += len(taken)
        taken.clear()
        size = 0


def _could_be_rows(lines: list[str], width: int) -> bool:
    """Whether a quoted cell could as well be whole rows of plain TSV, between two quotes that happen to pair up."""
    return width > 1 and all(line.count("\t") == width - 1 and line.partition("\t")[0] for line in lines)


def _rows_or_cell(line: int, last: int) -> LineError:
    return LineError(
        "Lines %(line)s to %(last)s could be one quoted cell or several rows. Save the table as CSV or xlsx.",
        line=line,
        last=last,
    )


def _tidy(rows: Iterator[Row]) -> Iterator[Row]:
    for line, raw, problem in rows:
        if len(raw) > limits.COLUMNS:
            raise LineError("Line %(line)s has more than %(limit)s cells.", line=line, limit=f"{limits.COLUMNS:,}")
        cells = [(cell[1:] if cell[:1] == "'" and FORMULA.match(cell) else cell).strip() for cell in raw]
        if problem or any(cells):
            yield Row(line, cells, problem)


def known_keys(cells: list[str], names: Collection[str]) -> set[str]:
    return {key for cell in cells if len(cell) < 50 and (key := column_key(cell)) in names}


def _known(cells: list[str], names: Collection[str]) -> int:
    return len(known_keys(cells, names))


def _extent(cells: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)


def _header_position(head: list[Row], names: Collection[str]) -> int:
    """Find the header below any title: the row with most known names, or else the first of the table's full width."""
    known = [_known(row.cells, names) for row in head]
    if max(known) > 1:
        return known.index(max(known))
    extents = Counter(_extent(row.cells) for row in head if sum(map(bool, row.cells)) > 1)
    usual = max(extents, key=lambda extent: (extents[extent], extent), default=0)
    filled = [sum(map(bool, row.cells)) for row in head]
    # One known name may be a title, such as "Ratings", so it counts only in the fullest row that has one.
    fullest_known = max(2, *(count * named for count, named in zip(filled, known, strict=True)))
    for position, row in enumerate(head):
        is_full_width = _extent(row.cells) >= usual and filled[position] >= min(usual, 2)
        if is_full_width or (known[position] and filled[position] == fullest_known):
            return position
    return 0


def _fitted(rows: Iterator[Row], header: list[str]) -> Iterator[Row]:
    width = len(header)
    for row in rows:
        line, cells, problem = row
        if len(cells) == width or problem:
            if cells != header:  # joined files repeat their header
                yield row
        elif any(cells[width:]):
            problem = LineError(
                "Line %(line)s has %(cells)s cells, but the header has %(columns)s. "
                "A cell that holds the separator needs quotation marks around it.",
                line=line,
                cells=_extent(cells),
                columns=width,
            )
            yield Row(line, cells, problem)
        else:
            yield Row(line, cells[:width] + [""] * (width - len(cells)))
