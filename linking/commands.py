"""`cltc link`. Indexes are folders in CLTC_HOME, so only `delete` opens the database."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from jobs.errors import UserError

if TYPE_CHECKING:
    from linking.readers.ntcir import Topic
    from linking.readers.records import Article
    from linking.shelf import Shelf

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, path_type=Path)
encoding_option = click.option("--encoding", help="Of files that are not UTF-8, such as gb18030.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _shelf() -> "Shelf":
    from django.conf import settings

    from linking.shelf import Shelf

    return Shelf(settings.CLTC_HOME)


class _Articles:
    """The articles of some files. What cannot be read is reported, and counted."""

    def __init__(self, paths: tuple[Path, ...], encoding: str | None, lang: str | None = None) -> None:
        from linking.readers import read_texts

        self._records = read_texts(paths, encoding=encoding, lang=lang)
        self.rejected = 0

    def __iter__(self) -> Iterator[tuple["Article", "Topic | None"]]:
        from corpus.formats import Reject

        for record in self._records:
            if isinstance(record, tuple):
                yield record
            else:
                self.rejected += isinstance(record, Reject)
                click.echo(record, err=True)


@click.group()
def link() -> None:
    """Link Chinese and Japanese text to an English wiki."""


@link.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True, type=FILE_OR_FOLDER)
@click.option("--lexicon", type=FILE, help="EDICT or JMdict, with which the paper's method translates Japanese.")
@click.option(
    "--leave-out",
    type=FILE_OR_FOLDER,
    multiple=True,
    help="Test articles, whose own pages and their counterparts the index must not know. May be repeated.",
)
@encoding_option
@json_option
def build(
    name: str,
    files: tuple[Path, ...],
    lexicon: Path | None,
    leave_out: tuple[Path, ...],
    encoding: str | None,
    as_json: bool,
) -> None:
    """Build an index from MediaWiki XML dumps, langlinks SQL dumps, NTCIR articles or JSON Lines pages."""
    from jobs import console
    from linking import building

    tests = _Articles(leave_out, encoding)
    recipe = building.Recipe(files, lexicon, [(article.lang, article.id) for article, _ in tests], encoding)
    if tests.rejected:
        raise UserError("Some of the articles to leave out could not be read, so nothing was built.")
    with console.progress_bar("Building") as report:
        description = _shelf().install(name, lambda folder: building.build(folder, recipe, report))
    for note in description["notes"]:
        remark = UserError(note["message"]["text"], **note["message"]["values"])
        click.echo(f"{note['file']}: {remark}" if note["file"] else remark, err=True)
    click.echo(json.dumps(description, ensure_ascii=False) if as_json else _summary(description))


def _summary(description: dict[str, Any]) -> str:
    pages = ", ".join(f"{count:,} {lang}" for lang, count in description["pages"].items() if count)
    return f"{description['name']}: {pages} pages; {description['links']:,} links; {description['mentions']:,} mentions"


@link.command()
@click.argument("name")
@click.argument("files", nargs=-1, required=True, type=FILE_OR_FOLDER)
@click.option("--method", type=click.Choice(["ours", "nthu"]), default="ours", help="nthu is the paper's method.")
@click.option("--threshold", type=click.FloatRange(0, 1), default=0.0, help="Leave out links that score less.")
@click.option("--format", "form", type=click.Choice(["jsonl", "ntcir"]), default="jsonl", help="Of the output.")
@click.option("--titles", is_flag=True, help="Add each link's anchor, and its page's title and first sentence.")
@click.option("--run-id", default="CLTC_01", help="Of an NTCIR submission; it begins with the participant's id.")
@click.option("--lang", type=click.Choice(["zh", "ja", "en"]), help="Of articles that do not state theirs.")
@encoding_option
def run(
    name: str,
    files: tuple[Path, ...],
    method: str,
    threshold: float,
    form: str,
    titles: bool,
    run_id: str,
    lang: str | None,
    encoding: str | None,
) -> None:
    """Link articles, in any format that can be imported, or NTCIR topics. Links come best first."""
    import orjson

    from linking.submission import Submission

    linker = _shelf().open(name)
    articles = _Articles(files, encoding, lang)
    submission = Submission(run_id, f"CLTC, method {method}", name)
    for article, topic in articles:
        links = linker.link(article, method, threshold)
        if form == "jsonl":
            rows = [linker.explain(found, article.text) if titles else linker.row(found) for found in links]
            sys.stdout.buffer.write(orjson.dumps({"id": article.id, "links": rows}) + b"\n")
        elif topic:
            submission.add(topic, article.lang, [linker.explain(found, article.text) for found in links])
        else:
            raise UserError("A submission's offsets point into NTCIR topic files, so it can be made only from those.")
    if form == "ntcir":
        sys.stdout.buffer.write(submission.xml())
    sys.exit(1 if articles.rejected else 0)


@link.command()
@click.argument("run_file", metavar="RUN", type=FILE)
@click.argument("gold_file", metavar="GOLD", type=FILE)
@click.option("--submitted", is_flag=True, help="Average over the topics in the run only. Otherwise the rest score 0.")
@encoding_option
@json_option
def score(run_file: Path, gold_file: Path, submitted: bool, encoding: str | None, as_json: bool) -> None:
    """Give LMAP, R-Prec and P@N. Each file is JSON Lines or NTCIR's XML."""
    from linking import runs

    scores, remarks = runs.score(runs.read(run_file, encoding), runs.read(gold_file, encoding), submitted=submitted)
    for remark in remarks:
        click.echo(remark, err=True)
    if as_json:
        click.echo(json.dumps(scores))
        return
    levels = {level.replace("_", "-"): scores[level] for level in ("file_to_file", "anchor_to_file") if scores[level]}
    click.echo(f"{scores['topics']} topics".ljust(15) + "".join(f"{measure:>8}" for measure in scores["file_to_file"]))
    for level, figures in levels.items():
        click.echo(f"{level:15}" + "".join(f"{figure:8.4f}" for figure in figures.values()))


@link.command("list")
def list_() -> None:
    """List the indexes."""
    shelf = _shelf()
    for name in shelf.names():
        click.echo(_summary(shelf.describe(name)))


@link.command()
@click.argument("name")
def titles(name: str) -> None:
    """Print an index's Chinese and English titles as a CSV glossary, which --lexicon takes elsewhere."""
    from corpus.formats.csv_writing import csv_text

    sys.stdout.buffer.write(csv_text([("Chinese", "English"), *_shelf().open(name).title_pairs()]).encode())


@link.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete an index that no project uses."""
    from jobs.console import open_site

    open_site()
    from linking import services

    services.delete_index(name)
