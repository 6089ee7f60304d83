"""Annotators who label over HTTP as the workbench does: signed in, and sending a write again until it is answered."""

import http.client
import json
import random
import threading
import time
from collections import Counter
from uuid import UUID, uuid4

from tests.support.site import wait_until

CSRF = "a" * 32

SIGN_IN = """
import json
from django.test import Client
from annotation.models import Assignment
seats = []
for assignment in Assignment.objects.filter(state="open", round__topic__dropped=False).order_by("pk"):
    client = Client()
    client.force_login(assignment.member.user, backend="django.contrib.auth.backends.ModelBackend")
    candidates = list(assignment.round.candidates.values_list("pk", flat=True))
    seats.append({"assignment": assignment.pk, "session": client.cookies["sessionid"].value, "candidates": candidates})
print(json.dumps(seats))
"""


class Annotator(threading.Thread):
    def __init__(self, port, assignment, session, candidates, pause):
        super().__init__(daemon=True)
        self.assignment, self.candidates = assignment, candidates
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        cookies = f"sessionid={session}; csrftoken={CSRF}"
        self.headers = {"Cookie": cookies, "X-CSRFToken": CSRF, "Content-Type": "application/json"}
        self.acknowledged, self.seconds, self.errors = [], [], []
        self.pause, self.stopping = pause, threading.Event()

    def ask(self, method, path, body=None):
        try:
            self.connection.request(method, path, body and json.dumps(body).encode(), self.headers)
            reply = self.connection.getresponse()
            return reply.status, reply.read()
        except (OSError, http.client.HTTPException) as error:
            self.connection.close()
            return type(error).__name__, b""

    def run(self):
        chance = random.Random(self.assignment)
        stored = json.loads(self.ask("GET", f"/api/my/assignments/{self.assignment}/labels/")[1])["states"]
        versions = {state["candidate"]: state["version"] for state in stored}
        due = time.monotonic() + chance.uniform(0, self.pause)
        while not self.stopping.wait(due - time.monotonic()):
            candidate = chance.choice(self.candidates)
            write = {"id": str(uuid4()), "candidate": candidate, "value": chance.choice("YNUI"), "note": ""}
            if self.send(write | {"replaces": versions.get(candidate)}):
                versions[candidate] = write["id"]
                self.acknowledged.append(write)
            due = max(due + self.pause, time.monotonic())

    def send(self, write):
        began = time.monotonic()
        while time.monotonic() < began + 120:
            status, body = self.ask("POST", "/api/my/labels/", {"writes": [write]})
            if status == 200:
                self.seconds.append(time.monotonic() - began)
                saved = json.loads(body)["answers"][0]["outcome"] == "saved"
                if not saved:
                    self.errors.append("refused")
                return saved
            self.errors.append(status)
            time.sleep(0.2)
        return False


class Crowd:
    """One annotator for each open assignment of a site, labelling for as long as the `with` block lasts."""

    def __init__(self, site, seats, pause=0.1):
        self.site = site
        self.annotators = [Annotator(site.port, **seat, pause=pause) for seat in seats]

    @staticmethod
    def sign_in(site):
        return json.loads(site.python(SIGN_IN))

    def __enter__(self):
        for annotator in self.annotators:
            annotator.start()
        return self

    def __exit__(self, *fault):
        for annotator in self.annotators:
            annotator.stopping.set()
        for annotator in self.annotators:
            annotator.join()
            annotator.connection.close()

    def label_some_more(self):
        """Return once each annotator has had a whole write acknowledged."""
        before = {annotator: len(annotator.acknowledged) for annotator in self.annotators}
        wait_until(lambda: all(len(annotator.acknowledged) > count + 1 for annotator, count in before.items()))

    def all(self, name):
        return [item for annotator in self.annotators for item in getattr(annotator, name)]

    def lost(self):
        """Return the acknowledged writes that the database does not hold exactly once, with the last as the label."""
        lost = []
        for annotator in self.annotators:
            where = f"WHERE assignment_id = {annotator.assignment}"
            kept = self.site.query(f"SELECT write_id FROM annotation_event {where} AND kind = 'label' AND refusal = ''")
            times = Counter(str(UUID(str(write_id))) for (write_id,) in kept)
            labels = dict(self.site.query(f"SELECT candidate_id, value FROM annotation_label {where}"))
            last = {write["candidate"]: write for write in annotator.acknowledged}
            lost += [write for write in annotator.acknowledged if times[write["id"]] != 1]
            lost += [write for candidate, write in last.items() if labels.get(candidate) != write["value"]]
        return lost
