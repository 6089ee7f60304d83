"""Read wikis, and the articles to be linked. A file's format is told from its content."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from corpus.formats import Note, Record, Reject, read_articles
from corpus.formats.files import Source
from jobs.errors import UserError
from linking.readers import jsonl, langlinks, mediawiki, ntcir, sources
from linking.readers.records import LANGUAGES, Article, LanguageLink, Page, Redirect

WikiRecord = Page | Redirect | LanguageLink
_WIKI_SUFFIXES = {".xml", ".sql", ".jsonl", ".json", ".bz2", ".gz"}


def files_under(path: Path) -> Iterator[Path]:
    if not path.is_dir():
        yield path
        return
    for child in sorted(path.iterdir()):
        if not child.name.startswith(".") and (child.is_dir() or child.suffix.lower() in _WIKI_SUFFIXES):
            yield from files_under(child)


def _format(source: Source) -> str:
    head = sources.opening(source)
    if head.startswith("{"):
        return "jsonl"
    return sources.root_element(head) or ("langlinks" if "`langlinks`" in head else "")


def read_wiki(
    paths: Sequence[Path], notify: Callable[[Note], None], encoding: str | None = None
) -> Iterator[WikiRecord]:
    """Yield the pages, redirects and language links in these files and folders."""
    wikis: set[str] = set()
    for record in _wiki_records(paths, wikis, encoding):
        if isinstance(record, Note):
            notify(record)
        else:
            if isinstance(record, Page):
                wikis.add(record.lang)
            yield record


def _wiki_records(paths: Sequence[Path], wikis: set[str], encoding: str | None) -> Iterator[WikiRecord | Note]:
    # A mistyped last file should not wait for hours behind the first.
    for path in paths:
        if not path.is_dir():
            _wiki_format(sources.source_at(path, encoding))
    tables = []
    for file in (file for path in paths for file in files_under(path)):
        source = sources.source_at(file, encoding)
        match _wiki_format(source):
            case "jsonl":
                yield from jsonl.read(source)
            case "mediawiki":
                yield from mediawiki.read(source)
            case "article":
                yield ntcir.read(source).page
            case "langlinks":
                tables.append(source)
    for source in tables:
        yield from langlinks.read(source, wikis)


def _wiki_format(source: Source) -> str:
    if (found := _format(source)) not in ("jsonl", "mediawiki", "article", "langlinks"):
        raise UserError(
            "%(file)s is not a MediaWiki XML dump, a langlinks SQL dump, an NTCIR article or JSON Lines pages.",
            file=source.name,
        )
    return found


def read_texts(
    paths: Iterable[Path], *, encoding: str | None = None, lang: str | None = None
) -> Iterator[tuple[Article, ntcir.Topic | None] | Reject | Note]:
    """Yield the articles of NTCIR's topics, each with its topic, and of every format that can be imported."""
    for path in paths:
        topics = (file for file in files_under(path) if _format(sources.source_at(file)) == "article")
        found = False
        for file in topics:
            topic, found = ntcir.read(sources.source_at(file)), True
            yield Article(topic.page.id, lang or topic.page.lang, topic.page.title, topic.page.text), topic
        if found:
            continue
        for record in read_articles(path, encoding=encoding, lang=lang, any_language=True):
            if not isinstance(record, Record):
                yield record
            elif record.lang in LANGUAGES:
                yield Article(record.id, record.lang, record.title, record.text), None
            else:
                cause = UserError("Only Chinese, Japanese and English are linked, not “%(lang)s”.", lang=record.lang)
                yield Reject(record.file, record.line, cause.message)
