"""The commands that run and keep a site."""

from pathlib import Path

import click

from jobs.console import open_site, progress_bar
from jobs.errors import UserError


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--long-jobs/--no-long-jobs", default=True, help="Leave imports and discovery to `cltc worker`.")
def serve(host: str, port: int, long_jobs: bool) -> None:
    """Run the site and its workers."""
    open_site()
    from cltc import serving

    serving.serve(host, port, long_jobs=long_jobs)


@click.command()
@click.option("--check", is_flag=True, help="Only tell, by the exit code, whether one is alive on this machine.")
def worker(check: bool) -> None:
    """Run a worker for imports, discovery and other long jobs."""
    open_site()
    from cltc import serving

    if not check:
        serving.work()
    elif not serving.has_worker():
        raise UserError("No worker is alive on this machine.")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Copy the whole site to a zip file, while people work."""
    open_site()
    from cltc.backup import saving

    with progress_bar("Backing up") as report:
        saving.save(file, report)
    click.echo(f"Backed up to {file}.", err=True)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--overwrite", is_flag=True, help="Replace the data that the site holds, after backing it up.")
def restore(file: Path, overwrite: bool) -> None:
    """Bring a backup back, into either database."""
    open_site()
    from cltc.backup import restoring
    from corpus.importing.services import reindex

    with progress_bar("Restoring") as report:
        replaced = restoring.restore(file, overwrite=overwrite, report=report)
    if replaced:
        click.echo(f"What the site held is in {replaced}.", err=True)
    reindex()
    click.echo(f"Restored {file}.", err=True)
