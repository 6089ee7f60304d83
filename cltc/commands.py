"""The commands that run and keep a site."""

import click

from jobs.console import open_site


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
def worker() -> None:
    """Run a worker for imports, discovery and other long jobs."""
    open_site()
    from cltc import serving

    serving.work()
