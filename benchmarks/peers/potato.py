"""Potato, which reads its articles into memory at every start."""

import orjson

from benchmarks.peers.tool import LABELS, PASSWORD, Client, Document, Tool, json_lines

ADMIN = {"X-API-Key": PASSWORD}
SETTINGS = {
    "annotation_task_name": "Benchmark",
    "task_dir": ".",
    "data_files": ["articles.jsonl"],
    "item_properties": {"id_key": "id", "text_key": "text"},
    "output_annotation_dir": "labels/",
    "num_annotators_per_item": 2,
    "admin_api_key": PASSWORD,
    "authentication": {"method": "in_memory", "user_config_path": "accounts.jsonl"},
    "annotation_schemes": [
        {
            "name": "label",
            "description": "Is it on topic?",
            "annotation_type": "radio",
            "labels": [{"name": label, "key_value": label.lower()} for label in LABELS],
        }
    ],
}


class Potato(Tool):
    name = "potato"
    requirements = ("potato-annotation==2.12.1",)
    venv = "venv-potato"
    sign_in_page = "/"
    judging_keys = ("y", "ArrowRight")

    def environment(self) -> dict[str, str]:
        return {"HF_HUB_OFFLINE": "1"}

    def servers(self) -> list[list[str]]:
        return [[self.program("potato"), "start", "settings.yaml", "--host", "127.0.0.1", "--port", str(self.port)]]

    def load(self, documents: list[Document]) -> float:
        """Importing is the part of a start that grows with the articles. The first start also compiles code."""
        self._ids = [document["id"] for document in documents]
        (self.home / "settings.yaml").write_bytes(orjson.dumps(SETTINGS))
        seconds = []
        for articles in documents[:1], documents[:1], documents:
            self.stop()
            (self.home / "articles.jsonl").write_bytes(json_lines(articles))
            seconds.append(self.start())
        self._submit_account("/register", "signup")
        return seconds[2] - seconds[1]

    def annotator(self) -> Client:
        return self._submit_account("/auth", "login")

    def save_label(self, client: Client, position: int) -> None:
        label = {"instance_id": self._ids[position], "annotations": {"label:Y": "Y"}, "span_annotations": []}
        assert client.call("POST", "/updateinstance", json=label).json().get("status") != "error"

    def list_rows(self, client: Client, page: int) -> int:
        reply = client.call("GET", f"/admin/api/instances?page_size=100&page={page + 1}", headers=ADMIN)
        return len(reply.json()["instances"])

    def search(self, client: Client, word: str) -> None:
        self._matches(client, word, 100)

    def count_matches(self, client: Client, word: str) -> int:
        return self._matches(client, word, len(self._ids))

    def labelling_page(self, client: Client, position: int) -> str:
        client.call("POST", "/annotate", json={"action": "go_to", "go_to": position})
        return "/annotate"

    def count_labels(self, client: Client) -> int:
        state = orjson.loads((self.home / "labels/annotator-1/user_state.json").read_bytes())
        return sum(map(bool, state["instance_id_to_label_to_value"].values()))

    def _matches(self, client: Client, word: str, limit: int) -> int:
        reply = client.call("GET", "/admin/api/search", params={"q": word, "limit": limit}, headers=ADMIN)
        return len(reply.json()["results"])

    def _submit_account(self, page: str, action: str) -> Client:
        client = Client(self.address)
        client.call("POST", page, data={"email": "annotator-1", "pass": PASSWORD, "action": action})
        return client
