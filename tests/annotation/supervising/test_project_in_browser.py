"""The supervisor's work in Chromium that tests/cltc/test_main_path.py does not pass through."""

import pytest
from playwright.sync_api import expect

from annotation.models import Assignment, Invitation
from annotation.services import accounts, members, projects
from corpus.importing.services import import_paths
from tests.support.browser import press, tab
from tests.support.cast import PASSWORD
from tests.support.site import SAMPLE

pytestmark = [pytest.mark.browser, pytest.mark.once]


def holders(state):
    return {seat.member.user.username for seat in Assignment.objects.filter(state=state)}


def test_a_topic_made_by_hand_is_assigned_and_handed_over(live_server, open_page, run_jobs):
    import_paths([SAMPLE / "data"])
    project = projects.create("Summer", supervisor=accounts.add("admin", PASSWORD, admin=True))
    for name in ("leaver", "partner", "spare"):
        members.add(project, accounts.add(name, PASSWORD), "annotator")
    desk = open_page(live_server, "admin")
    desk.on("dialog", lambda dialog: dialog.accept())

    desk.get_by_role("link", name="Summer").click()
    desk.get_by_role("link", name="Make a topic by hand").click()
    for field, text in {"scope": "Typhoons.", "keywords_zh": "台风", "keywords_en": "typhoon", "size": "4"}.items():
        desk.fill(f"[name={field}]", text)
    press(desk, "Create topic")
    run_jobs()
    expect(desk.locator("#rounds")).to_contain_text("Round 1", timeout=30_000)

    tab(desk, "Assign")
    desk.get_by_label("spare").uncheck()
    press(desk, "Assign")
    assert holders("open") == {"leaver", "partner"}

    tab(desk, "Members")
    with desk.expect_navigation():
        desk.get_by_role("row", name="leaver").get_by_role("button", name="Remove and hand over").click()
    assert (holders("open"), holders("withdrawn")) == ({"partner", "spare"}, {"leaver"})


def test_a_double_click_and_a_reload_make_one_invitation_which_can_be_copied(live_server, open_page, cast, project):
    desk = open_page(live_server, "admin")
    desk.goto(f"/projects/{project.pk}/members/")
    # The page stays, as it does while a slow server works on the first click.
    desk.evaluate("window.sent = 0; addEventListener('submit', (event) => { sent++; event.preventDefault(); })")
    desk.get_by_role("button", name="Create link").dblclick()
    assert desk.evaluate("sent") == 1

    desk.reload()
    press(desk, "Create link")
    link = desk.input_value("#secret")
    desk.get_by_role("button", name="Copy").click()
    desk.reload()
    assert Invitation.objects.count() == 1
    desk.get_by_label("Who it is for").press("ControlOrMeta+v")
    expect(desk.get_by_label("Who it is for")).to_have_value(link)
