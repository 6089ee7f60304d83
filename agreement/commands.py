"""`cltc agreement`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from agreement.stats.figures import Figures, Row
    from agreement.stats.ratings import Distances

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--project", metavar="NAME", help="Measure a project instead of a file.")
@click.option("--weights", type=FILE, help="A square table of distances. Default: Table 3 for Y/N/U/I, else nominal.")
@click.option("--labels", metavar="A,B,...", help="Every label that could be given. Any other is an error.")
@click.option("--missing", metavar="WORD", multiple=True, help="A word that marks a gap, such as NA.")
@click.option("--ignore", metavar="COLUMN", multiple=True, help="A column to pass over.")
@click.option("--encoding", help="The encoding of the files, if not UTF-8.")
@click.option("--draws", type=click.IntRange(0, 100_000), default=1000, help="Bootstrap draws; 0 for no intervals.")
@click.option("--seed", type=click.IntRange(0), default=0, help="The bootstrap's seed.")
@click.option("--json", "output", flag_value="json", help="Print the overall figures as JSON.")
@click.option("--csv", "output", flag_value="csv", help="Print every figure as CSV.")
@click.option("--latex", "output", flag_value="latex", help="Print a LaTeX table.")
def agreement(
    file: Path | None,
    project: str | None,
    weights: Path | None,
    output: str | None,
    draws: int,
    seed: int,
    **reading: Any,
) -> None:
    """Measure agreement between annotators.

    FILE is a CSV, TSV or xlsx table with the columns item, annotator and label, or with a column for each annotator.
    """
    from agreement.stats import exports
    from agreement.stats.weights import read_weights

    if (file is None) == (project is None):
        raise click.UsageError("Give either a FILE or --project.")
    distances = read_weights(weights, encoding=reading["encoding"]) if weights else None
    if file:
        rows = _file_rows(file, distances, draws, seed, **reading)
    elif reading["labels"] or reading["missing"] or reading["ignore"]:
        raise click.UsageError("--labels, --missing and --ignore are for a FILE.")
    else:
        rows = _project_rows(str(project), distances, draws, seed, everything=output == "csv")

    if output == "json":
        click.echo(json.dumps(_as_json(rows[0].figures), ensure_ascii=False))
    else:
        write = {"csv": exports.as_csv, "latex": exports.as_latex}.get(output or "", exports.as_text)
        click.echo(write(rows), nl=False)


def _file_rows(
    file: Path, distances: "Distances | None", draws: int, seed: int, labels: str | None, **reading: Any
) -> list["Row"]:
    from agreement.stats.cells import label_key
    from agreement.stats.figures import Row
    from agreement.stats.measuring import measure
    from agreement.stats.reading import read_labels
    from agreement.stats.weights import TABLE_3, choose_scale

    listed = [key for label in (labels or "").split(",") if (key := label_key(label))]
    table = read_labels(file, declared=listed or distances or TABLE_3, **reading)
    scale = choose_scale(table.labels, listed, distances)
    if table.unread_columns:
        click.echo(f"Columns passed over: {', '.join(table.unread_columns)}", err=True)
    weighting = "nominal" if scale.distances is None else "Table 3" if distances is None else "from the file"
    shown = ", ".join(scale.labels[:20]) + (", ..." if len(scale.labels) > 20 else "")
    click.echo(f"Annotators: {table.annotators}. Labels: {shown}. Weights: {weighting}.", err=True)
    return [Row("overall", "", "Overall", "all", measure(table.topics, scale, draws=draws, seed=seed))]


def _project_rows(name: str, distances: "Distances | None", draws: int, seed: int, everything: bool) -> list["Row"]:
    from jobs.console import open_site

    open_site()
    from agreement.report import Report
    from agreement.stats.weights import TABLE_3, choose_scale
    from annotation.services import projects

    if distances:
        choose_scale(list(TABLE_3), [], distances)  # refuses weights that lack one of the four labels
    report = Report(projects.named(name), distances=distances, draws=draws, seed=seed)
    return report.rows() if everything else report.rows(["overall", "language"])


def _as_json(figures: "Figures") -> dict[str, object]:
    estimates = figures.estimates.items()
    return {
        "items": figures.items,
        **figures.values(),
        "intervals": {name: [each.low, each.high] for name, each in estimates if each.low is not None},
        "undefined": {name: each.reason for name, each in estimates if each.reason},
    }
