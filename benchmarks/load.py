"""Annotators label once a second while an import runs, on a copy of the large site.

python -m benchmarks.load [--annotators N] [--seconds 300]

Set DATABASE_URL and REDIS_URL to time PostgreSQL. The annotators are threads of this process, so they take their share
of the same cores.
"""

import argparse
import time

import psutil
import requests

from benchmarks import inputs
from benchmarks.commands import DATABASE, SERVER, new_site
from benchmarks.large_site import large_site
from benchmarks.support import percentiles, record
from tests.support.crowd import Crowd

SET_UP = """
from django.contrib.auth.models import User
from annotation.services import accounts, assignments, members
from benchmarks import labelled
from corpus.models import Article

project = labelled.fill()
articles = list(Article.objects.values_list("pk", "lang")[:1000])
for number in range({annotators}):
    if number % 2 == 0:
        round = labelled.add_round(project, articles)
    member = members.add(project, User.objects.create(username=f"load-{{number}}"), "annotator")
    assignments.assign(round, member, by=None)
print(accounts.issue_token(User.objects.get(username="admin"), "Load")[1])
"""


def waits(crowd: Crowd) -> dict[str, float]:
    seconds = crowd.all("seconds")
    counts = {"labels": len(crowd.all("acknowledged")), "errors": len(crowd.all("errors")), "lost": len(crowd.lost())}
    return {**counts, **percentiles(seconds), "slowest_ms": round(1000 * max(seconds))}


def main(annotators: int, seconds: float) -> None:
    arriving = inputs.gigaword(round(6000 * seconds))  # More than can be imported in the time.
    with large_site() as kept, new_site(template=kept) as site:
        site.env["CLTC_IMPORT_FOLDERS"] = str(arriving)
        headers = {"Authorization": f"Bearer {site.python(SET_UP.format(annotators=annotators)).strip()}"}
        seats = Crowd.sign_in(site)[-annotators:]  # The sample has open assignments too.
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
            **waits(crowd),
            "import_at_the_end": batch["state"],
            "articles_imported_meanwhile": batch["imported"],
            "first_page_seconds": round(first_page_seconds, 2),
            "largest_web_process_mb": round(max(one.memory_info().rss for one in web) / 1e6),
        }
    record(f"load-{DATABASE}", figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time labelling under load.")
    parser.add_argument("--annotators", type=int, default=100 if SERVER else 20)
    parser.add_argument("--seconds", type=float, default=300)
    main(**vars(parser.parse_args()))
