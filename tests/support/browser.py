"""The system's Chromium, through Playwright."""

import os
import shutil

import pytest

from tests.support.cast import PASSWORD
from tests.support.needs import need

# The shell has no window to draw, so it opens a profile in a quarter of the time.
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = need(next(filter(None, map(shutil.which, CHROMIUMS)), None), "Chromium on PATH")
    # Playwright runs an event loop in this thread, which Django would take for asynchronous code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Return `open_page(url, username)`: a signed-in page in a browser profile of its own.

    A script error or a breach of the Content-Security-Policy fails the test.
    """
    contexts, faults = [], []

    def open_page(url, username=None, password=PASSWORD, **options):
        context = browser.new_context(**{"base_url": str(url), "viewport": {"width": 1366, "height": 768}, **options})
        contexts.append(context)
        context.on("weberror", lambda fault: faults.append(str(fault.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page = context.new_page()
        if username:
            sign_in(page, username, password)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def sign_in(page, username, password=PASSWORD):
    page.goto("/sign-in/")
    page.fill("[name=username]", username)
    page.fill("[name=password]", password)
    with page.expect_navigation():
        page.press("[name=password]", "Enter")


def press(page, name):
    with page.expect_navigation():
        page.locator("main").get_by_role("button", name=name, exact=True).first.click()


def tab(page, name):
    with page.expect_navigation():
        page.locator(".project-bar").get_by_role("link", name=name, exact=True).click()


def serious_findings(page, *rules):
    """Return what axe finds against accessibility, by all its rules or by those named."""
    from axe_playwright_python.sync_playwright import Axe

    options = {"resultTypes": ["violations"]} | ({"runOnly": list(rules)} if rules else {})
    found = Axe().run(page, options=options).response["violations"]
    return [(fault["id"], fault["nodes"][0]["html"]) for fault in found if fault["impact"] in ("serious", "critical")]
