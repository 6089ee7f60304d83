"""A script runs a whole project over HTTP, against a real server and worker."""

import io
import json
import zipfile
from collections import defaultdict
from uuid import uuid4

import requests

from tests.support.cast import PASSWORD
from tests.support.site import SAMPLE, wait_until

TOPICS = {
    "river-pollution": {"name_zh": "河流污染", "keywords_zh": "污染", "keywords_en": "pollution"},
    "typhoon": {"name_zh": "台风", "keywords_zh": "台风", "keywords_en": "typhoon"},
    "railway": {"name_zh": "铁路", "keywords_zh": "铁路", "keywords_en": "railway"},
}
ANNOTATORS = [f"annotator-{number}" for number in (1, 2, 3, 4)]
LEAVER = ANNOTATORS[0]
DOUBTER = ANNOTATORS[1]
"""Gives U to every Chinese article, so that the supervisor has differences to decide."""

_related = defaultdict(set)
for _line in (SAMPLE / "topics.qrels").read_text().splitlines():
    _topic, _, _article, _grade = _line.split()
    if _grade != "0":
        _related[_topic].add(_article)


def truth(topic, uid):
    return "Y" if uid in _related[topic] else "N"


def opinion(annotator, topic, uid):
    return "U" if annotator == DOUBTER and "_CMN_" in uid else truth(topic, uid)


def released(archive):
    """Return a release's labels by topic name and article id."""
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        rows = [json.loads(line) for line in files.read("labels.jsonl").splitlines()]
    return {(list(TOPICS)[int(row["topic_id"]) - 1], row["article_id"]): row["label"] for row in rows}


class Api:
    def __init__(self, site, token=None):
        self.url, self.headers = f"{site.url}/api/", {"Authorization": f"Bearer {token}"} if token else {}

    def send(self, method, path, **options):
        reply = requests.request(method, self.url + path, headers=self.headers, timeout=120, **options)
        assert reply.ok, (path, reply.status_code, reply.text)
        return reply

    def get(self, path, **query):
        return self.send("GET", path, params=query).json()

    def post(self, path, **body):
        return self.send("POST", path, json=body).json()

    def patch(self, path, **body):
        return self.send("PATCH", path, json=body).json()

    def all(self, path):
        """Follow a list's pages, which are kept small so that there are several."""
        page = self.get(path, page_size=4)
        rows = page["results"]
        while page["next"]:
            page = self.get(page["next"].removeprefix(self.url))
            rows += page["results"]
        return rows

    def finish(self, started):
        job = wait_until(lambda: (job := self.get(f"jobs/{started['id']}/"))["ended_at"] and job)
        assert job["state"] == "done", job["error"]


def label(api, assignment, value_for):
    """Give every article the label `value_for(uid)`, and return the articles' ids by candidate."""
    at = f"my/assignments/{assignment['id']}/"
    candidates = ",".join(str(row["id"]) for row in api.get(f"{at}candidates/")["candidates"])
    uids = {text["id"]: text["uid"] for text in api.get(f"{at}texts/", candidates=candidates)["texts"]}
    api.post("my/labels/", writes=[{"id": str(uuid4()), "candidate": pk, "value": value_for(uids[pk])} for pk in uids])
    return uids


def test_four_annotators_one_of_whom_leaves_make_a_release(site):
    site.run("user", "add", "admin", "--admin", "--password-stdin", input=PASSWORD)
    site.serve()
    admin = Api(site, Api(site).post("sign-in/", username="admin", password=PASSWORD)["token"])

    files = [("files", (path.name, path.read_bytes())) for path in sorted((SAMPLE / "data").glob("*/*"))]
    batch = admin.send("POST", "batches/", files=files).json()
    admin.finish(batch["job"])
    project = f"projects/{admin.post('projects/', name='Summer', date_from='2004-07-01')['id']}/"
    assert admin.get(f"{project}selection/") == {"zh": 100, "en": 100, "undated_left_out": 0}
    admin.patch(project, guidelines="Judge by the scope.", cluster_target=0, expansion_target=1)
    admin.patch(f"{project}discovery/options/", automatic=False)

    team = {}
    for name in ANNOTATORS:
        secret = admin.post(f"{project}invitations/", role="annotator")["secret"]
        team[name] = Api(site, Api(site).post("join/", secret=secret, username=name, password=PASSWORD)["token"])
    for name, words in TOPICS.items():
        keywords = {side: [words[side]] for side in ("keywords_zh", "keywords_en")}
        topic = admin.post(f"{project}topics/", scope=f"News of {name}.", name_en=name, **keywords)
        if name == "railway":
            hits = admin.get(f"{project}search/", q="railway OR 铁路", limit=12)["hits"]
            job = admin.post(f"topics/{topic['id']}/rounds/", articles=[hit["id"] for hit in hits])
        else:
            job = admin.post(f"topics/{topic['id']}/rounds/", size=12)
        admin.finish(job)
    assert len(admin.post(f"{project}assign/")["assignments"]) == 6

    # The leaver gets everything wrong, and goes before submitting.
    abandoned = team[LEAVER].all("my/assignments/")[0]
    label(team[LEAVER], abandoned, lambda uid: "I")
    [leaver] = [member for member in admin.all(f"{project}members/") if member["username"] == LEAVER]
    admin.send("DELETE", f"{project}members/{leaver['id']}/", params={"hand_over": True})
    assert team.pop(LEAVER).all("my/assignments/") == []

    judged = {}
    for name, api in team.items():
        for assignment in api.all("my/assignments/"):
            topic = assignment["name_en"]
            uids = label(api, assignment, lambda uid, name=name, topic=topic: opinion(name, topic, uid))
            judged |= {candidate: (topic, uid) for candidate, uid in uids.items()}
            api.post(f"my/assignments/{assignment['id']}/submit/", name_zh=TOPICS[topic]["name_zh"], name_en=topic)

    differences = admin.all(f"{project}conflicts/")
    assert len(differences) == sum(row["waiting"] for row in admin.all(f"{project}progress/")) > 0
    writes = [{"id": str(uuid4()), "candidate": row["id"], "value": truth(*judged[row["id"]])} for row in differences]
    admin.post(f"{project}decisions/", writes=writes)
    for topic in admin.all(f"{project}topics/"):
        settled = admin.patch(f"topics/{topic['id']}/", **admin.all(f"topics/{topic['id']}/suggestions/")[0])
        assert settled["name_zh"] == TOPICS[topic["name_en"]]["name_zh"]
    assert {row["stage"] for row in admin.all(f"{project}progress/")} == {"finished"}
    assert admin.get(f"{project}agreement/", by="overall")["rows"][0]["items"] == len(judged)

    release = admin.post(f"{project}releases/")
    admin.finish(release["job"])
    archive = admin.send("GET", f"releases/{release['id']}/download/").content
    assert released(archive) == {pair: truth(*pair) for pair in judged.values()}
    history = admin.get(f"topics/{abandoned['topic']}/history/", kind="label")["results"]
    assert [event["value"] for event in history if event["actor"] == LEAVER] == ["I"] * abandoned["size"]
