"""Label articles by keyboard in Chromium, timing each from the first key to the next article being readable."""

import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Page, Request, sync_playwright

from benchmarks.peers.tool import Client, Tool

# Long enough for every tool to finish saving and prefetching, as it would while a person reads.
READING_MS = 700
# Some tools load fonts or analytics from the web, which would time the network.
LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@dataclass(frozen=True)
class Labelling:
    milliseconds: list[float]
    script_bytes: int


def opening_mark(number: int) -> str:
    """Return the word by which watch.js knows an article."""
    return f"ARTICLE{number:07d}"


def label_by_keyboard(tool: Tool, client: Client, *, position: int, judgments: int) -> Labelling:
    keys: list[float] = []
    shown: dict[str, float] = {}
    fetched: list[Request] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=LOOPBACK_ONLY)
        context = browser.new_context(viewport={"width": 1366, "height": 768}, locale="en-US")
        path = tool.labelling_page(client, position)
        context.add_cookies(
            [{"name": name, "value": value, "url": tool.address} for name, value in client.cookies.items()]
        )
        context.expose_function("keyPressed", lambda at: keys.append(at))
        context.expose_function("articleShown", lambda mark, at: shown.setdefault(mark, at))
        context.add_init_script(path=Path(__file__).with_name("watch.js"))
        page = context.new_page()
        page.on("requestfinished", lambda request: fetched.append(request))

        page.goto(tool.address + path)
        _wait_for_more(page, shown, 0)
        page.wait_for_timeout(2 * READING_MS)
        script_bytes = sum(each.sizes()["responseBodySize"] for each in fetched if each.resource_type == "script")

        milliseconds = []
        for _ in range(judgments):
            keys.clear()
            before = len(shown)
            for key in tool.judging_keys:
                page.keyboard.press(key)
            _wait_for_more(page, shown, before)
            milliseconds.append(list(shown.values())[before] - keys[0])
            page.wait_for_timeout(READING_MS)
        browser.close()
    return Labelling(milliseconds, script_bytes)


def _wait_for_more(page: Page, shown: dict[str, float], before: int) -> None:
    deadline = time.monotonic() + 60
    while len(shown) == before:
        if time.monotonic() > deadline:
            raise TimeoutError(f"No new article appeared on {page.url}.")
        page.wait_for_timeout(20)
