"""A running site to break: on SQLite, or with DATABASE_URL set, on a PostgreSQL and a Redis of its own."""

import json
import os
import random
from contextlib import ExitStack, closing, contextmanager

import pytest
import requests

from tests.support.crowd import Crowd
from tests.support.services import Postgres, Redis, small_disk
from tests.support.site import SAMPLE, Site, wait_until

SET_UP = f"""
from django.contrib.auth.models import User
from annotation.services import accounts, members, projects, topics
from corpus.importing.services import import_paths
from corpus.models import Article
from discovery.services import options
from tests.support.cast import label, new_round

import_paths([{str(SAMPLE / "data")!r}])
admin = User.objects.create(username="admin", is_superuser=True)
project = projects.create("Drill", supervisor=admin)
options.update(project, automatic=False)
pair = [members.add(project, User.objects.create(username=f"annotator-{{n}}"), "annotator").user for n in (1, 2)]
articles = list(Article.objects.filter(copy_of=None).order_by("pk"))
finished = new_round(topics.create(project, scope="Storms.", keywords_en=["typhoon"]), articles[::10], pair)
for user in pair:
    label(finished, user, ("YN" * 10)[: finished.size])
new_round(topics.create(project, scope="Rivers."), articles[:30], pair)
print(accounts.issue_token(admin, "Drills")[1])
"""


class Drill:
    def __init__(self, folder, stack):
        self.postgres = self.redis = None
        services = {}
        if os.environ.get("DATABASE_URL"):
            self.postgres, self.redis = (stack.enter_context(closing(service())) for service in (Postgres, Redis))
            services = {"database_server": self.postgres.url, "redis_url": self.redis.url}
        self.disk = stack.enter_context(small_disk(folder / "disk", megabytes=200))
        self.site = stack.enter_context(closing(Site(self.disk / "home", **services, CLTC_LEASE_SECONDS="4")))
        self.token = self.site.python(SET_UP).strip()
        self.seats = Crowd.sign_in(self.site)
        self.server = self.site.serve()

    def api(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return requests.request(method, f"{self.site.url}/api/{path}", headers=headers, timeout=120, **options)

    def start(self, path, **options):
        """Post something that starts a job, and return the job's id."""
        reply = self.api("POST", path, **options)
        assert reply.status_code == 202, reply.text
        return reply.json().get("job", reply.json())["id"]

    def upload(self, name, count):
        chance = random.Random(name)
        texts = (" ".join(f"w{chance.randrange(5000)}" for _ in range(60)) for _ in range(count))
        lines = (json.dumps({"id": f"{name}-{n}", "lang": "en", "title": name, "text": t}) for n, t in enumerate(texts))
        return self.start("batches/", files={"files": (f"{name}.jsonl", "\n".join(lines))})

    def ended(self, job_id):
        """Wait until no job is left unfinished, and return this one."""
        wait_until(lambda: not self.site.query("SELECT id FROM jobs_job WHERE state IN ('queued', 'running')"), 180)
        return self.api("GET", f"jobs/{job_id}/").json()

    def count(self, rows):
        return self.site.query(f"SELECT COUNT(*) FROM {rows}")[0][0]

    @contextmanager
    def labelling(self):
        """Let annotators label before, during and after what the block does, and check that nothing was lost."""
        with Crowd(self.site, self.seats) as crowd:
            crowd.label_some_more()
            yield crowd
            crowd.label_some_more()
        assert crowd.lost() == []
        assert "refused" not in crowd.all("errors")


@pytest.fixture(scope="module")
def drill(tmp_path_factory):
    with ExitStack() as stack:
        yield Drill(tmp_path_factory.mktemp("drill"), stack)
