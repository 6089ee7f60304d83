"""Time import, `cltc discover`, the proposals pages and expansion rounds on one large store.

python -m benchmarks.discovering [--articles 180000] [--home IMPORTED_HOME]

Run it again with --articles 1800000 to see the capped sample hold memory, and a round's time, where they were.
`--home` works in the site that `benchmarks.importing --keep` left, in place of importing again.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks import inputs
from benchmarks.export import timed
from benchmarks.support import FOLDER, record
from tests.support.site import CLTC, Site

PROJECT = "Discovery"
TOPICS = 5
ROUNDS = 3


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return round(time.perf_counter() - started, 3)


def in_a_worker() -> dict[str, object]:
    """Run in the site's own process. Labels are made up: a candidate in the better half of its round is related."""
    from django.contrib.auth.models import User
    from django.test import Client

    from annotation.models import Role
    from annotation.services import members, projects, staffing
    from discovery.services import options, proposals, starting
    from jobs import console
    from tests.support.cast import candidates_of, label

    project = projects.named(PROJECT)
    options.update(project, automatic=False)
    users = [members.add(project, User.objects.create(username=f"annotator-{n}"), Role.ANNOTATOR).user for n in (1, 2)]
    client = Client(SERVER_NAME="localhost")
    admin = User.objects.create(username="discovery-admin", is_superuser=True)
    client.force_login(admin, backend="django.contrib.auth.backends.ModelBackend")

    def page(url: str) -> float:
        if client.get(url).status_code != 200:
            raise SystemExit(f"{url} failed")
        return median(seconds(lambda: client.get(url)) for _ in range(5))

    paired = list(project.proposals.exclude(score=None))
    pages = {
        "list": page(f"/projects/{project.pk}/proposals/"),
        "detail": page(paired[0].get_absolute_url()),
        "api_list": page(f"/api/projects/{project.pk}/proposals/"),
    }
    chosen = [proposals.Acceptance(one.code, "A scope.") for one in paired[:: max(1, len(paired) // TOPICS)][:TOPICS]]
    topics, job = proposals.accept(project, chosen, staffing.annotators(project), by=None, foreground=True)
    first_round = round(seconds(lambda: console.run(job)) / len(topics), 3)

    def expand(topic: object, method: str | None = None) -> float:
        return seconds(lambda: console.run(starting.next_round(topic, by=None, method=method, foreground=True)))

    times = []
    for topic in topics * ROUNDS:
        last = topic.rounds.last()
        scores = [candidate.score for candidate in candidates_of(last)]
        middle = median(scores)
        for user in users:
            label(last, user, ["Y" if score >= middle else "N" for score in scores])
        times.append(expand(topic))
    return {
        "proposals": len(paired),
        "page_seconds": pages,
        "first_round_seconds": first_round,
        "round_seconds": {"median": median(times), "slowest": max(times)},
        "round_of_1000_seconds": expand(topics[-1], "keywords"),
    }


def measure(site: Site, articles: int, imported: bool) -> dict[str, object]:
    figures: dict[str, object] = {}
    if not imported:
        figures["import"] = timed(site, *CLTC, "import", inputs.gigaword(articles))
    site.run("project", "create", PROJECT)
    figures["discover"] = timed(site, *CLTC, "discover", PROJECT, "--clusters", min(500, articles // 100))
    code = "import json; from benchmarks.discovering import in_a_worker; print(json.dumps(in_a_worker()))"
    figures |= json.loads(site.python(code))
    figures["expand_command"] = timed(site, *CLTC, "expand", PROJECT, "--topic", 1)
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--articles", type=int, default=180_000)
    parser.add_argument("--home", type=Path)
    args = parser.parse_args()
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (
        tempfile.TemporaryDirectory(dir=FOLDER) as scratch,
        closing(Site(args.home or Path(scratch, "site"), CLTC_PROCESSES="")) as site,
    ):
        record(f"discovering-{args.articles}", measure(site, args.articles, bool(args.home)))
