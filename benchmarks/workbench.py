"""Time the workbench in a project of the paper's size, over loopback, in Chromium: `python -m benchmarks.workbench`.

The site is `benchmarks.large_site`. DATABASE_URL and REDIS_URL choose the team server.
"""

import json
import os
import shutil
import tempfile
import uuid
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.labelled import PASSWORD
from benchmarks.large_site import large_site, serve_quietly
from benchmarks.peers.ours import sign_in
from benchmarks.peers.tool import Client
from benchmarks.support import FOLDER, percentiles, record, repeated, timed

OPEN_ROUNDS = 12
KEYS = 100
PAUSE_MS = 100
"""Between keys: ten judgments a second, far faster than anyone reads."""

# Rounds that no server process has seen, each half labelled, as an annotator finds them in the middle of their work.
OPEN_MORE = f"""
import json, random, uuid
from annotation.services import assignments, labelling
from benchmarks import labelled
from corpus.models import Article
project = labelled.fill()
articles = list(Article.objects.values_list("pk", "lang"))
member, seats = project.members.get(user__username="annotator-1"), []
for _ in range({OPEN_ROUNDS}):
    added = labelled.add_round(project, random.sample(articles, labelled.ROUND_SIZE))
    seats.append(assignments.assign(added, member, by=None))
    half = added.candidates.order_by("position").values_list("pk", flat=True)[: added.size // 2]
    labelling.save(seats[-1], [labelling.Write(uuid.uuid4(), pk, "Y") for pk in half])
print(json.dumps([project.pk, [seat.pk for seat in seats]]))
"""
DROP_AGAIN = """
from annotation.models import Topic
Topic.objects.filter(rounds__assignments__in={seats}).update(dropped=True)
"""

# From the key's own time stamp until the frame that shows another article's text has been drawn.
PROBE = """() => {
  const find = (part) => document.querySelector(`.active ${part}`);
  const shown = () => find(".wb-text p:not(.wb-absent)") && find(".wb-facts").textContent;
  window.delays = [];
  addEventListener("keydown", ({ timeStamp }) => {
    const before = shown();
    const look = () => {
      if (!shown() || shown() === before) return requestAnimationFrame(look);
      const channel = new MessageChannel();
      channel.port1.onmessage = () => delays.push(performance.now() - timeStamp);
      channel.port2.postMessage(0);
    };
    requestAnimationFrame(look);
  }, true);
}"""
SCRIPT_BYTES = """() => performance.getEntriesByType("resource")
  .filter((entry) => entry.name.endsWith(".js")).reduce((sum, entry) => sum + entry.decodedBodySize, 0)"""


def disk_sync() -> dict[str, float]:
    """Time the one flush to disk that no durable save can do without."""
    seconds = []
    with tempfile.TemporaryFile(dir=FOLDER, buffering=0) as file:
        for _ in range(100):
            os.pwrite(file.fileno(), os.urandom(32_768), 0)
            seconds.append(timed(lambda: os.fsync(file.fileno())))
    return percentiles(seconds)


def over_http(url: str, project: int, seats: list[int]) -> dict[str, object]:
    annotator, supervisor = (sign_in(url, name, PASSWORD) for name in ("annotator-1", "supervisor"))

    def save(client: Client, path: str, row: dict[str, Any]) -> None:
        replaces = (row.get("decision") or {}).get("version")
        write = {"id": str(uuid.uuid4()), "candidate": row["id"], "value": "Y", "replaces": replaces}
        assert '"saved"' in client.call("POST", path, json={"writes": [write]}).text

    def open_page(seat: int) -> None:
        annotator.call("GET", f"/workbench/{seat}/")

    own, theirs = f"/api/my/assignments/{seats[0]}", f"/api/projects/{project}"
    unlabelled = annotator.call("GET", f"{own}/candidates/").json()["candidates"][-300:]
    waiting = supervisor.call("GET", f"{theirs}/conflicts/").json()["results"][:30]
    queries = ["污染", "经济 发展", "中国", "pollution", "oil prices", "the"]
    return {
        "open_round": repeated(open_page, seats),
        "save_label": repeated(lambda row: save(annotator, "/api/my/labels/", row), unlabelled),
        "search_round": repeated(lambda query: annotator.call("GET", f"{own}/search/", params={"q": query}), queries),
        "open_consistency": repeated(lambda _: supervisor.call("GET", f"/projects/{project}/consistency/"), range(8)),
        "save_decision": repeated(lambda row: save(supervisor, f"{theirs}/decisions/", row), waiting),
    }


def open_round(browser: Browser, url: str, seat: int, latency_ms: int) -> tuple[Page, int]:
    """Return the round in a browser with an empty cache, and the milliseconds until its first text was there."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.add_cookies(
        [{"name": c.name, "value": c.value or "", "url": url} for c in sign_in(url, "annotator-1", PASSWORD).cookies]
    )
    page = context.new_page()
    conditions = {"offline": False, "latency": latency_ms, "downloadThroughput": -1, "uploadThroughput": -1}
    session = context.new_cdp_session(page)
    session.send("Network.enable")
    session.send("Network.emulateNetworkConditions", conditions)
    page.goto(f"{url}/workbench/{seat}/", wait_until="commit")
    page.wait_for_selector(".active .wb-text p:not(.wb-absent)")
    return page, round(page.evaluate("performance.now()"))


def in_browser(url: str, seats: list[int]) -> dict[str, object]:
    figures: dict[str, object] = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for seat, latency_ms, suffix in zip(seats, (0, 150), ("", "_with_150_ms_delay"), strict=False):
            page, figures[f"first_article_ms{suffix}"] = open_round(browser, url, seat, latency_ms)
            page.evaluate(PROBE)
            for number in range(KEYS):
                page.keyboard.press("yn"[number % 2])
                while page.evaluate("delays.length") <= number:
                    page.wait_for_timeout(10)
                page.wait_for_timeout(PAUSE_MS)
            page.wait_for_selector("#saving[data-state=saved]")
            figures[f"key_to_next{suffix}"] = percentiles([delay / 1000 for delay in page.evaluate("delays")])
            figures["javascript_kb"] = round(page.evaluate(SCRIPT_BYTES) / 1000, 1)
            page.context.close()
    return figures


def main() -> None:
    with large_site() as site:
        project, seats = json.loads(site.python(OPEN_MORE))
        site.env["CLTC_PROCESSES"] = ""  # As many as by default.
        serve_quietly(site)
        figures = over_http(site.url, project, seats[2:]) | in_browser(site.url, seats[:2])
        site.python(DROP_AGAIN.format(seats=seats))
    record(
        "workbench-postgresql" if os.environ.get("DATABASE_URL") else "workbench", figures | {"disk_sync": disk_sync()}
    )


if __name__ == "__main__":
    main()
