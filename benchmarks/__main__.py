"""Run every benchmark in turn, on a quiet machine: `make bench`. See docs/benchmarks.md for what they need.

Those that use the database run on SQLite, and again on PostgreSQL if DATABASE_URL and REDIS_URL are set.
"""

import os
import subprocess
import sys

ON_EACH_DATABASE = ["importing", "workbench", "export", "load"]
ON_SQLITE = [
    *("peers", "desk", "agreement", "copies", "discovering", "reading", "alignment"),
    "clustering reported cluto bertopic bertopic-time",
    "links quality features small speed",
    "importing --articles 1800000",
    "discovering --articles 1800000",
]


def fails(benchmark: str, **env: str) -> bool:
    command = [sys.executable, "-m", *f"benchmarks.{benchmark}".split()]
    return subprocess.run(command, env=os.environ | env).returncode != 0


if __name__ == "__main__":
    failed = [name for name in ON_EACH_DATABASE + ON_SQLITE if fails(name, DATABASE_URL="", REDIS_URL="")]
    if os.environ.get("DATABASE_URL"):
        failed += [f"{name} on PostgreSQL" for name in ON_EACH_DATABASE if fails(name)]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
