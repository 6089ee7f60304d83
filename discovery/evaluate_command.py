"""`cltc evaluate`. On a file it needs no database."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from discovery import file_options
from discovery.evaluation.outcome import MOST_SEEDS, SEEDS, Outcome, outcome_of
from discovery.methods.names import METHODS
from jobs import console
from jobs.errors import UserError

if TYPE_CHECKING:
    from discovery.methods.inputs import Input

TITLES = {"whole": "All articles", "articles": "By the most articles in a topic", "topics": "By the number of topics"}


@click.command()
@click.argument("file", type=click.Path(exists=True, path_type=Path), required=False)
@click.option("--project", metavar="NAME", help="Evaluate on a project's final labels instead of a file.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    default="evaluation",
    show_default=True,
    help="The folder for the figures and their CSV files.",
)
@click.option("--seeds", type=click.IntRange(1, MOST_SEEDS), default=SEEDS, show_default=True, help="Runs to average.")
@click.option("--sweeps/--no-sweeps", default=True, help="Also vary the number of articles and of topics.")
@click.option("--method", "methods", type=click.Choice(METHODS), multiple=True, help="Only this method. Repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print every run as JSON.")
@click.option("--qrels", type=file_options.FILE, help="Take the topics from TREC qrels or a TDT topic table.")
@file_options.lexicon
@file_options.lexicon_encoding
@file_options.encoding
@file_options.lang
def evaluate(
    file: Path | None,
    project: str | None,
    out: Path,
    seeds: int,
    sweeps: bool,
    methods: Sequence[str],
    as_json: bool,
    **reading: Any,
) -> None:
    """Score the clustering methods against known topics: entropy, purity and NMI, and the paper's two sweeps.

    FILE holds articles with a `topic` field, or is a CLUTO matrix (.mat) with its .rclass file beside it.
    Articles in several topics are left out.
    """
    from discovery.evaluation import report

    if (file is None) == (project is None):
        raise click.UsageError("Give either a FILE or --project.")
    if project is not None and any(reading.values()):
        raise click.UsageError("--qrels, --lexicon, --encoding and --lang are for a FILE.")
    methods = [method for method in METHODS if method in methods or not methods]
    out.mkdir(parents=True, exist_ok=True)  # fail now, not after a long run
    if file:
        outcome, complete = _on_file(file, seeds, sweeps, methods, **reading)
    else:
        outcome, complete = _on_project(str(project), seeds, sweeps, methods), True

    click.echo(json.dumps(outcome) if as_json else "\n".join(_tables(outcome)))
    report.write(outcome["results"], out)
    click.echo(f"The {'figures and tables are' if sweeps else 'table is'} in {out}.", err=True)
    if not complete:
        raise SystemExit(1)


def _on_project(name: str, seeds: int, sweeps: bool, methods: Sequence[str]) -> Outcome:
    console.open_site()
    from annotation.services import projects
    from discovery.services import evaluating

    job = evaluating.start(projects.named(name), seeds=seeds, sweeps=sweeps, methods=methods, foreground=True)
    return console.run(job)


def _on_file(
    file: Path,
    seeds: int,
    sweeps: bool,
    methods: Sequence[str],
    qrels: Path | None,
    lexicon: Path | None,
    lexicon_encoding: str | None,
    **reading: str | None,
) -> tuple[Outcome, bool]:
    """Return the outcome, and whether every record could be read."""
    from corpus import lexicons
    from discovery.evaluation.labelled import LabelledSet
    from discovery.evaluation.sweeps import plan, run_cell
    from discovery.methods.inputs import read_input

    words = lexicons.load(lexicon, encoding=lexicon_encoding) if lexicon else None
    given = read_input(file, **reading)
    for remark in given.remarks:
        click.echo(remark, err=True)
    labelled = LabelledSet.from_input(_with_topics(given, qrels) if qrels else given)
    cells = plan(labelled, range(seeds), sweeps=sweeps)
    results = []
    with console.progress_bar("Clustering") as progress:
        for done, cell in enumerate(cells):
            progress(done, len(cells))
            results += run_cell(labelled, cell, methods, words)
    return outcome_of(labelled, results), given.is_complete


def _with_topics(given: "Input", qrels: Path) -> "Input":
    from corpus.formats.judgments import read_judgments

    topics = defaultdict(list)
    for judgment in read_judgments(qrels):
        if judgment.label == "Y":
            topics[judgment.article].append(judgment.topic)
    if topics.keys().isdisjoint(given.ids):
        raise UserError("%(path)s judges none of these articles relevant. Do the ids match?", path=qrels)
    return replace(given, topics=[topics[article] for article in given.ids])


def _tables(outcome: Outcome) -> Iterator[str]:
    from discovery.evaluation.report import MEASURES, METHOD_NAMES, shown, summarise

    points = summarise(outcome["results"])
    yield f"{outcome['articles']:,} articles in {outcome['topics']:,} topics."
    yield f"Left out: {outcome['in_several_topics']:,} in several topics, and {outcome['in_no_topic']:,} in none."
    if points[0].seeds > 1:
        yield f"Each figure is the mean of {points[0].seeds} seeds, with its standard deviation."
    for sweep, title in TITLES.items():
        if rows := [point for point in points if point.sweep == sweep]:
            yield f"\n{title}\n{'Size':>7}  {'Method':19}{'Entropy':16}{'Purity':16}NMI"
            for point in rows:
                scores = "".join(f"{shown(point, measure):16}" for measure in MEASURES)
                yield f"{point.size:7,}  {METHOD_NAMES[point.method]:19}{scores}".rstrip()
