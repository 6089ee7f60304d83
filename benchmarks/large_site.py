"""A site with the demo, 180,000 searchable articles and labelled projects of several shapes.

It is built once on each database, which takes some minutes, and is then kept until a model changes: in the benchmark
folder, and on PostgreSQL in a database named `cltc_bench_...`.
"""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from benchmarks import inputs, labelled
from benchmarks.labelled import Shape
from benchmarks.support import FOLDER
from tests.support.site import ROOT, Site, run_sql, wait_until

SHAPES = [
    Shape(labelled.PROJECT, labelled.TOPICS, 1, labelled.ROUND_SIZE),
    Shape("The same in rounds of 100", labelled.TOPICS, labelled.ROUND_SIZE // 100, 100),
    Shape("One giant topic", 1, 10, 5000),
    Shape("1,000 tiny topics", 1000, 1, 10),
]
LABEL_ALL = """
from benchmarks import labelled, large_site
for shape in large_site.SHAPES:
    labelled.project_of(shape)
"""


@contextmanager
def large_site() -> Iterator[Site]:
    """Yield the site, on the server that DATABASE_URL names if any. Every account has `labelled.PASSWORD`."""
    server = os.environ.get("DATABASE_URL", "")
    models = b"".join(path.read_bytes() for path in sorted(ROOT.glob("*/migrations/0*.py")))
    name = "cltc_bench_" + hashlib.sha256(f"{FOLDER} {server}".encode() + models).hexdigest()[:10]
    database = server and urlsplit(server)._replace(path=f"/{name}").geturl()
    built = FOLDER / name / "built"
    with closing(Site(built.parent, "", os.environ.get("REDIS_URL", ""), DATABASE_URL=database)) as site:
        if not built.exists():
            shutil.rmtree(site.home, ignore_errors=True)
            if server:
                run_sql(server, f"DROP DATABASE IF EXISTS {name}")
                run_sql(server, f"CREATE DATABASE {name}")
            _build(site)
            built.touch()
        yield site


def serve_quietly(site: Site) -> None:
    """Serve, and return once the workers have started, done any job that waited, and left the processors to us."""
    site.serve()
    wait_until(lambda: not site.query("SELECT 1 FROM jobs_job WHERE state IN ('queued', 'running')"), seconds=600)
    time.sleep(8)


def _build(site: Site) -> None:
    site.env["CLTC_PROCESSES"] = str(os.cpu_count())
    site.python("from cltc.demo import building; building.build()")
    site.run("user", "reset", "admin", "--password-stdin", input=labelled.PASSWORD)
    site.run("import", inputs.gigaword(labelled.ARTICLES))
    site.python(LABEL_ALL)
    site.run("discover", labelled.PROJECT)
    site.env["CLTC_PROCESSES"] = "1"
