import pytest
from playwright.sync_api import expect

from tests.discovery.sample_project import judge, sample  # noqa: F401

# ruff: noqa: F811
pytestmark = pytest.mark.browser


def test_a_supervisor_discovers_regroups_accepts_and_expands(
    transactional_db, live_server, sample, cast, open_page, run_jobs
):
    page = open_page(live_server.url, "supervisor")
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"/projects/{sample.pk}/proposals/")
    page.click("#discover")
    expect(page.locator(".job")).to_contain_text("Queued")
    run_jobs()

    def row(word):
        return page.locator(".proposals tbody tr", has=page.locator(".keyword", has_text=word))

    expect(row("inflation")).to_contain_text("通货膨胀")
    row("inflation").get_by_role("button", name="Reject").click()
    expect(row("inflation")).to_have_count(0)
    page.get_by_role("link", name="Rejected").click()
    row("inflation").get_by_role("button", name="Restore").click()
    page.get_by_role("link", name="Open").click()

    row("tomb").get_by_role("checkbox").check()
    page.get_by_role("button", name="Unpair").click()
    page.get_by_role("link", name="Without a partner").click()
    row("tomb").get_by_role("link", name="Details").click()
    page.locator("tr", has_text="墓").get_by_role("button", name="Pair").first.click()
    expect(page.locator(".reasons")).to_contain_text("=")

    page.goto(f"/projects/{sample.pk}/proposals/")
    for word in ("tomb", "inflation"):
        row(word).get_by_role("checkbox").check()
    page.locator(".bulk").get_by_role("button", name="Accept").click()
    page.locator(".acceptance", has_text="tomb").get_by_label("Scope").fill("Digging up <ancient> tombs.")
    page.click("#make-topics")
    expect(page.get_by_text("2 topics were made.")).to_be_visible()
    run_jobs()

    topic = sample.topics.get(scope="Digging up <ancient> tombs.")
    judge(topic.rounds.get(), cast, "ancient-tombs")
    page.goto(f"/projects/{sample.pk}/topics/{topic.pk}/expansion/")
    run_jobs()
    expect(page.locator(".yields tbody tr").nth(1)).to_contain_text("Being labelled")
    expect(page.locator(".stat").first).to_contain_text("10 related, 390 more wanted")
