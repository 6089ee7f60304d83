"""`cltc demo`."""

import os
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from jobs.console import open_site
from jobs.errors import UserError

REAL_SITE = ("DATABASE_URL", "REDIS_URL", "CLTC_URL", "CLTC_SECRET_KEY", "CLTC_IMPORT_FOLDERS")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))
@click.option("--keep", type=click.Path(file_okay=False, path_type=Path), help="A new folder to keep the demo in.")
def demo(host: str, port: int, keep: Path | None) -> None:
    """Build a sample project and serve it.

    The demo is a site of its own in a temporary folder, whatever CLTC_HOME, DATABASE_URL and REDIS_URL say.
    """
    if keep and keep.exists() and any(keep.iterdir()):
        raise UserError("%(folder)s is not empty. To serve a kept demo: CLTC_HOME=%(folder)s cltc serve", folder=keep)
    with ExitStack() as stack:
        os.environ["CLTC_HOME"] = str(keep or stack.enter_context(TemporaryDirectory(prefix="cltc-demo-")))
        for name in REAL_SITE:
            os.environ.pop(name, None)
        click.echo("Building the sample project…", err=True)
        open_site()
        from cltc import serving
        from cltc.demo import building

        serving.listen(host, port).close()  # A busy port is refused before the work, not after it.
        passwords = building.build()
        click.echo(serving.address(host, port))
        for name, password in passwords.items():
            click.echo(f"{name:<12} {password}")
        click.echo("Sign in as admin to supervise the project, or as annotator-1 to label.", err=True)
        click.echo("The articles are model-written fiction, and the labels so far are simulated.", err=True)
        if not keep:
            click.echo("The demo is deleted when it stops. For real work use `cltc serve`.", err=True)
        serving.serve(host, port)
