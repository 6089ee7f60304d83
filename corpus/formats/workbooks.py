"""Read the cells of an xlsx workbook as text."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterator

from corpus.formats import limits
from corpus.formats.files import DAMAGE, Source
from jobs.errors import UserError

ZIP_MAGIC = b"PK\x03\x04"
CELL_ADDRESS = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{1,7})(\d{1,10})["']""")


def is_workbook(source: Source) -> bool:
    return source.first_bytes(4) == ZIP_MAGIC


def sheets(source: Source) -> Iterator[tuple[str, Iterator[tuple[int, list[str]]]]]:
    """Yield each visible sheet's name and its numbered rows."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    content = source.first_bytes(limits.WORKBOOK_BYTES)
    try:
        _check_size(content, min(source.allowance, limits.WORKBOOK_BYTES))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in workbook.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                rows = workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False)
                yield sheet.name, enumerate(([_text(cell) for cell in row] for row in rows), 1)
    except (CalamineError, *DAMAGE, EOFError, RuntimeError, ValueError):
        raise UserError("The file is not a readable xlsx workbook. Save it again as xlsx or CSV.") from None


def _check_size(content: bytes, allowance: int) -> None:
    """Refuse what the reader could not hold: it makes room for every cell up to the farthest one."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > allowance:
            raise UserError(
                "The workbook expands to more than %(limit)s MB. Save it as CSV.", limit=allowance // limits.MEGABYTE
            )
        for member in archive.infolist():
            if "worksheets/" in member.filename and _area(archive.read(member)) > limits.SHEET_CELLS:
                raise UserError(
                    "A sheet spans more than %(limit)s cells. Delete any stray cell far outside the table, "
                    "or save it as CSV.",
                    limit=f"{limits.SHEET_CELLS:,}",
                )


def _area(sheet: bytes) -> int:
    columns, last_row = set(), 0
    for address in CELL_ADDRESS.finditer(sheet):
        columns.add(address[1])
        last_row = max(last_row, int(address[2]))
    return last_row * max(map(_column_number, columns), default=0)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return str(cell).replace("\r\n", "\n")
