"""Time the workbench on a store of the paper's size, over loopback, in Chromium.

python -m benchmarks.workbench [--scale 0.1]

The store is `benchmarks.labelled`'s, made once and then kept. DATABASE_URL and REDIS_URL choose the team server.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any

import requests
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.labelled import PASSWORD
from benchmarks.support import FOLDER, percentiles, record
from tests.support.site import ROOT, Site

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
for earlier in member.assignments.filter(state="open"):
    assignments.withdraw(earlier, by=None)
for _ in range({OPEN_ROUNDS}):
    added = labelled.add_round(project, random.sample(articles, labelled.ROUND_SIZE))
    seats.append(assignments.assign(added, member, by=None))
    half = added.candidates.order_by("position").values_list("pk", flat=True)[: added.size // 2]
    labelling.save(seats[-1], [labelling.Write(uuid.uuid4(), pk, "Y") for pk in half])
print(json.dumps([project.pk, [seat.pk for seat in seats]]))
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


def signed_in(url: str, username: str) -> requests.Session:
    session = requests.Session()
    session.trust_env = False
    session.get(f"{url}/sign-in/")
    form = {"username": username, "password": PASSWORD, "csrfmiddlewaretoken": session.cookies["csrftoken"]}
    session.post(f"{url}/sign-in/", form).raise_for_status()
    session.headers["X-CSRFToken"] = session.cookies["csrftoken"]
    return session


def timed(call: Callable[[Any], requests.Response], arguments: Iterable[Any], expected: str = "") -> dict[str, float]:
    seconds = []
    for argument in arguments:
        start = time.perf_counter()
        response = call(argument)
        seconds.append(time.perf_counter() - start)
        assert response.ok and not response.history and expected in response.text, response.text[:300]
    return percentiles(seconds)


def disk_sync() -> dict[str, float]:
    """Time the one flush to disk that no durable save can do without."""
    seconds = []
    with tempfile.TemporaryFile(dir=FOLDER, buffering=0) as file:
        for _ in range(100):
            os.pwrite(file.fileno(), os.urandom(32_768), 0)
            start = time.perf_counter()
            os.fsync(file.fileno())
            seconds.append(time.perf_counter() - start)
    return percentiles(seconds)


def over_http(url: str, project: int, seats: list[int]) -> dict[str, object]:
    annotator, supervisor = signed_in(url, "annotator-1"), signed_in(url, "supervisor")

    def save(session: requests.Session, address: str, candidate: int) -> requests.Response:
        return session.post(address, json={"writes": [{"id": str(uuid.uuid4()), "candidate": candidate, "value": "Y"}]})

    def open_page(seat: int) -> requests.Response:
        return annotator.get(f"{url}/workbench/{seat}/")

    # A process builds its table for folding text when it first needs it.
    figures: dict[str, object] = {
        "open_first_round_after_start_ms": round(open_page(seats[0]).elapsed.total_seconds() * 1000)
    }
    figures["open_round"] = timed(open_page, seats[1:])
    own = f"{url}/api/my/assignments/{seats[0]}"
    unlabelled = [row["id"] for row in annotator.get(f"{own}/candidates/").json()["candidates"][-300:]]
    figures["save_label"] = timed(lambda pk: save(annotator, f"{url}/api/my/labels/", pk), unlabelled, '"saved"')
    queries = ["污染", "经济 发展", "中国", "pollution", "oil prices", "the"]
    figures["search_round"] = timed(lambda query: annotator.get(f"{own}/search/", params={"q": query}), queries)

    figures["open_consistency"] = timed(lambda _: supervisor.get(f"{url}/projects/{project}/consistency/"), range(8))
    theirs = f"{url}/api/projects/{project}"
    waiting = [row["id"] for row in supervisor.get(f"{theirs}/conflicts/").json()["results"][:30]]
    figures["save_decision"] = timed(lambda pk: save(supervisor, f"{theirs}/decisions/", pk), waiting, '"saved"')
    return figures


def open_round(browser: Browser, url: str, seat: int, latency_ms: int) -> tuple[Page, int]:
    """Return the round in a browser with an empty cache, and the milliseconds until its first text was there."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.add_cookies(
        [{"name": c.name, "value": c.value or "", "url": url} for c in signed_in(url, "annotator-1").cookies]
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


def main(scale: float) -> None:
    server = os.environ.get("DATABASE_URL", "")
    processes = str(min(os.cpu_count() or 1, 4))
    with closing(
        Site(FOLDER / f"labelled-{scale:g}", server, os.environ.get("REDIS_URL", ""), CLTC_PROCESSES=processes)
    ) as site:
        fill = [sys.executable, "-m", "benchmarks.labelled", f"--scale={scale}"]
        subprocess.run(fill, env=site.env, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        project, seats = json.loads(site.python(OPEN_MORE))
        site.serve()
        time.sleep(10)  # Until the workers have started, and left the processors to us.
        figures = over_http(site.url, project, seats[2:]) | in_browser(site.url, seats[:2])
    record("workbench-postgresql" if server else "workbench", {"scale": scale, **figures, "disk_sync": disk_sync()})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time the workbench and the consistency view.")
    parser.add_argument("--scale", type=float, default=1.0, help="share of the full size")
    main(parser.parse_args().scale)
