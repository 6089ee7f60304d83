"""A table of Chinese and English terms, in either order, with or without a header."""

import re
from collections.abc import Iterator
from pathlib import Path

from corpus.formats.tables import column_key, read_table
from corpus.lexicons.lexicon import Entry
from corpus.text.words import has_han
from jobs.errors import UserError

CHINESE_NAMES = {"zh", "cn", "chinese", "中文", "汉语", "漢語"}
ENGLISH_NAMES = {"en", "english", "英文", "英语", "英語"}
_ALTERNATIVES = re.compile(r"[;；、]")


def read(path: Path, encoding: str | None) -> list[Entry]:
    table = read_table(path, encoding=encoding, names=CHINESE_NAMES | ENGLISH_NAMES)
    rows = list(table)
    keys = [column_key(name) for name in table.header]
    named = [index for names in (CHINESE_NAMES, ENGLISH_NAMES) for index, key in enumerate(keys) if key in names]
    if len(named) == 2:
        chinese, english = named
    else:
        rows.insert(0, (table.header_line, table.header))
        chinese, english = _columns([cells for _, cells in rows])
    entries = [entry for line, cells in rows for entry in _entries(line, cells[chinese], cells[english])]
    if not any(has_han(entry.word) for entry in entries):
        raise _not_a_lexicon()
    return entries


def _columns(rows: list[list[str]]) -> tuple[int, int]:
    """Return the positions of the Chinese and the English column of a table that does not name them."""
    filled = [index for index in range(len(rows[0])) if any(cells[index] for cells in rows)]
    if len(filled) != 2:
        raise _not_a_lexicon()
    english, chinese = sorted(filled, key=lambda index: sum(has_han(cells[index]) for cells in rows))
    return chinese, english


def _entries(line: int, chinese: str, english: str) -> Iterator[Entry]:
    if not chinese or not english:
        raise UserError("Line %(line)s of the glossary needs both a Chinese and an English term.", line=line)
    for word in _alternatives(chinese):
        yield Entry(word, "", _alternatives(english))


def _alternatives(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(part.split()) for part in _ALTERNATIVES.split(cell.replace("\0", "")))))


def _not_a_lexicon() -> UserError:
    return UserError(
        "A lexicon is a CC-CEDICT file, HowNet.txt, or a table of two columns: Chinese terms and English terms. "
        "In a wider table, head those columns Chinese and English."
    )
