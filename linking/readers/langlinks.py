"""MediaWiki's SQL dump of the `langlinks` table: a page's id, a language, and the page's title in that language."""

import io
import re
from collections.abc import Iterator

from corpus.formats import Note
from corpus.formats.files import Source
from jobs.errors import UserError
from linking.readers import sources
from linking.readers.records import LANGUAGES, LanguageLink, by_id, by_title
from linking.readers.wikitext import Site

_STRING = rb"'((?:[^'\\]++|\\.|'')*+)'"
_ROW = re.compile(rb"\((\d+),\s*" + _STRING + rb",\s*" + _STRING + rb"\)")
_ESCAPE = re.compile(rb"\\(.)|'(')")
_CODES = {lang.encode(): lang for lang in LANGUAGES}


def read(source: Source, wikis: set[str]) -> Iterator[LanguageLink | Note]:
    """`wikis` are the languages whose pages were read, one of which this table belongs to."""
    lang = _language(source, wikis)
    count, last_line = 0, b""
    with source.unpacked() as raw:
        for line in io.BufferedReader(raw):
            last_line = line.strip() or last_line
            for page_id, other, title in _rows(line):
                count += 1
                yield LanguageLink(lang, by_id(page_id), other, by_title(title))
    if raw.fault or not (last_line.endswith(b";") or last_line.startswith(b"--")):
        cut = UserError("The dump is cut off or damaged. Its first %(count)s language links were read.", count=count)
        yield Note(source.name, cut.message)


def _rows(line: bytes) -> Iterator[tuple[str, str, str]]:
    for page_id, code, written in _ROW.findall(line):
        if lang := _CODES.get(code):
            # MediaWiki cuts long titles at 255 bytes, even inside a character. Such a title matches no page.
            try:
                title = Site(lang).title(_ESCAPE.sub(rb"\1\2", written).decode())
            except UnicodeDecodeError:
                continue
            if title:
                yield page_id.decode(), lang, title


def _language(source: Source, wikis: set[str]) -> str:
    database = re.search(r"Database: (\w+)wiki\b", sources.opening(source))
    if lang := sources.wiki_language(source, database[1] if database else ""):
        return lang
    # No wiki has language links to itself.
    with source.unpacked() as raw:
        possible = wikis - {lang for line in io.BufferedReader(raw) for _, lang, _ in _rows(line)}
    if len(possible) != 1:
        raise sources.unknown_language(source)
    return possible.pop()
