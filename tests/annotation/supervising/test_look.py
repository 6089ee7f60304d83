"""The frame that every page shares, and the supervisor's pages in it."""

import pytest
from playwright.sync_api import expect

from annotation.services import assignments, topics
from tests.support.browser import serious_findings
from tests.support.cast import label, new_round

pytestmark = [pytest.mark.browser, pytest.mark.once]


def test_no_page_has_a_serious_accessibility_finding_or_outgrows_a_phone(
    live_server, open_page, cast, project, topic, first_round, articles
):
    label(first_round, cast.first, "YYNUIY")
    assignments.submit(label(first_round, cast.second, "YYNYIN", submit=False), {"keywords_en": ["river", "lake"]})
    new_round(topics.create(project, scope="Factories."), articles[6:])
    root, at_topic = f"/projects/{project.pk}/", f"/projects/{project.pk}/topics/{topic.pk}/"
    light = ["/accounts/", "/projects/new/", f"{root}members/", f"{root}settings/", f"{root}assign/", at_topic]
    dark = [
        root,
        f"{root}topics/rounds/{first_round.pk}/",
        *(at_topic + tab for tab in ("edit/", "articles/", "history/")),
    ]
    page = open_page(live_server, "admin")
    for scheme, paths in (("light", light), ("dark", dark)):
        page.emulate_media(color_scheme=scheme)
        for path in paths:
            assert page.goto(path).ok
            assert serious_findings(page) == [], path
            page.set_viewport_size({"width": 390, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") == 390, path
            page.set_viewport_size({"width": 1366, "height": 768})


def test_the_chosen_theme_and_language_last(live_server, open_page, db):
    page = open_page(live_server)
    page.goto("/sign-in/")
    page.get_by_role("button", name="Sign in").hover()
    assert serious_findings(page) == []
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    page.get_by_label("Switch between light and dark").click()
    with page.expect_navigation():
        page.get_by_role("button", name="中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-hans")
    expect(page.locator("body")).not_to_have_css("background-color", light)


def test_the_api_browser_sends_a_request_under_the_policy(live_server, open_page, cast):
    page = open_page(live_server, "admin")
    page.goto("/api/docs/")
    page.get_by_text("Make another token").click(timeout=60_000)
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response("**/api/tokens/") as reply:
        page.get_by_role("button", name="Execute").click()
    assert reply.value.status == 201
