"""doccano: SQLite, gunicorn and a Celery worker."""

import os
import time
from pathlib import Path

from benchmarks.peers.tool import LABELS, PASSWORD, START_SECONDS, Client, Document, Tool, json_lines

PROJECT = "/v1/projects/1"
KIND = "DocumentClassification"


class Doccano(Tool):
    name = "doccano"
    # This version does not start with later releases of the other three.
    requirements = ("doccano==1.8.4", "marshmallow<4", "numpy<2", "setuptools<80")
    venv = "venv-doccano"
    sign_in_page = "/auth"
    judging_keys = ("y", "ArrowRight")

    def environment(self) -> dict[str, str]:
        return {
            "DATABASE_URL": f"sqlite:///{self.home / 'db.sqlite3'}",
            "DJANGO_SETTINGS_MODULE": "config.settings.production",
            "DOCCANO_HOME": str(self.home),
            "MEDIA_ROOT": str(self.home / "media"),
            "STANDALONE": "True",
        }

    def servers(self) -> list[list[str]]:
        # `doccano webserver` cannot be kept to loopback, so gunicorn is started with the same number of workers.
        backend = next(Path(self.program("doccano")).parents[1].glob("lib/*/site-packages/backend"))
        options = [f"--bind=127.0.0.1:{self.port}", f"--workers={2 * (os.cpu_count() or 1) + 1}", f"--chdir={backend}"]
        return [[self.program("gunicorn"), *options, "config.wsgi"], [self.program("doccano"), "task"]]

    def load(self, documents: list[Document]) -> float:
        self.run(self.program("doccano"), "init")
        self.run(self.program("doccano"), "createuser", "--username", "annotator-1", "--password", PASSWORD)
        self.start()
        client = self.annotator()
        kind = {"project_type": KIND, "resourcetype": "TextClassificationProject", "single_class_classification": True}
        for name in "Benchmark", "Warm-up":
            client.call("POST", "/v1/projects", json={"name": name, "description": name, **kind})
        for label in LABELS:
            client.call("POST", f"{PROJECT}/category-types", json={"text": label, "suffix_key": label.lower()})

        self._upload(client, "/v1/projects/2", documents[:1])  # so that the worker's start is not timed
        seconds = self._upload(client, PROJECT, documents)
        examples = client.call("GET", f"{PROJECT}/examples?limit=1").json()
        assert examples["count"] == len(documents)
        self._first_id = examples["results"][0]["id"]
        return seconds

    def annotator(self) -> Client:
        client = Client(self.address)
        client.call("POST", "/v1/auth/login/", json={"username": "annotator-1", "password": PASSWORD})
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        return client

    def save_label(self, client: Client, position: int) -> None:
        client.call("POST", f"{PROJECT}/examples/{self._first_id + position}/categories", json={"label": 1})

    def list_rows(self, client: Client, page: int) -> int:
        return len(client.call("GET", f"{PROJECT}/examples?limit=100&offset={100 * page}").json()["results"])

    def search(self, client: Client, word: str) -> None:
        self.count_matches(client, word)

    def count_matches(self, client: Client, word: str) -> int:
        return client.call("GET", f"{PROJECT}/examples?limit=100", params={"q": word}).json()["count"]

    def labelling_page(self, client: Client, position: int) -> str:
        return f"/projects/1/text-classification?page={position + 1}"

    def count_labels(self, client: Client) -> int:
        return client.call("GET", f"{PROJECT}/metrics/category-distribution").json()["annotator-1"]["Y"]

    def _upload(self, client: Client, project: str, documents: list[Document]) -> float:
        content = json_lines(documents)
        began = time.perf_counter()
        upload = client.call("POST", "/v1/fp/process/", files={"filepond": ("articles.jsonl", content)}).text
        options = {"task": KIND, "format": "JSONL", "encoding": "utf_8", "column_data": "text", "column_label": "label"}
        task = client.call("POST", f"{project}/upload", json={"uploadIds": [upload], **options}).json()["task_id"]
        while not client.call("GET", f"/v1/tasks/status/{task}").json()["ready"]:
            if time.perf_counter() - began > START_SECONDS:
                raise TimeoutError("doccano's import did not end.")
            time.sleep(0.2)
        return time.perf_counter() - began
