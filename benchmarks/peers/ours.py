"""CLTC itself, as `cltc serve` runs it with nothing set: SQLite and one worker."""

import sys
import time
from pathlib import Path
from uuid import uuid4

from benchmarks.peers.tool import PASSWORD, START_SECONDS, Client, Document, Tool, json_lines

ROUND_SIZE = 1000


def add_accounts(password: str) -> None:
    from django.contrib.auth.models import User

    User.objects.create_superuser("admin", password=password)
    User.objects.create_user("annotator-1", password=password)
    User.objects.create_user("annotator-2")


def add_round() -> None:
    from django.contrib.auth.models import User

    from annotation.models import Role
    from annotation.services import members, projects, rounds, topics

    project = projects.create("Benchmark")
    pair = [members.add(project, user, Role.ANNOTATOR) for user in User.objects.filter(is_superuser=False)]
    topic = topics.create(project, scope="Markets.", keywords_zh=["市场", "公司"], keywords_en=["market", "company"])
    first = project.selection.articles().order_by("pk").values_list("pk", flat=True)[:ROUND_SIZE]
    rounds.create(topic, [rounds.Pick(pk, "supervisor") for pk in first], kind="search", annotators=pair)


class Cltc(Tool):
    name = "cltc"
    sign_in_page = "/sign-in/"
    judging_keys = ("y",)

    def environment(self) -> dict[str, str]:
        checkout = str(Path(__file__).parents[2])
        return {"CLTC_HOME": str(self.home), "DJANGO_SETTINGS_MODULE": "cltc.settings", "PYTHONPATH": checkout}

    def servers(self) -> list[list[str]]:
        return [[sys.executable, "-m", "cltc", "serve", "--port", str(self.port)]]

    def load(self, documents: list[Document]) -> float:
        """Unlike the others' imports, this one also builds a search index and finds copies."""
        self._call(f"add_accounts({PASSWORD!r})")
        self.start()
        self._admin = sign_in(self.address, "admin", PASSWORD)
        self._upload([{**documents[0], "id": "warm-up", "text": "So that the worker's start is not timed."}])
        seconds = self._upload(documents)
        self._call("add_round()")
        listed = self.annotator().call("GET", f"{self._assignment()}candidates/").json()["candidates"]
        self._candidates = [row["id"] for row in listed]
        return seconds

    def annotator(self) -> Client:
        return sign_in(self.address, "annotator-1", PASSWORD)

    def save_label(self, client: Client, position: int) -> None:
        write = {"id": str(uuid4()), "candidate": self._candidates[position], "value": "Y"}
        answers = client.call("POST", "/api/my/labels/", json={"writes": [write]}).json()["answers"]
        assert answers[0]["outcome"] == "saved"

    def list_rows(self, client: Client, page: int) -> int:
        reply = self._admin.call("GET", self._next_page if page else "/api/articles/").json()
        self._next_page: str = (reply["next"] or "").removeprefix(self.address)
        return len(reply["results"])

    def search(self, client: Client, word: str) -> None:
        self.count_matches(client, word)

    def count_matches(self, client: Client, word: str) -> int:
        return self._admin.call("GET", "/api/search/", params={"q": word, "limit": 100}).json()["total"]

    def labelling_page(self, client: Client, position: int) -> str:
        return "/projects/1/workbench/"

    def count_labels(self, client: Client) -> int:
        return client.call("GET", "/api/my/assignments/").json()["results"][0]["read"]

    def _assignment(self) -> str:
        own = self.annotator().call("GET", "/api/my/assignments/").json()["results"]
        return f"/api/my/assignments/{own[0]['id']}/"

    def _call(self, call: str) -> None:
        self.run(sys.executable, "-c", f"from jobs.console import *; open_site(); from {__name__} import *; {call}")

    def _upload(self, documents: list[Document]) -> float:
        content = json_lines(documents)
        began = time.perf_counter()
        batch = self._admin.call("POST", "/api/batches/", files={"files": ("articles.jsonl", content)}).json()
        while batch["state"] != "ready":
            if batch["state"] == "stopped" or time.perf_counter() - began > START_SECONDS:
                raise RuntimeError(f"The import did not end: {batch}")
            time.sleep(0.2)
            batch = self._admin.call("GET", f"/api/batches/{batch['id']}/").json()
        assert batch["imported"] == len(documents)
        return time.perf_counter() - began


def sign_in(address: str, username: str, password: str) -> Client:
    client = Client(address)
    client.call("GET", Cltc.sign_in_page)
    account = {"username": username, "password": password, "csrfmiddlewaretoken": client.cookies["csrftoken"]}
    client.call("POST", Cltc.sign_in_page, data=account, allow_redirects=False)
    client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
    return client
