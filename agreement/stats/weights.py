"""The distances between labels: the paper's, or a user's square table with the labels as its first row and column."""

import math
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from agreement.stats.cells import label_key
from agreement.stats.ratings import Distances, Scale
from annotation.distances import TABLE_3 as BY_PAIR
from corpus.formats.tables import Table, column_key, read_table
from jobs.errors import UserError

TABLE_3: Distances = {a: {b: 0 if a == b else BY_PAIR["".join(sorted(a + b))] for b in "YNUI"} for a in "YNUI"}


def choose_scale(used: Sequence[str], listed: Sequence[str], distances: Distances | None) -> Scale:
    """Settle the labels and distances, from the labels in a table and whatever its user gave besides."""
    if listed and (strays := [label for label in used if label not in listed]):
        raise UserError("The table has the label “%(label)s”, which --labels does not list.", label=strays[0])
    labels = list(dict.fromkeys(listed or used))
    if distances is None and set(labels) <= set(TABLE_3):
        distances = TABLE_3
    if distances is None:
        return Scale(tuple(labels))
    if lacking := [label for label in labels if label not in distances]:
        raise UserError("The weights have no row and column for the label “%(label)s”.", label=lacking[0])
    return Scale(tuple(labels if listed else distances), distances)


def read_weights(path: Path, *, encoding: str | None = None) -> Distances:
    """Read the table, of which one triangle is enough. Distances are used as given, never squared."""
    table = _table(path, encoding)
    rows = list(table)
    columns = [label_key(name) for name in table.header]
    # The rows are named in whichever column repeats the header. Other rows and columns, such as notes, are not read.
    # Distances can look like labels, but a column of them is headed by one.
    by_column = ([label_key(cells[index]) for _, cells in rows] for index in range(len(columns)))
    _, names = max(
        zip(columns, by_column, strict=True),
        key=lambda column: (len(set(column[1]) & set(columns) - {""}), column[0] not in column[1]),
    )
    labels = [name for name in columns if name and name in names]
    if len(labels) < 2 or any(columns.count(label) > 1 or names.count(label) > 1 for label in labels):
        raise UserError(
            "%(path)s must be a square table with the same labels, once each, in its first row and first column.",
            path=path,
        )

    given = {
        (first, second): _distance(cell, line)
        for first, (line, cells) in zip(names, rows, strict=True)
        for second, cell in zip(columns, cells, strict=True)
        if first in labels and second in labels and cell not in ("", "-")
    }
    return {first: {second: _between(first, second, given) for second in labels} for first in labels}


def _table(path: Path, encoding: str | None) -> Table:
    """Where the last column names the rows, the header ends in an empty corner and would be taken for a title."""
    table = read_table(path, encoding=encoding)
    last_column = {column_key(table.header[-1]), *(column_key(cells[-1]) for _, cells in table)}
    other = read_table(path, encoding=encoding, names=last_column)
    if other.header_line < table.header_line and set(map(column_key, other.header)) - {""} == last_column:
        return other
    return read_table(path, encoding=encoding)


def _distance(cell: str, line: int) -> float:
    text = "".join(unicodedata.normalize("NFKC", cell).replace("⁄", "/").replace(",", ".").split())
    try:
        distance = float(Fraction(text)) if "/" in text else float(text.removesuffix("%")) / (100 if "%" in text else 1)
    except (ValueError, ArithmeticError):
        distance = math.nan
    if not 0 <= distance < 1e100:
        raise UserError(
            "Row %(line)s of the weights has “%(cell)s”. A distance is a number of 0 or more, such as 0.5 or 1/3.",
            line=line,
            cell=cell,
        )
    return distance


def _between(first: str, second: str, given: dict[tuple[str, str], float]) -> float:
    found = [given[cell] for cell in ((first, second), (second, first)) if cell in given]
    if first == second:
        if any(found):
            raise UserError(
                "The weights are distances, so %(label)s must be at 0 from itself. If yours are similarities, "
                "subtract each from 1.",
                label=first,
            )
        return 0.0
    if not found:
        raise UserError("The weights give no distance between %(first)s and %(second)s.", first=first, second=second)
    if not math.isclose(found[0], found[-1], rel_tol=1e-6):
        raise UserError("The weights give two distances between %(first)s and %(second)s.", first=first, second=second)
    return (found[0] + found[-1]) / 2
