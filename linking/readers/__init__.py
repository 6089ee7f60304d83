"""Read wikis, and the articles to be linked. A file's format is told from its content."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from corpus.formats import Note, Record, Reject, read_articles
from corpus.formats.files import Source
from jobs.errors import UserError
from linking.readers import jsonl, langlinks, mediawiki, ntcir, sources
from linking.readers.records import LANGUAGES, Article, LanguageLink, Page, Redirect

WikiRecord = Page | Redirect | LanguageLink


def files_under(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for child in sorted(path.iterdir()):
        leads_back = child.is_symlink() and path.resolve().is_relative_to(child.resolve())
        if not child.name.startswith(".") and not leads_back:
            yield from files_under(child)


def _format(source: Source) -> str | None:
    head = sources.opening(source)
    if head.startswith("{"):
        return "jsonl"
    if root := sources.root_element(head):
        return {"mediawiki": "mediawiki", "article": "ntcir"}.get(root)
    return "langlinks" if "`langlinks`" in head else None


def _passed_over(source: Source) -> Note:
    return Note(source.name, UserError("This file is of another kind and was passed over.").message)


def read_wiki(
    paths: Sequence[Path], notify: Callable[[Note], None], encoding: str | None = None
) -> Iterator[WikiRecord]:
    """Yield the pages, redirects and language links in these files and folders."""
    # A wrong last file should not wait for hours behind the first.
    for path in paths:
        if not path.is_dir() and not _format(sources.source_at(path, encoding)):
            raise UserError(
                "%(file)s is not a MediaWiki XML dump, a langlinks SQL dump, an NTCIR article or JSON Lines pages.",
                file=path,
            )
    wikis: set[str] = set()
    for record in _wiki_records(paths, wikis, encoding):
        if isinstance(record, Note):
            notify(record)
        else:
            wikis.add(record.lang)
            yield record


def _wiki_records(paths: Sequence[Path], wikis: set[str], encoding: str | None) -> Iterator[WikiRecord | Note]:
    tables = []
    for file in (file for path in paths for file in files_under(path)):
        source = sources.source_at(file, encoding)
        match _format(source):
            case "jsonl":
                yield from jsonl.read(source)
            case "mediawiki":
                yield from mediawiki.read(source)
            case "ntcir":
                yield ntcir.read(source).page
            case "langlinks":
                tables.append(source)
            case _:
                yield _passed_over(source)
    for source in tables:
        yield from langlinks.read(source, wikis)


def read_texts(
    paths: Iterable[Path], *, encoding: str | None = None, lang: str | None = None
) -> Iterator[tuple[Article, ntcir.Topic | None] | Reject | Note]:
    """Yield the articles of NTCIR's topics, each with its topic, and of every format that can be imported."""
    for path in paths:
        files = [(source, _format(source) == "ntcir") for source in map(sources.source_at, files_under(path))]
        if any(is_topic for _, is_topic in files):
            yield from (_topic(source, lang) if is_topic else _passed_over(source) for source, is_topic in files)
        else:
            records = read_articles(path, encoding=encoding, lang=lang, any_language=True)
            yield from (_article(record) if isinstance(record, Record) else record for record in records)


def _topic(source: Source, lang: str | None) -> tuple[Article, ntcir.Topic]:
    topic = ntcir.read(source)
    return Article(topic.page.id, lang or topic.page.lang, topic.page.title, topic.page.text), topic


def _article(record: Record) -> tuple[Article, None] | Reject:
    if record.lang not in LANGUAGES:
        cause = UserError("Only Chinese, Japanese and English are linked, not “%(lang)s”.", lang=record.lang)
        return Reject(record.file, record.line, cause.message)
    return Article(record.id, record.lang, record.title, record.text), None
