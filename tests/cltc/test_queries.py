"""The workbench and the pages of the other apps make a fixed number of queries, however much is stored."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from discovery.services import options, starting
from releases.contents import Options
from releases.services import archives
from tests.discovery.sample_project import accept, sample  # noqa: F401
from tests.support.cast import assignment_of, label, signed_in

QUERIES = {
    "/jobs/": 4,
    "/links/": 3,
    "/projects/import/": 3,
    "/projects/{project}/proposals/": 11,
    "/projects/{project}/proposals/?shelf=accepted": 11,
    "/projects/{project}/proposals/options/": 4,
    "/projects/{project}/proposals/{proposal}/": 8,
    "/projects/{project}/topics/{topic}/expansion/": 8,
    "/projects/{project}/consistency/": 13,
    "/projects/{project}/agreement/": 7,
    "/projects/{project}/evaluation/": 7,
    "/projects/{project}/releases/": 9,
    "/projects/{project}/links/": 5,
    "/workbench/{assignment}/": 10,
}


def test_the_number_of_queries_is_fixed(sample, cast, run_jobs):  # noqa: F811
    options.update(sample, automatic=False)
    starting.discovery(sample, by=cast.admin)
    run_jobs()

    def grow(word):
        topic = accept(sample, word, run_jobs)
        round = topic.rounds.get()
        label(round, cast.first, "Y" * round.size)
        label(round, cast.second, "N" + "Y" * (round.size - 1))
        archives.start(sample, Options(), by=cast.admin)
        run_jobs()
        return topic

    topic = grow("台风")
    seat = assignment_of(topic.rounds.get(), cast.first)
    ids = {"project": sample.pk, "topic": topic.pk, "proposal": topic.proposal.code, "assignment": seat.pk}

    def count(path):
        client = signed_in(cast.first if "workbench" in path else cast.admin)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path.format(**ids)).status_code == 200, path
        return len(queries)

    assert {path: count(path) for path in QUERIES} == QUERIES
    for word in ("卫星", "禽流感"):
        grow(word)
    assert {path: count(path) for path in QUERIES} == QUERIES
