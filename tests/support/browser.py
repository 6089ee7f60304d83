"""The system's Chromium, through Playwright."""

import os
import shutil

import pytest

from tests.support.cast import PASSWORD
from tests.support.needs import need


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium on PATH")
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
