"""Run the benchmarks in turn, on a quiet machine: `make bench`. See docs/benchmarks.md for what they need.

python -m benchmarks [speed] [quality] [ten-times]

Those that use the database run on SQLite, and again on PostgreSQL if DATABASE_URL and REDIS_URL are set.
"""

import os
import subprocess
import sys

import click

ON_EACH_DATABASE = ["importing", "pages", "workbench", "discovering", "export", "commands", "load"]
GROUPS = {
    "speed": ["peers", "peers label-studio doccano cltc --articles 180000", "agreement", *ON_EACH_DATABASE],
    "quality": [
        *("copies", "reading", "alignment"),
        "clustering reported cluto bertopic bertopic-time",
        "links quality features small speed",
    ],
    "ten-times": ["importing ten-times", "discovering ten-times"],
}


def fails(benchmark: str, **env: str) -> bool:
    command = [sys.executable, "-m", *f"benchmarks.{benchmark}".split()]
    return subprocess.run(command, env=os.environ | env).returncode != 0


@click.command(help=__doc__)
@click.argument("groups", nargs=-1, type=click.Choice(list(GROUPS)))
def main(groups: tuple[str, ...]) -> None:
    failed = []
    for benchmark in (name for group in groups or GROUPS for name in GROUPS[group]):
        if fails(benchmark, DATABASE_URL="", REDIS_URL=""):
            failed.append(benchmark)
        if benchmark in ON_EACH_DATABASE and os.environ.get("DATABASE_URL") and fails(benchmark):
            failed.append(f"{benchmark} on PostgreSQL")
    if failed:
        raise click.ClickException(f"These failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
