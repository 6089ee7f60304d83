from pathlib import Path
from typing import Any

import click

from jobs import console
from releases.contents import FORMATS, LARGEST_DRAW, LARGEST_SEED, Options


@click.command()
@click.argument("project")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--format",
    "formats",
    type=click.Choice([*FORMATS, "all"], case_sensitive=False),
    multiple=True,
    default=["xml"],
    show_default=True,
    help="May be repeated. The JSON Lines files are always written.",
)
@click.option("--annotators", is_flag=True, help="Add each annotator's own labels, under pseudonyms.")
@click.option("--ids-only", is_flag=True, help="Leave out the articles' titles and texts.")
@click.option("--topics", type=click.IntRange(1, LARGEST_DRAW), metavar="N", help="Draw N topics.")
@click.option(
    "--max-articles",
    type=click.IntRange(1, LARGEST_DRAW),
    metavar="M",
    help="Keep only related articles: at most M for each topic, evenly from both languages.",
)
@click.option("--seed", type=click.IntRange(0, LARGEST_SEED), default=0, metavar="S", help="Seed of the draws.")
def export(project: str, folder: Path, formats: tuple[str, ...], **choices: Any) -> None:
    """Write a project's release to DIR, which must be new or empty."""
    if "all" in formats:
        formats = tuple(name for name in FORMATS if not (choices["ids_only"] and name == "cluto"))
    options = Options(list(formats), **choices)
    console.open_site()
    from annotation.services import projects
    from releases import output
    from releases.services import exporting

    found = projects.named(project)
    exporting.check(found, options)
    with console.progress_bar("Writing a release") as report, output.to_folder(folder) as files:
        manifest = exporting.write(found, options, files, report)
    counts, left_out = manifest["counts"], manifest["left_out"]
    labels = ", ".join(f"{count:,} {label}" for label, count in counts["labels"].items())
    click.echo(
        f"Wrote {folder}. Topics: {counts['topics']:,}. Articles: {counts['articles']:,}. Labels: {labels}.", err=True
    )
    if unfinished := left_out["being_labelled"] + left_out["waiting_for_decision"] + left_out["not_read"]:
        click.echo(f"Candidates left out as unfinished: {unfinished:,}. README.md says why.", err=True)


@click.command("import")
@click.argument("path", metavar="DIR", type=click.Path())
@click.option("--name", default="", help="The new project's name. By default the release's own, or the file's.")
@click.option("--skip-missing", is_flag=True, help="Leave out the labels of articles that this site lacks.")
@click.option("--skip-checksums", is_flag=True, help="Accept a release whose JSON Lines files were edited.")
@click.option("--encoding", metavar="E", help="The encoding of a file of judgments, if not UTF-8.")
def project_import(path: str, name: str, skip_missing: bool, skip_checksums: bool, encoding: str | None) -> None:
    """Make a project of a release (a folder or zip archive), TREC qrels or a TDT topic table."""
    console.open_site()
    from jobs import queueing

    choices: dict[str, Any] = {"skip_missing": skip_missing, "verify": not skip_checksums, "encoding": encoding}
    restored = console.run(queueing.start("project_import_path", foreground=True, path=path, name=name, **choices))
    click.echo("Created {name}. Topics: {topics:,}. Final labels: {labels:,}.".format_map(restored), err=True)
    if restored["skipped"]:
        click.echo(f"Labels left out because this site lacks their articles: {restored['skipped']:,}.", err=True)
