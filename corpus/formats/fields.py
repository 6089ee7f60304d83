"""Read the formats whose records have named fields: JSON Lines and tables."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import orjson

from corpus.formats import limits
from corpus.formats.files import UNDECODABLE, LineError, Source, undecodable
from corpus.formats.records import Draft, Note
from corpus.formats.tables import SEPARATORS, Table, column_key, known_keys, read_tables
from jobs.errors import UserError

# For each field, its names from the most to the least trusted, as `column_key` gives them.
FIELD_NAMES = {
    "id": "id articleid docid documentid docno newsid uid 编号 編號 文章编号 文章編號",
    "lang": "lang language articlelang languagecode 语言 語言 语种 語種",
    "title": "title headline heading articletitle head 标题 標題 题目 題目 新闻标题 新聞標題",
    "text": "text content body contents fulltext articletext bodytext articlebody maintext article "
    "正文 内容 內容 內文 内文 文本 全文 新闻内容 新聞內容",
    "date": "date published publishdate publisheddate publicationdate pubdate publishedat datepublished datetime "
    "publishtime pubtime timestamp time 日期 发布日期 發布日期 發佈日期 发布时间 發布時間 發佈時間 时间 時間",
    "source": "source publisher agency publication outlet 来源 來源 媒体 媒體",
    "type": "type doctype 类型 類型",
}
NAMES = {name: (field, rank) for field, names in FIELD_NAMES.items() for rank, name in enumerate(names.split())}

WORDED_FIELDS = {"text", "title"}

CELL_END = re.compile(f"[\n{SEPARATORS}]")
SHORTEST_PROSE = 40
NEXT_VALUE = re.compile(r"[^\s,\[\]]")
# Only finds where a value ends. orjson then reads it, so that both JSON formats accept the same values.
EXTENT = json.JSONDecoder()


@lru_cache(maxsize=64)
def field_positions(header: tuple[str, ...]) -> dict[str, int]:
    """Return where each field stands among a record's names."""
    found = sorted((NAMES[key], position) for position, name in enumerate(header) if (key := column_key(name)) in NAMES)
    return {field: position for (field, _), position in reversed(found)}


def _draft(line: int, header: tuple[str, ...], values: list[Any]) -> Draft | LineError:
    positions = field_positions(header)
    if WORDED_FIELDS.isdisjoint(positions):
        return _no_text_column(line, header)
    draft = Draft(line)
    for field, position in positions.items():
        value = values[position]
        if field == "text" and isinstance(value, list) and all(isinstance(part, str) for part in value):
            value = "\n".join(value)
        elif isinstance(value, float) and value.is_integer():
            if abs(value) > 2**53:
                return LineError(
                    "In line %(line)s, “%(name)s” has too many digits for a number. Put it in quotation marks.",
                    line=line,
                    name=header[position],
                )
            value = int(value)
        elif isinstance(value, list | dict | bool):
            if field not in ("source", "type"):
                return LineError("In line %(line)s, “%(name)s” is not text.", line=line, name=header[position])
            value = value.get("name") if isinstance(value, dict) else None
        if value is not None:
            setattr(draft, field, str(value))
    if len(header) > len(positions):
        used = positions.values()
        draft.extra = {name: values[position] for position, name in enumerate(header) if name and position not in used}
        if "text" not in positions and any(_is_prose(value, draft.title) for value in draft.extra.values()):
            return _no_text_column(line, header)
    return draft


def _is_prose(value: object, title: str) -> bool:
    """Whether a field of unknown name looks like the text, which keeping the title alone would lose."""
    return isinstance(value, str) and len(value) > max(len(title), SHORTEST_PROSE) and not value.startswith("http")


def _no_text_column(line: int, header: Iterable[str]) -> LineError:
    return LineError(
        "Line %(line)s names no text, only: %(names)s. Call the article's text “text”, “content” or “正文”.",
        line=line,
        names=", ".join(header)[:200],
    )


def read_json_lines(source: Source, head: str) -> Iterator[Draft | LineError]:
    for line, text in enumerate(source.lines(), 1):
        if not text or text.isspace():
            continue
        try:
            record = orjson.loads(text.removeprefix("\ufeff"))
        except orjson.JSONDecodeError as error:
            if UNDECODABLE in text:
                yield undecodable(line, source.encoding)
            else:
                yield LineError("Line %(line)s is not valid JSON: %(cause)s.", line=line, cause=error.msg)
            continue
        yield _json_draft(line, record)


def read_json(source: Source, head: str) -> Iterator[Draft | LineError]:
    """Read a JSON array of articles, or indented articles one after another, holding one at a time."""
    blocks = source.blocks()
    text, position, line, closed = "", 0, 1, False
    while True:
        start = record.start() if (record := NEXT_VALUE.search(text, position)) else len(text)
        line += text.count("\n", position, start)
        closed = closed or text.find("]", position, start) >= 0
        try:
            _, position = EXTENT.raw_decode(text, start)
            value = orjson.loads(text[start:position])
        except (ValueError, RecursionError):
            text, position = text[start:], 0
            if len(text) <= limits.LINE_CHARACTERS and (more := next(blocks, None)) is not None:
                text += more
                continue
            if UNDECODABLE in text:
                raise undecodable(line, source.encoding) from None
            if text:
                raise LineError(
                    "The JSON value that starts in line %(line)s is not valid. The file was not read past it.",
                    line=line,
                ) from None
            if head.lstrip().startswith("[") and not closed:
                raise LineError("The JSON array is cut off: it ends in line %(line)s.", line=line) from None
            return
        closed = False
        yield _json_draft(line, value)
        line += text.count("\n", start, position)


def _json_draft(line: int, record: object) -> Draft | LineError:
    if isinstance(record, dict):
        return _draft(line, tuple(record), list(record.values()))
    return LineError("Line %(line)s is not a JSON object.", line=line)


def is_article_table(source: Source, head: str) -> bool:
    """Whether a file whose name says nothing has a header of several known fields, a text or title among them."""
    # Looking for a header costs several times what reading a text file does, so look for such a name first.
    if not any(NAMES[key][0] in WORDED_FIELDS for key in known_keys(CELL_END.split(head), NAMES)):
        return False
    with suppress(UserError):
        for table in read_tables(source, NAMES):
            found = field_positions(tuple(table.header))
            return len(found) > 1 and not WORDED_FIELDS.isdisjoint(found)
    return False


def read_table_rows(source: Source, head: str) -> Iterator[Draft | LineError | Note]:
    passed_over: list[Table] = []
    found = False
    for table in read_tables(source, NAMES):
        header = tuple(table.header)
        if WORDED_FIELDS.isdisjoint(field_positions(header)):
            passed_over.append(table)
            continue
        found = True
        for line, cells, problem in table.rows:
            yield problem or _draft(line, header, cells)
    if passed_over and not found:
        raise _no_text_column(passed_over[0].header_line, passed_over[0].header)
    for table in passed_over:
        reason = UserError("Passed over the sheet “%(sheet)s”, which has no text or title column.", sheet=table.sheet)
        yield Note(source.name, reason.message)
