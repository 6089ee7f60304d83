"""Time every page and API route that answers GET, and the main actions, over HTTP: `python -m benchmarks.pages`.

The site is `benchmarks.large_site`, with one web process. Each of its projects is visited in turn, beginning with that
of the paper's shape, whose first views therefore include whatever a new process has to load.
"""

import json
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any
from uuid import uuid4

from benchmarks import labelled
from benchmarks.large_site import large_site, serve_quietly
from benchmarks.peers.ours import sign_in
from benchmarks.peers.tool import Client
from benchmarks.support import record, timed
from tests.access.routes import Route, routes
from tests.support.site import SAMPLE

REPEATS = 3
SLOWEST = 8
TARGET_MS = 200
# By the end of a route's pattern, the queries to time it with.
QUERIES = {
    "search/": ["q=中国", "q=the", "q=oil prices"],
    "batches/server/": [f"path={SAMPLE}"],
    "texts/": ["candidates={candidates}"],
    "glosses/": ["text=长江生态环境继续恶化"],
    "decisions/": ["since={now}"],
    "size/": ["batches={batch_id}&date_from=1995-01-01"],
    "consistency/": ["", "show=all", "show=all&page=1000"],
    "conflicts/": ["", "show=all&page=last"],
    "agreement/": ["", "by=pair", "by=topic", "topic={topic_id}"],
}


def describe_site() -> None:
    """Print the routes, and for each project a value for every parameter that it has something for."""
    from django.contrib.auth.models import User
    from django.utils import timezone

    from annotation.models import Assignment, Project, Role
    from annotation.services import invitations
    from discovery.services import evaluating, options
    from jobs.models import Job

    def values(project: Project) -> dict[str, Any]:
        options.update(project, automatic=False)  # A submission would start a job that competes for the processors.
        seat = Assignment.objects.filter(round__topic__project=project, round__reviewable=True).earliest("pk")
        candidates = list(seat.round.candidates.order_by("position")[:20])
        evaluation = evaluating.evaluations(project).first()
        found = {
            "project_id": project.pk,
            "topic_id": seat.round.topic_id,
            "round_id": seat.round_id,
            "assignment_id": seat.pk,
            "annotator": seat.member.user.username,
            "candidates": ",".join(str(candidate.pk) for candidate in candidates),
            "article_id": candidates[0].article_id,
            "batch_id": project.batches.latest("pk").pk,
            "job_id": (evaluation or Job.objects.filter(parent=None).latest("pk")).pk,
            "name": evaluation and next(iter(evaluating.files(evaluation))),
            "release_id": project.releases.values_list("pk", flat=True).first(),
            "code": project.proposals.values_list("code", flat=True).first(),
            "secret": invitations.invite(project, Role.ANNOTATOR, by=User.objects.get(username="admin"))[1],
            "now": f"{timezone.now():%Y-%m-%dT%H:%M:%SZ}",
        }
        return {name: value for name, value in found.items() if value}

    demo, *large = Project.objects.order_by("pk")
    patterns = [route.pattern for route in routes() if route.method == "GET"]
    print(json.dumps([patterns, {project.name: values(project) for project in (*large, demo)}]))


def views(
    patterns: list[str], values: dict[str, Any], admin: Client, annotator: Client
) -> Iterator[tuple[str, str, int, list[float]]]:
    """Yield each pattern with a query, its status, and the seconds of its first view and of the repeats."""
    for pattern in patterns:
        route = Route("GET", pattern)
        client = annotator if pattern.startswith("api/my/") or "workbench/" in pattern else admin
        # An action's other parameters do not matter, since it refuses a GET whatever they are.
        address = client.address + route.address(dict.fromkeys(route.parameters, 0) | values)
        for query in next((queries for end, queries in QUERIES.items() if pattern.endswith(end)), [""]):
            get = partial(client.get, f"{address}?{query.format(**values)}", allow_redirects=False)
            began = time.perf_counter()
            status = get().status_code
            seconds = [time.perf_counter() - began]
            yield pattern, query, status, seconds + [timed(get) for _ in range(REPEATS if status < 400 else 0)]


def actions(values: dict[str, Any], admin: Client, annotator: Client) -> dict[str, float]:
    """Return the seconds of each action, and leave the round with the labels that count as they were."""

    def post(client: Client, path: str, method: str = "POST", **body: object) -> float:
        return timed(partial(client.call, method, "/api/" + path.format(**values), json=body))

    seconds = {
        "reopen": post(admin, "assignments/{assignment_id}/reopen/"),
        "submit": post(annotator, "my/assignments/{assignment_id}/submit/"),
        "ask for a third annotator": post(admin, "rounds/{round_id}/", "PATCH", seats=3),
        "assign": post(admin, "projects/{project_id}/assign/", rounds=[values["round_id"]]),
    }
    for seat in admin.call("GET", f"/api/rounds/{values['round_id']}/").json()["annotators"]:
        if seat["assignment"]["state"] == "open":
            seconds["withdraw"] = post(admin, f"assignments/{seat['assignment']['id']}/withdraw/")
    post(admin, "rounds/{round_id}/", "PATCH", seats=2)

    row = admin.call("GET", "/api/projects/{project_id}/conflicts/".format(**values)).json()["results"][0]
    decision = {"id": str(uuid4()), "candidate": row["id"], "value": "Y"}
    decision["replaces"] = row["decision"] and row["decision"]["version"]
    seconds["decide"] = post(admin, "projects/{project_id}/decisions/", writes=[decision])
    undo = decision | {"id": str(uuid4()), "value": "", "replaces": decision["id"]}
    post(admin, "projects/{project_id}/decisions/", writes=[undo])
    return seconds


def summary(times: dict[str, list[float]]) -> dict[str, object]:
    """Give the milliseconds of a first view, then the median of the repeats."""
    ms = {name: (round(first * 1000), round(statistics.median(rest) * 1000)) for name, (first, *rest) in times.items()}
    ranked = sorted(ms, key=lambda name: -max(ms[name]))
    missed = sum(max(pair) > TARGET_MS for pair in ms.values())
    return {
        "timed": len(ms),
        f"over_{TARGET_MS}_ms": missed,
        "median_repeat_ms": statistics.median(again for _, again in ms.values()),
        "slowest_first_and_repeat_ms": {name: "{} {}".format(*ms[name]) for name in ranked[: max(SLOWEST, missed)]},
    }


def main() -> None:
    figures, statuses = {}, defaultdict(set)
    with large_site() as site:
        site.env["CLTC_IMPORT_FOLDERS"] = str(SAMPLE)
        serve_quietly(site)
        patterns, projects = json.loads(site.python("from benchmarks import pages; pages.describe_site()"))
        admin = sign_in(site.url, "admin", labelled.PASSWORD)
        for name, values in projects.items():
            annotator, times = sign_in(site.url, values["annotator"], labelled.PASSWORD), {}
            for pattern, query, status, seconds in views(patterns, values, admin, annotator):
                statuses[pattern].add(status)
                if status < 400:
                    times[f"/{pattern}?{query}".removesuffix("?")] = seconds
            done = actions(values, admin, annotator)
            figures[name] = summary(times) | {"actions_ms": {what: round(s * 1000) for what, s in done.items()}}
    record("pages-postgresql" if os.environ.get("DATABASE_URL") else "pages", figures)
    # A project may lack what a route shows (404), but some project must have it. Actions refuse a GET (405).
    missed = {pattern: seen for pattern, seen in statuses.items() if seen == {404} or seen - {200, 302, 404, 405}}
    assert not missed, f"Not timed: {missed}"


if __name__ == "__main__":
    main()
