"""The `cltc` command. Each app brings its own subcommands, loaded when they are named."""

import os
import sys
from pkgutil import resolve_name
from typing import Any

import click

from jobs.errors import UserError


class LazyGroup(click.Group):
    def __init__(self, name: str, locations: dict[str, str], **options: Any) -> None:
        super().__init__(name, **options)
        self.locations = locations

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.locations)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return resolve_name(self.locations[name]) if name in self.locations else None


project = LazyGroup(
    "project",
    {"create": "annotation.commands:project_create", "import": "releases.commands:project_import"},
    help="Create a project, or read one back from a release.",
)

cli = LazyGroup(
    "cltc",
    {
        "demo": "cltc.demo.command:demo",
        "serve": "cltc.commands:serve",
        "worker": "cltc.commands:worker",
        "user": "annotation.commands:user",
        "import": "corpus.commands:import_",
        "search": "corpus.commands:search",
        "project": "cltc.cli:project",
        "discover": "discovery.commands:discover",
        "expand": "discovery.commands:expand",
        "agreement": "agreement.commands:agreement",
        "export": "releases.commands:export",
        "cluster": "discovery.cluster_command:cluster",
        "evaluate": "discovery.evaluate_command:evaluate",
        "link": "linking.commands:link",
        "backup": "cltc.commands:backup",
        "restore": "cltc.commands:restore",
        "reindex": "corpus.commands:reindex",
    },
    help="Build Chinese-English topic corpora. Start with `cltc demo`.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
click.version_option(package_name="cltc")(cli)


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "cltc.settings"
    try:
        cli(prog_name="cltc")
    except Exception as error:
        if not (message := describe(error)):
            raise
        sys.exit(f"Error: {message}")


def describe(error: Exception) -> str | None:
    """Return one line for a fault that the user can mend, or None for a bug."""
    if isinstance(error, UserError):
        return str(error)
    from jobs import faults

    if faults.database_is_away(error):
        return f"The database cannot be reached: {' '.join(str(error).split())}"
    if message := faults.explain(error):
        return message["text"]
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return None
