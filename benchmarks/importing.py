"""Time `cltc import` on recombined Gigaword files, then searches of the result over HTTP.

python -m benchmarks.importing [--articles 180000] [--chinese 0.5] [--bytes 2000]

With DATABASE_URL set it makes a database of its own on that server, whose memory is not counted.
"""

import argparse
import json
import os
import subprocess
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import requests

from benchmarks import inputs
from benchmarks.support import percentiles, record
from tests.support.site import Site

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


def time_import(site: Site, folder: Path, count: int) -> dict[str, object]:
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
    assert json.load(process.stdout) == {"imported": count, "already_present": 0, "rejected": 0}
    return {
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

    def seconds(query: str) -> float:
        began = time.perf_counter()
        client.get(f"{site.url}/api/search/", params={"q": query}).raise_for_status()
        return time.perf_counter() - began

    return {f"search_{kind}": percentiles([seconds(q) for q in queries * 5]) for kind, queries in QUERIES.items()}


def main(articles: int, chinese: float, size: int, keep: Path | None) -> None:
    folder = inputs.gigaword(articles, chinese=chinese, size=size)
    database = os.environ.get("DATABASE_URL", "")
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Site(keep or Path(home), database, os.environ.get("REDIS_URL", ""), CLTC_PROCESSES="")) as site,
    ):
        figures = {"articles": articles} | time_import(site, folder, articles) | time_searches(site)
    record(f"importing-{'postgresql' if database else 'sqlite'}-{articles}", figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time an import, and searches of what it stored.")
    parser.add_argument("--articles", type=int, default=180_000)
    parser.add_argument("--chinese", type=float, default=0.5, help="share of Chinese articles")
    parser.add_argument("--bytes", type=int, default=2000, dest="size", help="mean size of an article")
    parser.add_argument("--keep", type=Path, help="a folder to leave the site in, for `benchmarks.discovering --home`")
    main(**vars(parser.parse_args()))
