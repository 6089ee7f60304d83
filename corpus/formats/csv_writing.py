"""The one CSV writer."""

import csv
import io
import re
from collections.abc import Iterable
from typing import IO

# What a spreadsheet would run, behind any apostrophes, so that adding one and removing one are exact inverses.
FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@＝＋－＠])")


class CsvWriter:
    """Write CSV that Excel opens as UTF-8 and in which no text becomes a formula. Open files with `newline=""`."""

    def __init__(self, file: IO[str]) -> None:
        file.write("\ufeff")
        self._writer = csv.writer(file)

    def writerow(self, row: Iterable[object]) -> None:
        self._writer.writerow([f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for cell in row])

    def writerows(self, rows: Iterable[Iterable[object]]) -> None:
        for row in rows:
            self.writerow(row)


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Return rows as the text of a CSV download. Pass numbers as numbers, or a negative one is guarded as text."""
    text = io.StringIO(newline="")
    CsvWriter(text).writerows(rows)
    return text.getvalue()
