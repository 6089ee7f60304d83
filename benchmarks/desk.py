"""Time the supervisor's pages and API routes with 150 topics, twelve annotators and 300,000 labels.

python -m benchmarks.desk [--scale 0.1] [--database-url URL]

The store is that of `benchmarks.labelled`, kept in the benchmark folder. Times are the server's, from request to
rendered reply. Each page is timed with every round submitted, and again with every round open, when the dashboard must
count all the labels. The lists are also timed with 1,000 more topics.
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from benchmarks import labelled
from benchmarks.support import FOLDER, record

if TYPE_CHECKING:
    from django.test import Client

    from annotation.models import Project

REPEATS = 5


def timed(request: Callable[[], Any], repeats: int = REPEATS) -> dict[str, float]:
    wall, cpu = [], []
    for _ in range(repeats):
        began, began_cpu = time.perf_counter(), time.process_time()
        response = request()
        wall.append(time.perf_counter() - began)
        cpu.append(time.process_time() - began_cpu)
        assert response.status_code < 400, response.status_code
    return {"p50_ms": round(statistics.median(wall) * 1000), "cpu_ms": round(statistics.median(cpu) * 1000)}


def pages(client: "Client", project: "Project") -> dict[str, object]:
    topic = project.topics.all()[0]
    root, at_topic = f"/projects/{project.pk}", f"/projects/{project.pk}/topics/{topic.pk}"
    paths = [
        *("/", "/projects/new/"),
        *(f"{root}/{page}" for page in ("", "topics/", "assign/", "members/", "settings/")),
        *(f"{at_topic}/{page}" for page in ("", "articles/", "history/")),
        f"{root}/topics/rounds/{topic.rounds.all()[0].pk}/",
        *(f"/api{root}/{route}/" for route in ("progress", "workloads")),
        *(f"/api/topics/{topic.pk}/{route}/" for route in ("articles", "history")),
    ]
    return {path: timed(partial(client.get, path)) for path in paths}


def main(scale: float) -> None:
    from django.contrib.auth.models import User
    from django.db import transaction
    from django.test import Client

    from annotation.models import Assignment, Round

    project = labelled.fill(scale)
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get(username="supervisor"), "django.contrib.auth.backends.ModelBackend")
    figures: dict[str, object] = {"scale": scale, "all submitted": pages(client, project)}
    with transaction.atomic():
        Round.objects.update(reviewable=False)
        Assignment.objects.update(state="open", submitted_at=None)
        figures["all open"] = pages(client, project)
        Round.objects.update(seats=4)
        assign = partial(client.post, f"/api/projects/{project.pk}/assign/")
        figures["assign two more to every round"] = timed(assign, repeats=1)
        transaction.set_rollback(True)
    with transaction.atomic():
        articles = list(project.selection.articles().values_list("pk", "lang")[:10])
        for _ in range(round(1000 * scale)):
            labelled.add_round(project, articles)
        root = f"/projects/{project.pk}/"
        figures["1,000 more tiny topics"] = {
            path: timed(partial(client.get, path)) for path in (root, f"{root}topics/", f"{root}assign/")
        }
        transaction.set_rollback(True)
    record("desk", figures)


if __name__ == "__main__":
    from jobs.console import open_site

    parser = argparse.ArgumentParser(description="Time the supervisor's pages.")
    parser.add_argument("--scale", type=float, default=1.0, help="share of the full size")
    parser.add_argument("--database-url", default="", help="a PostgreSQL database to fill, instead of SQLite")
    options = parser.parse_args()
    home = FOLDER / f"labelled-{options.scale:g}"
    os.environ.update(DJANGO_SETTINGS_MODULE="cltc.settings", CLTC_HOME=str(home), DATABASE_URL=options.database_url)
    open_site()
    main(options.scale)
