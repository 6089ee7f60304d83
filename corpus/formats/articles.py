"""Tell which format a file is in, and read its articles."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from corpus.formats import dates, fields, folders, languages, plaintext, sgml, workbooks
from corpus.formats.checks import Checker, Options
from corpus.formats.files import DAMAGE, UNDECODABLE, LineError, Source, check_encoding, undecodable
from corpus.formats.records import Draft, Note, Record, Reject
from jobs.errors import UserError

Reader = Callable[[Source, str], Iterator[Draft | LineError | Note]]

TABLE_SUFFIXES = {".csv", ".tsv", ".tab"}
JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}
SGML_SUFFIXES = {".sgm", ".sgml"}
TEXT_SUFFIXES = {".txt", ".text"}
DOC_AT_LINE_START = re.compile(r"^[ \t]*(?:<[^<>\n]*>[ \t]*){0,3}<DOC[\s>]", re.I | re.M)
JSON_DOCUMENT = re.compile(r'\s*(\[\s*\{\s*"|\{\n\s*")')
UNSUPPORTED = {
    "tar": re.compile(rb".{257}ustar", re.S),
    "bzip2": re.compile(rb"BZh\d1AY"),
    "xz": re.compile(rb"\xfd7zXZ"),
    "7z": re.compile(rb"7z\xbc\xaf"),
    "RAR": re.compile(rb"Rar!\x1a"),
    "Zstandard": re.compile(rb"\x28\xb5\x2f\xfd"),
    "compress": re.compile(rb"\x1f\x9d"),
    "gzip": re.compile(rb"\x1f\x8b"),
}
PDF_OR_PICTURE = re.compile(rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a")
# So many undecodable records in a row mean a wrong encoding, which one message says better than thousands.
UNDECODABLE_RUN = 10


def read_articles(
    path: Path | str,
    *,
    encoding: str | None = None,
    lang: str | None = None,
    date_order: str | None = None,
    any_language: bool = False,
    keep_empty: bool = False,
    name: str | None = None,
) -> Iterator[Record | Reject | Note]:
    """Stream the articles of a file, archive or folder, with an account of everything else in it.

    `lang` is for articles that state none. `any_language` keeps those in a third language, and `keep_empty` those
    without words. `name` is what reports call the file. Only a wrong option or a missing path raises: whatever is
    wrong inside a file is a `Reject`.
    """
    options = check_options(encoding=encoding, lang=lang, date_order=date_order, any_language=any_language)
    options = replace(options, keep_empty=keep_empty)
    for file in folders.list_files([path]):
        if isinstance(file, Note):
            yield file
            continue
        shown = name if name and file == Path(path) else str(file)
        try:
            source = Source.at(file, encoding, shown)
            for member in folders.archive_members(source, file) if _is_archive(source, file) else [source]:
                yield from [member] if isinstance(member, Note) else _read(member, options)
        except UserError as error:
            yield Reject(shown, 1, error.message)


def check_options(
    *, encoding: str | None = None, lang: str | None = None, date_order: str | None = None, any_language: bool = False
) -> Options:
    """Refuse a wrong option before any file is read."""
    check_encoding(encoding)
    language = languages.normalise(lang or "")
    if language not in ("", "zh", "en") and not any_language:
        raise UserError("The language must be zh or en, not %(language)s.", language=lang)
    if date_order and date_order not in dates.DATE_ORDERS:
        raise UserError("The date order must be dmy, mdy or ymd, not %(order)s.", order=date_order)
    return Options(language, date_order or None, any_language)


def _is_archive(source: Source, file: Path) -> bool:
    if not workbooks.is_workbook(source):
        return False
    with suppress(*DAMAGE, NotImplementedError, ValueError), zipfile.ZipFile(file) as archive:
        return "xl/workbook.xml" not in archive.namelist()
    return source.suffix == ".zip"


def _read(source: Source, options: Options) -> Iterator[Record | Reject | Note]:
    line, found, undecodable_run = 1, False, 0
    wrong_encoding = undecodable(1, None).message["text"]
    try:
        reader, head = _recognise(source)
        checker = Checker(source.name, options, lambda: _dates(reader, source, head), reader is sgml.read)
        for item in reader(source, head):
            found = True
            if isinstance(item, Note):
                yield item
                continue
            line = item.line
            try:
                if isinstance(item, LineError):
                    raise item
                yield checker.record(item)
                undecodable_run = 0
            except LineError as error:
                undecodable_run += error.message["text"] == wrong_encoding
                yield Reject(source.name, line, error.message)
                if undecodable_run == UNDECODABLE_RUN:
                    raise UserError("The rest of the file was not read, as it is in another encoding.") from None
    except UserError as error:
        yield Reject(source.name, error.line if isinstance(error, LineError) else line, error.message)
        return
    if not found:
        yield Note(source.name, UserError("The file holds no articles.").message)
    if checker.dates_dropped:
        remark = UserError("Articles kept undated, as their date names no day: %(count)s.", count=checker.dates_dropped)
        yield Note(source.name, remark.message)


def _dates(reader: Reader, source: Source, head: str) -> Iterator[str]:
    with suppress(UserError):  # the main reading reports it
        yield from (item.date for item in reader(source, head) if isinstance(item, Draft))


def _recognise(source: Source) -> tuple[Reader, str]:
    """Return the file's reader and first lines. Content counts before the name, which Gigaword's files lack."""
    start = source.first_bytes(512)
    if start.startswith(workbooks.ZIP_MAGIC):
        if source.suffix == ".zip":
            raise UserError("This archive is inside another. Unpack the outer one first.")
        return fields.read_table_rows, ""
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError("This is an old or password-protected Office file. Save it as xlsx or CSV.")
    if PDF_OR_PICTURE.match(start):
        raise _unknown_format()
    for kind, magic in UNSUPPORTED.items():
        if magic.match(start):
            raise UserError("This file is packed with %(kind)s. Unpack it first.", kind=kind)
    head = next((block for block in source.blocks() if block.strip()), "")
    if not head:
        return (lambda source, head: iter(())), ""
    if head.count("\0", 0, 200) > len(head[:200]) // 4 or head.startswith(UNDECODABLE):
        raise undecodable(1, source.encoding)
    return _text_reader(source, head), head


def _text_reader(source: Source, head: str) -> Reader:
    opening = head.lstrip()[:1]
    if opening == "<" and sgml.DOC_TAG.search(head):
        return sgml.read
    if JSON_DOCUMENT.match(head):
        return fields.read_json
    if source.suffix in JSON_SUFFIXES or re.match(r'\s*\{\s*"', head):
        return fields.read_json_lines
    if source.suffix in TABLE_SUFFIXES:
        return fields.read_table_rows
    if source.suffix in SGML_SUFFIXES or DOC_AT_LINE_START.search(head):
        return sgml.read
    if fields.is_article_table(source, head):
        return fields.read_table_rows
    if source.suffix in TEXT_SUFFIXES:
        return plaintext.read
    raise _unknown_format()


def _unknown_format() -> UserError:
    return UserError(
        "The file is in no known format. Import Gigaword, TDT or TREC SGML, JSON Lines, CSV, TSV, xlsx, "
        "or text files named .txt."
    )
