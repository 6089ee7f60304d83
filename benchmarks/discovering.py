"""Time `cltc discover`, the proposals pages and expansion rounds, at the paper's size and on inputs of other shapes.

python -m benchmarks.discovering [SHAPE...] [--home IMPORTED_HOME]

With no SHAPE it runs all but `ten-times`, which shows that the capped sample holds memory, and a round's time, where
they were. `--home` works in the SQLite site that `benchmarks.importing --keep` left, in place of importing again.
With DATABASE_URL set, each shape gets a database of its own on that server.
"""

import argparse
import json
import os
import tempfile
from contextlib import closing
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.commands import cost
from benchmarks.support import FOLDER, record, timed
from tests.support.site import CLTC, Site

PROJECT = "Discovery"
EXPANDED_TOPICS = 3
ROUNDS = 3


class Shape(NamedTuple):
    articles: int
    clusters: int
    chinese: float = 0.5
    size: int = 2000
    accepted: int = EXPANDED_TOPICS


SHAPES = {
    "paper": Shape(180_000, 500),
    "small": Shape(300, 10),
    "little-chinese": Shape(8000, 90, chinese=0.05),
    "little-english": Shape(8000, 90, chinese=0.95),
    "no-chinese": Shape(8000, 90, chinese=0),
    "long-articles": Shape(3000, 50, size=20_000),
    "one-giant-topic": Shape(16_000, 1),
    "1000-tiny-topics": Shape(8000, 1000, accepted=1000),
    "ten-times": Shape(1_800_000, 500),
}


def in_a_worker(accepted: int) -> dict[str, object]:
    """Run in the site's own process. Labels are made up: a candidate in the better half of its round is related."""
    from django.contrib.auth.models import User
    from django.test import Client

    from annotation.models import Role, Topic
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

    def page(url: str) -> dict[str, int]:
        def get() -> None:
            if client.get(url).status_code != 200:
                raise SystemExit(f"{url} failed")

        first, *later = (timed(get) for _ in range(4))
        return {"first": round(first * 1000), "then": round(median(later) * 1000)}

    def expand(topic: Topic, method: str | None = None) -> float:
        return round(timed(lambda: console.run(starting.next_round(topic, by=None, method=method, foreground=True))), 3)

    found = list(project.proposals.all())
    pages = {
        "list": page(f"/projects/{project.pk}/proposals/"),
        "detail": page(found[0].get_absolute_url()),
        "api_list": page(f"/api/projects/{project.pk}/proposals/"),
        "api_detail": page(f"/api/projects/{project.pk}/proposals/{found[0].code}/"),
    }
    chosen = [proposals.Acceptance(one.code, "A scope.") for one in found[:accepted]]
    topics, job = proposals.accept(project, chosen, staffing.annotators(project), by=None, foreground=True)
    first_round = timed(lambda: console.run(job)) / len(topics)

    times = []
    for topic in topics[:EXPANDED_TOPICS] * ROUNDS:
        if not (last := topic.rounds.last()).reviewable:
            scores = [candidate.score for candidate in candidates_of(last)]
            middle = median(scores)
            for user in users:
                label(last, user, ["Y" if score >= middle else "N" for score in scores])
            times.append(expand(topic))
    pages["expansion"] = page(f"/projects/{project.pk}/topics/{topics[0].pk}/expansion/")
    return {
        "pairs": sum(one.score is not None for one in found),
        "page_ms": pages,
        "first_round_seconds": round(first_round, 3),
        "round_seconds": {"median": median(times), "slowest": max(times)},
        "round_of_1000_seconds": expand(topics[0], "keywords"),
    }


def measure(site: Site, shape: Shape, imported: bool) -> dict[str, object]:
    figures: dict[str, object] = {"articles": shape.articles}
    if not imported:
        # Made in another process, since a child's peak memory starts at its parent's.
        making = f"inputs.gigaword({shape.articles}, chinese={shape.chinese}, size={shape.size})"
        folder = site.python(f"from benchmarks import inputs; print({making})").strip()
        figures["import"] = cost(site, *CLTC, "import", folder)
    site.run("project", "create", PROJECT)
    figures["discover"] = cost(site, *CLTC, "discover", PROJECT, "--clusters", shape.clusters)
    working = f"json.dumps(in_a_worker({shape.accepted}))"
    figures |= json.loads(site.python(f"import json; from benchmarks.discovering import in_a_worker; print({working})"))
    figures["expand_command"] = cost(site, *CLTC, "expand", PROJECT, "--topic", 1)
    return figures


def main(shapes: list[str], home: Path | None) -> None:
    database, redis = os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", "")
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name in shapes or [name for name in SHAPES if name != "ten-times"]:
        kept = home if name in ("paper", "ten-times") else None
        with (
            tempfile.TemporaryDirectory(dir=FOLDER) as scratch,
            closing(Site(kept or Path(scratch, "site"), database, redis, CLTC_PROCESSES="")) as site,
        ):
            figures = measure(site, SHAPES[name], imported=bool(kept))
        record(f"discovering-{'postgresql' if database else 'sqlite'}-{name}", figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shapes", nargs="*", metavar="SHAPE", help=", ".join(SHAPES))
    parser.add_argument("--home", type=Path)
    main(**vars(parser.parse_args()))
