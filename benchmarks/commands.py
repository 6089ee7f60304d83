"""Time every command on the sample, start-up included, and backup, restore and reindex on the large site.

python -m benchmarks.commands [small] [large]

Set DATABASE_URL and REDIS_URL to time PostgreSQL.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from time import perf_counter

from benchmarks.large_site import large_site
from benchmarks.support import FOLDER, record, timed
from tests.support.site import CLTC, SAMPLE, Site, wait_until

SERVER = os.environ.get("DATABASE_URL", "")
DATABASE = "postgresql" if SERVER else "sqlite"
PROJECT = "Sample project"


def cost(site: Site, *command: object) -> dict[str, float]:
    """Run a program on a site. Its peak memory is that of its largest process, and starts at this one's."""
    began = perf_counter()
    process = subprocess.Popen(list(map(str, command)), env=site.env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = perf_counter() - began
    if status:
        raise SystemExit(f"{command} failed")
    cpu_seconds = usage.ru_utime + usage.ru_stime
    return {"seconds": round(seconds, 2), "cpu_seconds": round(cpu_seconds, 2), "peak_mb": usage.ru_maxrss // 1024}


@contextmanager
def new_site(template: Site | None = None) -> Iterator[Site]:
    """Yield a site that uses every core, in a folder that has room for other files."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
        redis = os.environ.get("REDIS_URL", "")
        with closing(Site(Path(scratch, "home"), SERVER, redis, template, CLTC_PROCESSES="")) as site:
            yield site


def small() -> dict[str, float]:
    figures = {}

    def time(name: str, *args: object, on: Site | None = None) -> None:
        figures[name] = cost(on or site, *CLTC, *args)["seconds"]

    with new_site() as site, new_site() as empty:
        folder, articles = site.home.parent, SAMPLE / "data"
        figures["--help"] = statistics.median(cost(site, *CLTC, "--help")["seconds"] for _ in range(9))
        time("user add, creating the database", "user", "add", "first", on=empty)
        time("user add", "user", "add", "second", on=empty)
        time("import --dry-run", "import", articles, "--dry-run", on=empty)
        time("import", "import", articles, on=empty)
        time("search", "search", "台风", on=empty)
        time("project create", "project", "create", "New", on=empty)
        time("discover", "discover", "New", on=empty)

        site.python("from cltc.demo import building; building.build()")
        time("expand", "expand", PROJECT, "--topic", 1)
        time("agreement --project", "agreement", "--project", PROJECT)
        time("export", "export", PROJECT, folder / "xml")
        time("export, every format", "export", PROJECT, folder / "all", "--format", "all", "--annotators")
        time("agreement", "agreement", folder / "all" / "annotations.csv")
        time("project import", "project", "import", folder / "xml", "--name", "Copy")
        time("cluster", "cluster", folder / "all" / "articles.jsonl", "-k", 8)
        time("evaluate", "evaluate", articles, "--qrels", SAMPLE / "topics.qrels", "--out", folder / "figures")
        time("link build", "link", "build", "wiki", SAMPLE / "wiki.jsonl")
        time("link run", "link", "run", "wiki", articles)
        (folder / "run.jsonl").write_text(linked := site.run("link", "run", "wiki", articles).stdout)
        gold = ({"id": one["id"], "gold": one["links"][:3]} for one in map(json.loads, linked.splitlines()))
        (folder / "gold.jsonl").write_text("\n".join(map(json.dumps, gold)))
        time("link score", "link", "score", folder / "run.jsonl", folder / "gold.jsonl")
        time("reindex", "reindex")
        time("backup", "backup", folder / "backup.zip")
        time("restore", "restore", folder / "backup.zip", "--overwrite", on=empty)

        empty.start("demo", "--port", empty.port, stdout=subprocess.DEVNULL)
        figures["demo, until it answers"] = round(timed(partial(wait_until, empty.answers)), 2)
        empty.processes[-1].terminate()  # So that it removes its folder.
        empty.processes[-1].wait()
        figures["serve, until it answers"] = round(timed(site.serve), 2)
    return figures


def large() -> dict[str, object]:
    with large_site() as site, new_site() as empty:
        backup = empty.home.parent / "backup.zip"
        return {
            "backup": cost(site, *CLTC, "backup", backup),
            "backup_mb": round(backup.stat().st_size / 1e6),
            "restore_with_its_reindex": cost(empty, *CLTC, "restore", backup),
            "reindex": cost(empty, *CLTC, "reindex"),
            "articles": empty.query("SELECT COUNT(*) FROM corpus_article")[0][0],
            "labels": empty.query("SELECT COUNT(*) FROM annotation_label")[0][0],
        }


if __name__ == "__main__":
    parts = {"small": small, "large": large}
    for name in sys.argv[1:] or parts:
        record(f"commands-{name}-{DATABASE}", parts[name]())
