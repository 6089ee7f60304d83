"""JSON Lines: wiki pages, and the records of runs and gold links."""

from collections.abc import Iterator
from typing import Any

import orjson

from corpus.formats import Note, languages
from corpus.formats.files import UNDECODABLE, LineError, Source, undecodable
from jobs.errors import UserError
from linking.readers.records import LANGUAGES, Page, by_id, by_id_here_or_in_english


def records(source: Source) -> Iterator[tuple[int, Any]]:
    """Yield each line's number and value, which is None if the line is not JSON."""
    for number, line in enumerate(source.lines(), 1):
        if UNDECODABLE in line and line.rstrip().endswith("}"):  # A line that is cut off may end inside a character.
            raise undecodable(number, source.encoding)
        if line.strip():
            try:
                yield number, orjson.loads(line)
            except orjson.JSONDecodeError:
                yield number, None


def identifier(value: object) -> str:
    """Ids are strings, but tools that pass a file on often make numbers of them."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) not in (str, int) or value == "":
        raise TypeError(value)
    return str(value)


def read(source: Source) -> Iterator[Page | Note]:
    bad_lines, others = [], 0
    try:
        for line, record in records(source):
            try:
                page = _page(record)
            except (KeyError, TypeError, ValueError):
                bad_lines.append(line)
                continue
            if page.lang in LANGUAGES:
                yield page
            else:
                others += 1
    except LineError as error:
        if "encoding" in error.message["values"]:
            raise
        yield Note(source.name, error.message)
    if bad_lines:
        left_out = UserError(
            "Lines that are cut off or are no wiki page were left out: %(count)s, from line %(line)s. A page is a JSON "
            "object with an id, a lang and a title, and each of its links has a target and lies within its text.",
            count=len(bad_lines),
            line=bad_lines[0],
        )
        yield Note(source.name, left_out.message)
    if others:
        left_out = UserError("Pages not in English, Chinese or Japanese were left out: %(count)s.", count=others)
        yield Note(source.name, left_out.message)


def _page(record: dict[str, Any]) -> Page:
    lang, title, text = record["lang"], record["title"], record.get("text") or ""
    categories = record.get("categories") or []
    if not isinstance(categories, list) or not all(isinstance(name, str) for name in (lang, title, text, *categories)):
        raise TypeError(record)
    page = Page(identifier(record["id"]), languages.normalise(lang), title, text, categories=categories)
    for link in record.get("links") or []:
        start, end = int(link["start"]), int(link["end"])
        if not 0 <= start <= end <= len(text):
            raise ValueError(link)
        page.links.append((start, end, by_id_here_or_in_english(identifier(link["target"]))))
    if record.get("english") not in (None, ""):
        page.counterparts["en"] = by_id(identifier(record["english"]))
    return page
