"""`cltc import`, `cltc search` and `cltc reindex`."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from jobs.console import open_site

if TYPE_CHECKING:
    from corpus.models import Remark

DATE = click.DateTime(["%Y-%m-%d"])
SHOWN_PER_CAUSE = 10


@click.command("import")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--encoding", help="The files' encoding, such as gb18030 or big5.  [default: UTF-8]")
@click.option("--lang", help="zh or en, for articles that state no language.  [default: by their script]")
@click.option("--date-order", type=click.Choice(["dmy", "mdy", "ymd"]), help="How to read a date such as 03/04/1995.")
@click.option("--name", default="", help="What to call the batch.")
@click.option("--dry-run", is_flag=True, help="Store nothing; print each article as a line of JSON.")
@click.option("--rejects", type=click.Path(dir_okay=False, path_type=Path), help="Write every reject and note as CSV.")
@click.option("--json", "as_json", is_flag=True, help="Print the counts as JSON.")
def import_(
    paths: Sequence[Path], name: str, dry_run: bool, rejects: Path | None, as_json: bool, **options: str | None
) -> None:
    """Import article files and folders.

    A repeated import adds nothing, and one that was stopped carries on. Exits with 1 if any record was rejected.
    """
    if dry_run:
        sys.exit(_print_articles(paths, options))
    open_site()
    from corpus.importing import account, services

    if rejects:
        rejects.touch()  # A wrong path should show before the import, not after it.
    batch = services.import_paths(paths, name=name, **options)
    _show(chain(batch.remarks.order_by("is_reject", "position", "pk").iterator(), account.renames(batch)))
    if rejects:
        with rejects.open("w", encoding="utf-8", newline="") as file:
            file.writelines(account.as_csv(batch))
    summary = f"{batch.imported:,} imported, {batch.already_present:,} already present, {batch.rejected:,} rejected"
    click.echo(json.dumps(account.counts(batch)) if as_json else summary)
    sys.exit(bool(batch.rejected))


def _show(remarks: Iterable["Remark"]) -> None:
    """Print the first few remarks of each cause, so that a common one does not hide a rare one."""
    causes: Counter[str] = Counter()
    for remark in remarks:
        causes[remark.message["text"]] += 1
        if causes[remark.message["text"]] <= SHOWN_PER_CAUSE:
            click.echo(str(remark), err=True)
    if hidden := sum(max(count - SHOWN_PER_CAUSE, 0) for count in causes.values()):
        click.echo(
            f"… and {hidden:,} more like these. The batch's page has them all, as --rejects FILE does.", err=True
        )


def _print_articles(paths: Sequence[Path], options: dict[str, str | None]) -> bool:
    """Return whether any record was rejected."""
    import orjson

    from corpus.formats import Note, Record, Reject, list_files, read_articles

    rejected = False
    for file in list(list_files(paths)):
        for item in [file] if isinstance(file, Note) else read_articles(file, **options):  # type: ignore[arg-type]
            if isinstance(item, Record):
                fields = {
                    name: getattr(item, name) for name in ("id", "lang", "title", "text", "date", "source", "type")
                }
                sys.stdout.buffer.write(orjson.dumps(fields, option=orjson.OPT_APPEND_NEWLINE))
            else:
                click.echo(str(item), err=True)
                rejected |= isinstance(item, Reject)
    return rejected


@click.command()
@click.argument("query")
@click.option("--lang", type=click.Choice(["zh", "en"]))
@click.option("--from", "date_from", type=DATE, metavar="DATE", help="The earliest date, as 1995-01-08.")
@click.option("--to", "date_to", type=DATE, metavar="DATE", help="The latest date.")
@click.option("--source", "sources", multiple=True, help="A source, such as xin_cmn. May be repeated.")
@click.option("--type", "types", multiple=True, help="A type, such as story. May be repeated.")
@click.option("--translate", is_flag=True, help="Also look for each word's translations.")
@click.option("--limit", type=click.IntRange(0), default=20, show_default=True)
@click.option("--json", "as_json", is_flag=True)
def search(
    query: str,
    lang: str | None,
    date_from: datetime | None,
    date_to: datetime | None,
    sources: Sequence[str],
    types: Sequence[str],
    translate: bool,
    limit: int,
    as_json: bool,
) -> None:
    """Search all articles.

    QUERY holds words, "phrases", AND, OR, NOT and parentheses. Words side by side must all occur. Chinese is found in
    either script.
    """
    open_site()
    from corpus.search import searching
    from corpus.selection import Selection

    first, last = (moment.date() if moment else None for moment in (date_from, date_to))
    selection = Selection().narrowed(first, last, sources, types)
    results = searching.search(query, selection, lang=lang, limit=limit, translate=translate, with_text=not as_json)
    for word, translations in results.translations.items():
        click.echo(f"{word} → {', '.join(translations) or 'no translation found'}", err=True)
    if as_json:
        hits = [
            {"id": hit.article.uid, "lang": hit.article.lang, "title": hit.article.title, "score": hit.score}
            for hit in results.hits
        ]
        click.echo(json.dumps({"total": results.total, "hits": hits}, ensure_ascii=False))
        return
    for hit in results.hits:
        headline = "".join(filter(str.isprintable, " ".join(hit.article.headline.split())))
        click.echo(f"{hit.article.uid}\t{hit.article.lang}\t{hit.score:.2f}\t{headline}")
    click.echo(f"{results.total:,} found, {len(results.hits):,} shown", err=True)


@click.command()
def reindex() -> None:
    """Rebuild the search index and the articles' terms. The present index serves until the new one is whole."""
    open_site()
    from corpus.importing import services

    click.echo(f"{services.reindex():,} articles indexed")
