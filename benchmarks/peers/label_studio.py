"""Label Studio's community edition: SQLite and its own server."""

import time
from functools import partial

import orjson
from more_itertools import chunked

from benchmarks.peers.tool import LABELS, PASSWORD, Client, Document, Tool

TASKS_PER_REQUEST = 20_000  # It refuses a request of over 250 MB.
CHOICES = "".join(f'<Choice value="{label}" hotkey="{label.lower()}"/>' for label in LABELS)
SCREEN = (
    f'<View><Choices name="label" toName="article" showInline="true">{CHOICES}</Choices>'
    '<Text name="article" value="$text"/></View>'
)


class LabelStudio(Tool):
    name = "label-studio"
    requirements = ("label-studio==1.23.2",)
    venv = "venv-ls"
    sign_in_page = "/user/login/"
    judging_keys = ("y", "Control+Enter")

    def environment(self) -> dict[str, str]:
        no_calls_home = {
            "COLLECT_ANALYTICS": "false",
            "FEATURE_FLAGS_OFFLINE": "true",
            "FRONTEND_SENTRY_DSN": "",
            "LATEST_VERSION_CHECK": "false",
            "SENTRY_DSN": "",
        }
        return {"LABEL_STUDIO_BASE_DATA_DIR": str(self.home), **no_calls_home}

    def servers(self) -> list[list[str]]:
        options = ["--no-browser", "--internal-host", "127.0.0.1", "--port", str(self.port)]
        return [[self.program("label-studio"), "start", *options]]

    def load(self, documents: list[Document]) -> float:
        self.start()
        client = self._submit_account("/user/signup/")
        client.call("POST", "/api/projects", json={"title": "Benchmark", "label_config": SCREEN})
        tasks = [{"data": document} for document in documents]
        bodies = [orjson.dumps(some) for some in chunked(tasks, TASKS_PER_REQUEST)]
        post = partial(client.call, "POST", "/api/projects/1/import", headers={"Content-Type": "application/json"})
        began = time.perf_counter()
        assert sum(post(data=body).json()["task_count"] for body in bodies) == len(documents)
        return time.perf_counter() - began

    def annotator(self) -> Client:
        return self._submit_account(self.sign_in_page)

    def save_label(self, client: Client, position: int) -> None:
        choice = {"type": "choices", "from_name": "label", "to_name": "article", "value": {"choices": ["Y"]}}
        client.call("POST", f"/api/tasks/{position + 1}/annotations?project=1", json={"result": [choice]})

    def list_rows(self, client: Client, page: int) -> int:
        return len(client.call("GET", f"/api/tasks?project=1&page_size=100&page={page + 1}").json()["tasks"])

    def search(self, client: Client, word: str) -> None:
        self.count_matches(client, word)

    def count_matches(self, client: Client, word: str) -> int:
        holds = {"filter": "filter:tasks:data.text", "type": "String", "operator": "contains", "value": word}
        query = orjson.dumps({"filters": {"conjunction": "and", "items": [holds]}})
        return client.call("GET", "/api/tasks?project=1&page_size=100&page=1", params={"query": query}).json()["total"]

    def labelling_page(self, client: Client, position: int) -> str:
        return "/projects/1/data?labeling=1"

    def count_labels(self, client: Client) -> int:
        return client.call("GET", "/api/projects/1").json()["total_annotations_number"]

    def _submit_account(self, page: str) -> Client:
        client = Client(self.address)
        client.call("GET", page)
        account = {"email": "annotator-1@example.org", "password": PASSWORD, "how_find_us": "Other", "elaborate": "-"}
        client.call("POST", page, data={**account, "csrfmiddlewaretoken": client.cookies["csrftoken"]})
        return client
