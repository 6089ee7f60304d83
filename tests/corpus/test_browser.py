import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from corpus.search import indexer

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def test_an_admin_uploads_previews_imports_and_searches(live_server, open_page, cast, run_jobs):
    page = open_page(live_server, "admin")
    page.goto("/batches/")
    table = "id,标题,正文\nA1,河流污染,工厂被罚款。\n".encode("gb18030")
    page.set_input_files("[name=files]", {"name": "news.csv", "mimeType": "text/csv", "buffer": table})
    page.click("text=Upload and preview")
    page.select_option("[name=encoding]", "gb18030")
    expect(page.locator("article")).to_contain_text("工厂被罚款")
    page.click("text=Start the import")
    expect(page.locator("h1")).to_contain_text("Importing")
    run_jobs()
    expect(page.locator("h1")).to_contain_text("Ready", timeout=30_000)
    assert Axe().run(page).response["violations"] == []

    page.goto("/search/?q=工廠")
    page.click(".hits a")
    expect(page.locator(".prose mark")).to_have_text("工厂")


def test_ticks_from_several_searches_make_one_round(live_server, open_page, topic, run_jobs):
    indexer.rebuild()
    page = open_page(live_server, "supervisor")
    search = f"/projects/{topic.project_id}/search/?topic={topic.pk}&q="
    page.goto(search + "river")
    page.check("[data-check-all]")
    page.locator(".hits tbody input").first.uncheck()
    assert Axe().run(page).response["violations"] == []
    page.goto(search + "河流")
    page.locator(".hits tbody input").first.check()
    expect(page.locator("output")).to_have_text("6")
    page.click("text=Add as a new round")
    expect(page).to_have_url(re.compile("/topics/"))
    run_jobs()
    assert topic.rounds.get().size == 6
    page.goto(search + "river")
    expect(page.locator("output")).to_have_text("0")
