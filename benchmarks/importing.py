"""Time `cltc import` on recombined news of several shapes, then searches of the result over HTTP.

python -m benchmarks.importing [SHAPE...] [--keep DIR]

With DATABASE_URL set it makes a database of its own on that server, whose memory is not counted.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import requests

from benchmarks import inputs
from benchmarks.support import record, repeated
from tests.support.site import Site

SHAPES = {
    "paper": partial(inputs.gigaword, 180_000),
    "small": partial(inputs.gigaword, 200, seed=2),
    "long-chinese": partial(inputs.gigaword, 1500, seed=3, chinese=0.95, size=40_000),
    "short-table": partial(inputs.kept, inputs.one_table, 60_000, seed=4, chinese=0.2, size=200),
    "text-files": partial(inputs.kept, inputs.text_files, 15_000, seed=5),
    "one-template": partial(inputs.kept, inputs.one_template, 15_000, seed=6, chinese=0),
    "ten-times": partial(inputs.gigaword, 1_800_000),
}
QUERIES = {
    "zh": "污染 中国 的 经济 世界杯 人民银行 互联网 旅游 高考 疫苗 臺灣 導彈 北京 招聘 股票 中华人民共和国".split(),  # noqa: SIM905
    "en": "pollution the oil bank election wheat football dollar music merger Japan strike profits court".split(),  # noqa: SIM905
    "compound": ['"interest rates"', '"of the"', "oil OR gas -price", "经济 发展", "(石油 OR 天然气) 价格 NOT 美国"],
}
STORED_AT = """
from jobs.models import Job
print(Job.objects.filter(kind="corpus.store").latest("ended_at").ended_at.timestamp())
"""
ADMIN_TOKEN = """
from django.contrib.auth.models import User
from annotation.services import accounts
print(accounts.issue_token(User.objects.create(username="admin", is_superuser=True), "Benchmark")[1])
"""


def time_import(site: Site, folder: Path) -> dict[str, object]:
    """Rates count from the start of the command. Memory is summed over its processes."""
    began, resident, private = time.time(), 0, 0
    process = site.start("import", folder, "--json", stdout=subprocess.PIPE)
    while process.poll() is None:
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            sizes = [one.memory_info() for one in (parent, *parent.children(recursive=True))]
            resident = max(resident, sum(size.rss for size in sizes))
            private = max(private, sum(size.rss - size.shared for size in sizes))
        time.sleep(0.2)
    seconds = time.time() - began
    counts = json.load(process.stdout)
    count = counts.pop("imported")
    assert not any(counts.values()), counts
    return {
        "articles": count,
        "stored_per_second": round(count / (float(site.python(STORED_AT)) - began)),
        "searchable_per_second": round(count / seconds),
        "seconds": round(seconds, 1),
        "peak_mb": round(resident / 1e6),
        "peak_mb_without_mapped_files": round(private / 1e6),
        "index_mb": round(sum(path.stat().st_size for path in (site.home / "index").iterdir()) / 1e6),
    }


def time_searches(site: Site) -> dict[str, object]:
    """Each reply counts every match and holds the first 20 hits with their snippets."""
    client = requests.Session()
    client.headers["Authorization"] = f"Bearer {site.python(ADMIN_TOKEN).strip()}"
    site.serve()

    def search(query: str) -> None:
        client.get(f"{site.url}/api/search/", params={"q": query}).raise_for_status()

    return {f"search_{kind}": repeated(search, queries * 5) for kind, queries in QUERIES.items()}


def measure(shape: str, keep: Path | None) -> None:
    folder = SHAPES[shape]()
    database = os.environ.get("DATABASE_URL", "")
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Site(keep or Path(home), database, os.environ.get("REDIS_URL", ""), CLTC_PROCESSES="")) as site,
    ):
        site.python("")  # Creates the database, as the peers' is before their import is timed.
        figures = time_import(site, folder) | time_searches(site)
    record(f"importing-{'postgresql' if database else 'sqlite'}-{shape}", figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time an import, and searches of what it stored.")
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=f"{', '.join(SHAPES)}; by default all but the last")
    parser.add_argument("--keep", type=Path, help="a folder to leave the site in, for `benchmarks.discovering --home`")
    options = parser.parse_args()
    for name in options.shapes or list(SHAPES)[:-1]:
        measure(name, options.keep)
