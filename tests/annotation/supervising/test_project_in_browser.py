"""A supervisor runs a whole project in Chromium."""

import pytest
from playwright.sync_api import expect

from annotation.models import Assignment, Label, Project
from annotation.services import accounts
from corpus.importing.services import import_paths
from discovery.services import options
from tests.annotation.supervising.story import ANNOTATORS, LEAVER, TOPICS, opinion, released, truth
from tests.support.cast import PASSWORD
from tests.support.site import SAMPLE

pytestmark = pytest.mark.browser
ROUND_SIZE = 4


def press(page, name):
    with page.expect_navigation():
        page.locator("main").get_by_role("button", name=name, exact=True).first.click()


def tab(page, name):
    with page.expect_navigation():
        page.locator(".project-bar").get_by_role("link", name=name, exact=True).click()


def judge(page, count, value_for):
    """Give `count` articles on a judging screen their key, and return their (topic, id) pairs."""
    seen = []
    for _ in range(count):
        uid = page.locator(".wb-pane.active .wb-facts span", has_text="_2004").inner_text()
        topic = page.locator("#scope").inner_text().removeprefix("News of ").removesuffix(".")
        seen.append((topic, uid))
        page.keyboard.press(value_for(topic, uid).lower())
    return seen


def test_four_annotators_one_of_whom_leaves_make_a_release(live_server, open_page, run_jobs):
    accounts.add("admin", PASSWORD, admin=True)
    accounts.add(ANNOTATORS[3], PASSWORD)
    import_paths([SAMPLE / "data"], name="Sample")
    desk = open_page(live_server, "admin")
    desk.on("dialog", lambda dialog: dialog.accept())

    desk.get_by_role("link", name="New project").click()
    desk.get_by_label("Name").fill("Summer")
    expect(desk.locator("#size")).to_contain_text("100 Chinese and 100 English")
    desk.get_by_label("Last date").fill("2004-06-30")
    expect(desk.locator("#size")).to_contain_text("0 Chinese and 0 English")
    desk.get_by_label("Last date").fill("")
    press(desk, "Create project")
    options.update(Project.objects.get(), automatic=False)

    tab(desk, "Members")
    desk.get_by_label(ANNOTATORS[3]).check()
    press(desk, "Add members")
    team = {ANNOTATORS[3]: open_page(live_server, ANNOTATORS[3])}
    for name in ANNOTATORS[:3]:
        press(desk, "Create link")
        team[name] = page = open_page(live_server)
        page.goto(desk.locator("#secret").input_value())
        for field, text in (("username", name), ("password", PASSWORD), ("again", PASSWORD)):
            page.fill(f"[name={field}]", text)
        press(page, "Create account and join")

    for name, words in TOPICS.items():
        tab(desk, "Topics")
        desk.get_by_role("link", name="Make a topic by hand").click()
        typed = words | {"scope": f"News of {name}.", "name_zh": "", "size": str(ROUND_SIZE)}
        for field, text in typed.items():
            desk.fill(f"[name={field}]", text)
        press(desk, "Create topic")
        run_jobs()
        expect(desk.locator("#rounds")).to_contain_text("Round 1", timeout=30_000)
    tab(desk, "Assign")
    press(desk, "Assign")
    expect(desk.get_by_text("Assignments made: 6.")).to_be_visible()

    # The leaver gets two articles wrong, and goes.
    leaver = team.pop(LEAVER)
    leaver.goto("/")
    judge(leaver, 2, lambda topic, uid: "I")
    leaver.wait_for_selector("#saving[data-state=saved]")
    tab(desk, "Members")
    with desk.expect_navigation():
        desk.get_by_role("row", name=LEAVER).get_by_role("button", name="Remove and hand over").click()
    assert leaver.reload().status == 404

    judged = set()
    for name, page in team.items():
        page.goto("/")
        for _ in range(Assignment.objects.filter(member__user__username=name).count()):
            seen = judge(page, ROUND_SIZE, lambda topic, uid, name=name: opinion(name, topic, uid))
            judged.update(seen)
            page.fill("#name_zh", TOPICS[seen[0][0]]["name_zh"])
            page.fill("#name_en", seen[0][0])
            with page.expect_event("load"):  # The old page's last change to its history counts as a navigation.
                page.click("#confirm-submit")

    tab(desk, "Dashboard")
    differences = desk.locator(".stat", has_text="Differences to decide")
    count = int(differences.locator("strong").inner_text())
    assert count > 0
    differences.click()
    judge(desk, count, truth)
    desk.wait_for_selector("#saving[data-state=saved]")
    desk.keyboard.press("Escape")

    tab(desk, "Topics")
    desk.get_by_role("link", name="typhoon").click()
    desk.get_by_role("link", name="Settle them").click()
    desk.locator("[data-name-for=name_zh]").first.click()
    desk.locator("[data-name-for=name_en]").first.click()
    press(desk, "Save topic")
    expect(desk.locator("h1")).to_have_text("2. typhoon · 台风")

    tab(desk, "Dashboard")
    expect(desk.locator(".stat", has_text="Topics fully judged")).to_contain_text("3 / 3")
    tab(desk, "Releases")
    press(desk, "Make release")
    run_jobs()
    with desk.expect_download(timeout=60_000) as download:
        desk.get_by_role("link", name="Download").click(timeout=60_000)
    assert len(judged) == len(TOPICS) * ROUND_SIZE
    assert released(download.value.path().read_bytes()) == {pair: truth(*pair) for pair in judged}
    assert Label.unblinded.filter(assignment__state="withdrawn", value="I").count() == 2
