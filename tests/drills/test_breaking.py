"""Break a running site while annotators label. Each acknowledged label must be there once, and no job stuck."""

import errno
import shutil
import zipfile
from contextlib import closing, contextmanager, suppress

import psutil
import pytest
import requests

from tests.support.site import Site, wait_until

pytestmark = pytest.mark.drill


def processes(drill, program):
    found = []
    for process in psutil.Process(drill.server.pid).children(recursive=True):
        with suppress(psutil.Error):
            found += [process] if program in process.cmdline() else []
    return found


def kill(victims):
    assert victims
    for process in victims:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def kill_workers_during(drill, job_id, when=lambda: True):
    """Return the job once it has ended, having made sure that the kill did hit it."""
    family = f"jobs_job WHERE {job_id} IN (id, parent_id)"
    wait_until(
        lambda: drill.count(f"{family} AND state = 'running' AND lease_until IS NOT NULL") and when(), pause=0.002
    )
    kill(processes(drill, "celery"))
    job = drill.ended(job_id)
    assert drill.count(f"{family} AND losses > 0")
    return job


@contextmanager
def disk_full(drill):
    ballast = drill.disk / "ballast"
    with ballast.open("wb", buffering=0) as file, pytest.raises(OSError, check=lambda e: e.errno == errno.ENOSPC):
        while True:
            file.write(bytes(1 << 20))
    try:
        yield
    finally:
        ballast.unlink()


def hits(drill, word):
    return drill.api("GET", "search/", params={"q": word}).json()["total"]


def test_the_web_server_is_killed(drill):
    with drill.labelling() as crowd:
        kill(processes(drill, "gunicorn"))
        crowd.label_some_more()
        kill([psutil.Process(drill.server.pid)])
        wait_until(lambda: not drill.site.answers())
        drill.server = drill.site.serve()
    assert crowd.all("errors")


def test_a_worker_is_killed_during_an_import(drill):
    before = drill.count("corpus_article")
    with drill.labelling() as crowd:
        job_id = drill.upload("resumable", 6000)
        job = kill_workers_during(drill, job_id, when=lambda: drill.count("corpus_article") > before)
    assert job["result"] == {"imported": 6000, "already_present": 0, "rejected": 0}
    assert drill.count("corpus_article") - before == hits(drill, "resumable") == 6000
    assert crowd.all("errors") == []


def test_a_worker_is_killed_during_discovery(drill):
    with drill.labelling():
        job = kill_workers_during(drill, drill.start("projects/1/discovery/"))
    assert job["state"] == "done"
    assert drill.count("discovery_proposal") == job["result"]["paired"] + job["result"]["unpaired"] > 0


def test_a_worker_is_killed_during_expansion(drill):
    with drill.labelling():
        job = kill_workers_during(drill, drill.start("projects/1/topics/1/expansion/"))
    assert job["state"] == "done"
    assert drill.count("annotation_round WHERE topic_id = 1") == 2


def test_a_worker_is_killed_during_an_export(drill):
    with drill.labelling():
        job = kill_workers_during(drill, drill.start("projects/1/releases/", json={"formats": ["xml", "cluto"]}))
    assert job["state"] == "done"
    (release,) = (path for path in (drill.site.home / "releases").rglob("*") if path.is_file())
    with zipfile.ZipFile(release) as archive:
        assert len(archive.read("labels.jsonl").splitlines()) == drill.count("annotation_candidate WHERE final != ''")


def test_a_task_is_delivered_twice(drill):
    job_id = drill.site.python(
        "from jobs import queueing\n"
        "job = queueing.start('export', project_id=1, release_id=1)\n"
        "queueing.send([job, job, job]); print(job.pk)"
    ).strip()
    assert drill.ended(job_id)["state"] == "done"
    assert drill.ended(drill.upload("behind", 1))["state"] == "done"  # The copies were ahead of it in the queue.
    assert drill.site.query(f"SELECT attempt FROM jobs_job WHERE id = {job_id}") == [(1,)]


@pytest.mark.team
def test_redis_stops_and_comes_back_empty(drill):
    with drill.labelling() as crowd:
        interrupted = drill.upload("interrupted", 1000)
        drill.redis.close()
        unsent = drill.upload("unsent", 10)
        crowd.label_some_more()
        assert requests.get(f"{drill.site.url}/healthz").json()["broker"] is False
        drill.redis.start()
        assert [drill.ended(job)["result"]["imported"] for job in (interrupted, unsent)] == [1000, 10]
    assert crowd.all("errors") == []


@pytest.mark.team
def test_postgresql_crashes_and_restarts(drill):
    before = drill.count("corpus_article")
    with drill.labelling() as crowd:
        job_id = drill.upload("crashed", 4000)
        wait_until(lambda: drill.count("corpus_article") > before, pause=0.002)
        drill.postgres.crash()
        assert requests.get(f"{drill.site.url}/healthz").status_code == 503
        page = requests.get(drill.site.url, headers=crowd.annotators[0].headers)
        assert (page.status_code, "database cannot be reached" in page.text) == (503, True)
        wait_until(lambda: crowd.all("errors"))
        drill.postgres.start()
        assert drill.ended(job_id)["result"] == {"imported": 4000, "already_present": 0, "rejected": 0}
    assert set(crowd.all("errors")) == {503}


def test_the_disk_fills(drill):
    found = hits(drill, "typhoon")
    with drill.labelling() as crowd, disk_full(drill):
        for command in (["export", "Drill", drill.disk / "release"], ["reindex"], ["backup", drill.disk / "b.zip"]):
            done = drill.site.run(*command, check=False)
            assert (done.returncode, done.stderr) == (1, "Error: The disk is full. Free some space and try again.\n")
    assert set(crowd.all("errors")) <= {503}
    assert [path.name for path in drill.disk.iterdir()] == ["home"]
    assert [path.name for path in drill.site.home.glob("index*") if path.is_dir()] == ["index"]
    assert hits(drill, "typhoon") == found > 0
    drill.ended(1)


@pytest.mark.parametrize("harm", ["deleted", "damaged"])
def test_the_search_index_is_harmed(drill, harm):
    found, index = hits(drill, "typhoon"), drill.site.home / "index"
    with drill.labelling() as crowd:
        if harm == "deleted":
            shutil.rmtree(index)
        for file in index.glob("*.idx"):
            file.write_bytes(file.read_bytes()[:100])
        assert "cltc reindex" in drill.api("GET", "search/", params={"q": "typhoon"}).json()["detail"]
        drill.site.run("reindex")
    assert hits(drill, "typhoon") == found > 0
    assert crowd.all("errors") == []


def test_a_backup_taken_while_people_work_is_one_consistent_state(drill, tmp_path):
    """It is restored on SQLite, so on PostgreSQL this is also the move from a server to a laptop."""
    with drill.labelling() as crowd:
        earlier = len(crowd.all("acknowledged"))
        drill.site.run("backup", tmp_path / "site.zip")
    assert crowd.all("errors") == []
    with closing(Site(tmp_path / "laptop")) as laptop:
        laptop.run("restore", tmp_path / "site.zip")
        writes = laptop.query(
            "SELECT assignment_id, candidate_id, write_id FROM annotation_event WHERE kind = 'label' ORDER BY id"
        )
        labels = laptop.query("SELECT assignment_id, candidate_id, version FROM annotation_label")
    assert len(writes) >= earlier
    assert {row[:2]: row[2] for row in writes} == {row[:2]: row[2] for row in labels}
