"""JSON Lines: wiki pages, and the records of runs and gold links."""

from collections.abc import Iterator
from typing import Any

import orjson

from corpus.formats import Note
from corpus.formats.files import UNDECODABLE, LineError, Source, undecodable
from jobs.errors import UserError
from linking.readers.records import LANGUAGES, Page, by_id, by_id_here_or_in_english


def objects(source: Source) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(source.lines(), 1):
        if UNDECODABLE in line:
            raise undecodable(number, source.encoding)
        if not line.strip():
            continue
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError:
            record = None
        if not isinstance(record, dict):
            raise UserError("Line %(line)s of %(file)s is not a JSON object.", line=number, file=source.name)
        yield number, record


def identifier(value: object) -> str:
    """Ids are strings, but tools that pass a file on often make numbers of them."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) not in (str, int) or value == "":
        raise TypeError(value)
    return str(value)


def read(source: Source) -> Iterator[Page | Note]:
    others = 0
    try:
        for line, record in objects(source):
            try:
                page = _page(record)
            except (KeyError, TypeError, ValueError):
                raise UserError(
                    "Line %(line)s of %(file)s is not a wiki page. A page has an id, a lang, a title and a text, and "
                    "each of its links has a target, and a start and an end within the text.",
                    line=line,
                    file=source.name,
                ) from None
            if page.lang in LANGUAGES:
                yield page
            else:
                others += 1
    except LineError as error:
        if "encoding" in error.message["values"]:
            raise
        yield Note(source.name, error.message)
    if others:
        skipped = UserError("%(count)s pages are not in English, Chinese or Japanese and were left out.", count=others)
        yield Note(source.name, skipped.message)


def _page(record: dict[str, Any]) -> Page:
    lang, title, text = record["lang"], record["title"], record.get("text") or ""
    categories = record.get("categories") or []
    if not isinstance(categories, list) or not all(isinstance(name, str) for name in (lang, title, text, *categories)):
        raise TypeError(record)
    page = Page(identifier(record["id"]), lang.lower().partition("-")[0], title, text, categories=categories)
    for link in record.get("links") or []:
        start, end = int(link["start"]), int(link["end"])
        if not 0 <= start <= end <= len(text):
            raise ValueError(link)
        page.links.append((start, end, by_id_here_or_in_english(identifier(link["target"]))))
    if record.get("english") not in (None, ""):
        page.counterparts["en"] = by_id(identifier(record["english"]))
    return page
