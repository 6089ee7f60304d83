"""Annotators label once a second while an import runs, on a site of the paper's size.

python -m benchmarks.load [--annotators N] [--seconds 300] [--scale 1]

With DATABASE_URL and REDIS_URL set it makes a database of its own on that server. The annotators are threads of this
process, so they take their share of the same cores.
"""

import argparse
import os
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psutil
import requests

from benchmarks import inputs
from benchmarks.support import percentiles, record
from tests.support.crowd import Crowd
from tests.support.site import Site

SET_UP = """
from django.contrib.auth.models import User
from annotation.services import accounts, assignments, members
from benchmarks import labelled
from corpus.models import Article

project = labelled.fill({scale})
articles = list(Article.objects.values_list("pk", "lang")[:1000])
for number in range({annotators}):
    if number % 2 == 0:
        round = labelled.add_round(project, articles)
    member = members.add(project, User.objects.create(username=f"load-{{number}}"), "annotator")
    assignments.assign(round, member, by=None)
print(accounts.issue_token(User.objects.create(username="admin", is_superuser=True), "Load")[1])
"""


def main(annotators: int, seconds: float, scale: float) -> None:
    stored = inputs.gigaword(round(180_000 * scale))
    arriving = inputs.gigaword(round(2000 * seconds), seed=2)
    services = os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", "")
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Site(Path(home), *services, CLTC_PROCESSES="", CLTC_IMPORT_FOLDERS=str(arriving))) as site,
    ):
        site.run("import", stored)
        headers = {"Authorization": f"Bearer {site.python(SET_UP.format(scale=scale, annotators=annotators)).strip()}"}
        seats = Crowd.sign_in(site)
        began = time.perf_counter()
        server = site.serve()
        requests.get(site.url).raise_for_status()
        first_page_seconds = time.perf_counter() - began
        batch = requests.post(f"{site.url}/api/batches/", {"path": str(arriving)}, headers=headers).json()
        with Crowd(site, seats, pause=1.0) as crowd:
            time.sleep(seconds)
            batch = requests.get(f"{site.url}/api/batches/{batch['id']}/", headers=headers).json()
        web = [one for one in psutil.Process(server.pid).children(recursive=True) if "gunicorn" in one.cmdline()]
        figures = {
            "annotators": annotators,
            "seconds": seconds,
            "labels": len(crowd.all("acknowledged")),
            "errors": len(crowd.all("errors")),
            "lost": len(crowd.lost()),
            **percentiles(crowd.all("seconds")),
            "slowest_ms": round(1000 * max(crowd.all("seconds"))),
            "import_at_the_end": batch["state"],
            "articles_imported_meanwhile": batch["imported"],
            "first_page_seconds": round(first_page_seconds, 2),
            "largest_web_process_mb": round(max(one.memory_info().rss for one in web) / 1e6),
        }
    record(f"load-{'postgresql' if services[0] else 'sqlite'}", figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time labelling under load.")
    parser.add_argument("--annotators", type=int, default=100 if os.environ.get("DATABASE_URL") else 20)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--scale", type=float, default=1.0, help="share of the paper's size that is stored")
    main(**vars(parser.parse_args()))
