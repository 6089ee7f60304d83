"""`cltc user` and `cltc project create`."""

import datetime
import sys
from typing import TYPE_CHECKING

import click

from jobs.console import open_site

if TYPE_CHECKING:
    from collections.abc import Callable

password_option = click.option(
    "--password-stdin", "piped", is_flag=True, help="Read the password from the first line of standard input."
)
DATE = click.DateTime(["%Y-%m-%d"])


@click.group()
def user() -> None:
    """Add accounts, reset passwords and issue API tokens."""


@user.command("add")
@click.argument("name")
@click.option("--admin", is_flag=True, help="Let the account import articles and manage accounts.")
@password_option
def add_user(name: str, admin: bool, piped: bool) -> None:
    """Add an account.

    At a terminal this asks for the password. In a script it generates one and prints it.
    """
    open_site()
    from annotation.services import accounts

    _with_password(piped, lambda password: accounts.add(name, password, admin=admin))
    click.echo(f"Added {'admin' if admin else 'account'} {name}.", err=True)


@user.command("reset")
@click.argument("name")
@password_option
def reset_password(name: str, piped: bool) -> None:
    """Give an account a new password, as `add` does, and revoke its tokens."""
    open_site()
    from annotation.services import accounts

    account = accounts.named(name)
    _with_password(piped, lambda password: accounts.reset_password(account, password))
    click.echo(f"Reset the password of {name}.", err=True)


@user.command("token")
@click.argument("name")
def issue_token(name: str) -> None:
    """Print a new API token for an account."""
    open_site()
    from annotation.services import accounts

    click.echo(accounts.issue_token(accounts.named(name), "cltc user token")[1])


def _with_password(piped: bool, use: "Callable[[str], object]") -> None:
    from annotation.services import accounts

    if piped:
        use(sys.stdin.readline().rstrip("\r\n"))
    elif sys.stdin.isatty():
        use(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    else:
        use(password := accounts.new_password())
        click.echo(password)


@click.command("create")
@click.argument("name")
@click.option("--from", "first", type=DATE, metavar="YYYY-MM-DD", help="The first date to include.")
@click.option("--to", "last", type=DATE, metavar="YYYY-MM-DD", help="The last date to include.")
@click.option("--source", "sources", multiple=True, help="A source to include. Repeat for more; all by default.")
@click.option("--type", "types", multiple=True, help="A type to include, such as story. Repeat for more.")
@click.option("--supervisor", metavar="USER", help="An account to supervise it. Admins always can.")
@click.option("--annotator", "annotators", metavar="USER", multiple=True, help="An account to annotate. Repeatable.")
def project_create(
    name: str,
    first: datetime.datetime | None,
    last: datetime.datetime | None,
    sources: tuple[str, ...],
    types: tuple[str, ...],
    supervisor: str | None,
    annotators: tuple[str, ...],
) -> None:
    """Create a project that selects from the articles imported so far."""
    open_site()
    from annotation.overview import selections
    from annotation.services import accounts, projects

    project = projects.create(
        name,
        supervisor=accounts.named(supervisor) if supervisor else None,
        annotators=[accounts.named(annotator) for annotator in annotators],
        date_from=first.date() if first else None,
        date_to=last.date() if last else None,
        sources=sources,
        types=types,
    )
    size = selections.size(project.selection)
    click.echo(f"Created {project.name}, with {size.zh:,} Chinese and {size.en:,} English articles.", err=True)
    if size.undated_left_out:
        click.echo(f"The date range leaves out {size.undated_left_out:,} undated articles.", err=True)
