"""CLUTO's matrix files: a header of `rows columns nonzeros`, then a line of `column value` pairs for each row."""

import re
from pathlib import Path

import numpy as np

from corpus.formats.files import read_lines
from discovery.methods.arrays import Indexes, Sparse, Vectors, scale_columns, unit
from discovery.methods.counts import Counts
from jobs.errors import UserError

_HEADER = re.compile(r"\s*(\d{1,9})\s+(\d{1,9})(?:\s+(\d{1,12}))?\s*", re.ASCII)


def is_matrix(path: Path) -> bool:
    return _plain(path).suffix.lower() == ".mat"


def read(path: Path, encoding: str | None = None) -> Counts:
    """Read a sparse matrix, or a dense one (a header of two numbers). Terms are named by their column's number."""
    lines = read_lines(path, encoding=encoding)
    if not (header := _HEADER.fullmatch(next(lines, ""))):
        raise UserError("Line 1 of a CLUTO matrix gives its numbers of rows, columns and nonzeros.")
    height, width, is_dense = int(header[1]), int(header[2]), header[3] is None
    rows = [_row(line, number, width, is_dense) for number, line in enumerate(lines, 2)]
    while len(rows) > height and not len(rows[-1][0]):
        rows.pop()
    if len(rows) != height or not height:
        raise UserError("The matrix has %(found)s rows, but its header says %(rows)s.", found=len(rows), rows=height)
    columns, values = (np.concatenate(part) for part in zip(*rows, strict=True))
    if not is_dense and len(values) != int(header[3]):
        raise UserError(
            "The matrix has %(found)s values, but its header says %(values)s.", found=len(values), values=header[3]
        )
    used, columns = np.unique(columns, return_inverse=True)
    matrix = Sparse((values, columns, np.cumsum([0, *(len(row[0]) for row in rows)])), (height, len(used)))
    matrix.sum_duplicates()
    matrix.eliminate_zeros()
    return Counts(matrix, list(map(str, used)), np.zeros(height, bool))


def row_names(path: Path, suffix: str, rows: int, encoding: str | None = None) -> list[str] | None:
    """Return the lines of the `.rlabel` or `.rclass` file beside a matrix, if there is one."""
    beside = (_plain(path).with_name(_plain(path).name + suffix + packing) for packing in ("", ".gz"))
    if not (file := next(filter(Path.is_file, beside), None)):
        return None
    names = [line.strip() for line in read_lines(file, encoding=encoding)]
    while len(names) > rows and not names[-1]:
        names.pop()
    if len(names) != rows:
        raise UserError(
            "%(file)s has %(found)s lines, but the matrix has %(rows)s rows.", file=file, found=len(names), rows=rows
        )
    return names


def weighted(counts: Counts) -> Sparse:
    """Return unit rows under CLUTO's default models: raw counts times log2(n / df)."""
    rarity = np.log2(len(counts) / np.maximum(counts.frequencies(), 1))
    return unit(scale_columns(counts.matrix, rarity))


def _plain(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() == ".gz" else path


def _row(line: str, number: int, width: int, is_dense: bool) -> tuple[Indexes, Vectors]:
    try:
        numbers = np.array(line.split(), np.float64)
    except ValueError:
        raise UserError("Line %(line)s of the matrix holds something that is not a number.", line=number) from None
    if is_dense and len(numbers) not in (0, width):
        raise UserError("Line %(line)s of the matrix does not have %(columns)s values.", line=number, columns=width)
    columns, values = (np.arange(1.0, len(numbers) + 1), numbers) if is_dense else (numbers[::2], numbers[1::2])
    if len(columns) != len(values):
        raise UserError("Line %(line)s of the matrix has a column without a value.", line=number)
    if not ((columns >= 1) & (columns <= width) & (columns == columns.round())).all():
        raise UserError("Line %(line)s of the matrix names a column outside 1 to %(last)s.", line=number, last=width)
    if not ((values >= 0) & (values < 1e15)).all():
        raise UserError("Line %(line)s of the matrix has a value that is no term count or weight.", line=number)
    return columns.astype(np.int32), values.astype(np.float32)
