"""Each page asks the database a fixed number of questions, however many topics, rounds and people there are."""

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation.services import accounts, assignments, invitations, members, projects, topics
from jobs.models import Job
from tests.support.cast import candidates_of, decide, label, new_round

QUERIES = {
    "/": 5,
    "/accounts/": 4,
    "/tokens/": 3,
    "/projects/new/": 6,
    "/projects/{project}/": 12,
    "/projects/{project}/settings/": 7,
    "/projects/{project}/members/": 7,
    "/projects/{project}/assign/": 7,
    "/projects/{project}/topics/": 7,
    "/projects/{project}/topics/new/": 3,
    "/projects/{project}/topics/{topic}/": 15,
    "/projects/{project}/topics/{topic}/edit/": 5,
    "/projects/{project}/topics/{topic}/articles/": 7,
    "/projects/{project}/topics/{topic}/history/": 13,
    "/projects/{project}/topics/rounds/{round}/": 10,
    "/api/accounts/": 4,
    "/api/projects/": 5,
    "/api/projects/{project}/members/": 5,
    "/api/projects/{project}/invitations/": 5,
    "/api/projects/{project}/workloads/": 7,
    "/api/projects/{project}/topics/": 5,
    "/api/projects/{project}/progress/": 7,
    "/api/topics/{topic}/rounds/": 7,
    "/api/topics/{topic}/articles/": 6,
    "/api/topics/{topic}/history/": 6,
}


@pytest.fixture
def grow(cast, project, topic, articles):
    """Return a function that adds one more of everything that the pages list."""

    def grow(n):
        user = User.objects.create_user(f"annotator-{n + 10}")
        members.add(project, user, "annotator")
        projects.create(f"Project {n}")
        accounts.issue_token(cast.admin, f"Token {n}")
        invitations.invite(project, "annotator", by=cast.supervisor)
        finished = new_round(topic, articles[3 * n : 3 * n + 3], [user, cast.first])
        label(finished, user, "YYN")
        assignments.submit(label(finished, cast.first, "YYY", submit=False), {"name_en": "Rivers"})
        decide(candidates_of(finished)[2], "N", cast.supervisor)  # Until then the history holds its labels back.
        label(new_round(topics.create(project, scope="More."), articles[:2], [user]), user, "Y.", submit=False)
        Job.objects.all().delete()  # The dashboard asks once more for each of the three jobs that it may show.
        return finished

    return grow


def test_the_number_of_queries_is_fixed(admin, project, topic, grow):
    ids = {"project": project.pk, "topic": topic.pk, "round": grow(0).pk}

    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert admin.client.get(path.format(**ids)).status_code == 200
        return len(queries)

    assert {path: count(path) for path in QUERIES} == QUERIES
    for n in (1, 2, 3):
        grow(n)
    assert {path: count(path) for path in QUERIES} == QUERIES
