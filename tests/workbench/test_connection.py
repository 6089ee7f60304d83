"""Every way of losing the connection, and that no label goes with it."""

import subprocess
import sys

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from annotation import access
from annotation.services import assignments
from tests.support.browser import sign_in
from tests.support.cast import PASSWORD, assignment_of, label
from tests.support.site import ROOT, wait_until
from tests.workbench.screen import WRITES, Screen, stored

pytestmark = [pytest.mark.browser, pytest.mark.once]


def cut(bench, address=WRITES):
    bench.page.context.route(address, lambda route: route.abort())


def mend(bench):
    bench.page.context.unroute_all()


def test_a_dead_network(bench, round, cast):
    bench.page.context.set_offline(True)
    bench.press("y n u z ArrowRight i")
    expect(bench.page.locator(".wb-pane.active .wb-text")).to_contain_text("polluted the river")
    bench.shows("Not saved yet: 5")
    bench.notice("out of reach")
    bench.page.context.set_offline(False)
    bench.saved()
    assert (stored(round, cast.first), stored(round, cast.first, "en")) == ("YN....", "I.....")


def test_a_reload_and_a_closed_tab(bench, round, cast):
    cut(bench)
    bench.press("y n")
    bench.reload()
    assert (bench.labels(), bench.cursor()) == ("YN....", ("zh", 2))
    # A request that is being intercepted as the tab closes would be let through.
    bench.page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()) }")
    bench.press("u")
    context, address = bench.page.context, bench.page.url
    bench.page.close()
    assert stored(round, cast.first) == "......"

    context.unroute_all()
    reopened = Screen(context.new_page(), address)
    reopened.saved()
    assert reopened.labels() == stored(round, cast.first) == "YNU..."


def test_a_lost_answer_and_a_proxys_pages(bench, round, cast):
    faults = [
        lambda route: (route.fetch(), route.abort()),
        lambda route: route.fulfill(status=502, body="<h1>Bad gateway</h1>"),
        lambda route: route.fulfill(status=200, body="<h1>Welcome to the hotel's network</h1>"),
        lambda route: route.fulfill(status=200, json={"network": "Sign in first"}),
    ]
    bench.page.route(WRITES, lambda route: faults.pop(0)(route) if faults else route.continue_())
    bench.press("y k n")
    bench.saved()
    assert faults == []
    assert list(access.own_writes(cast.first).order_by("pk").values_list("value", "refusal")) == [("Y", ""), ("N", "")]


def test_an_expired_sign_in(bench, round, cast):
    Session.objects.all().delete()
    bench.press("y n")
    bench.notice("Your sign-in has ended")
    bench.page.get_by_role("link", name="Sign in").click()
    bench.page.fill("[name=username]", "annotator-1")
    bench.page.fill("[name=password]", PASSWORD)
    bench.press("Enter")
    bench.saved()
    assert (stored(round, cast.first), bench.cursor()) == ("YN....", ("zh", 2))


def test_the_next_person_neither_sees_nor_sends_the_queue(bench, round, cast):
    cut(bench)
    bench.press("y n")
    context, address = bench.page.context, bench.page.url
    context.clear_cookies()
    tab = context.new_page()
    sign_in(tab, "annotator-2")
    mend(bench)
    partner = Screen(tab, "/")
    partner.saved()
    bench.notice("Someone else has signed in")
    expect(bench.rows().first).to_be_hidden()
    bench.press("u")
    assert partner.labels() == stored(round, cast.second) == stored(round, cast.first) == "......"

    bench.page.close()
    context.clear_cookies()
    sign_in(tab, "annotator-1")
    Screen(tab, address).saved()
    assert stored(round, cast.first) == "YN...."


def test_two_tabs_share_one_queue(bench, round, cast):
    other = Screen(bench.page.context.new_page(), bench.page.url)
    cut(bench)
    bench.press("y n")
    expect(other.rows().nth(1).locator(".chip")).to_have_text("N")
    other.press("u")
    bench.page.close()
    mend(other)
    other.saved()
    assert other.labels() == stored(round, cast.first) == "UN...."


def test_a_late_device_is_refused_and_chooses(bench, open_screen, round, cast):
    cut(bench)
    bench.press("n n y")
    elsewhere = open_screen()
    elsewhere.press("y u y")
    elsewhere.saved()
    mend(bench)
    bench.shows("Refused: 2")
    assert bench.labels() == stored(round, cast.first) == "YUY..."

    bench.press("r")
    bench.page.get_by_role("button", name="Keep the stored one").first.click()
    bench.page.get_by_role("button", name="Apply", exact=True).click()
    bench.saved()
    bench.reload()
    bench.saved()
    assert stored(round, cast.first) == "YNY..."


def test_labels_that_a_submission_overtook_apply_after_reopening(bench, open_screen, round, cast):
    cut(bench)
    bench.press("y n")
    assignments.submit(seat := assignment_of(round, cast.first))
    mend(bench)
    bench.shows("Refused: 2")
    bench.notice("This round is closed")
    assert bench.labels() == "......"

    assignments.reopen(seat, by=cast.supervisor)
    elsewhere = open_screen()
    elsewhere.page.get_by_role("button", name="Review them").click()
    elsewhere.page.get_by_role("button", name="Apply them all").click()
    elsewhere.saved()
    assert stored(round, cast.first) == "YN...."


def test_a_round_that_is_withdrawn_under_the_annotator(bench, round, cast):
    assignments.withdraw(assignment_of(round, cast.first), by=cast.supervisor)
    bench.press("y")
    bench.notice("no longer assigned to you")
    bench.press("n")
    bench.shows("Refused: 1")
    assert list(access.own_writes(cast.first).values_list("value", "refusal")) == [("Y", "withdrawn")]


def test_submitting_waits_for_the_queue(bench, round, cast):
    cut(bench)
    bench.press("y " * 12)
    bench.page.click("#confirm-submit")
    expect(bench.page.locator("#submit-message")).to_contain_text("Waiting until")
    assert assignment_of(round, cast.first).state == "open"
    mend(bench)
    expect(bench.page.get_by_text("All your rounds are submitted")).to_be_visible(timeout=30_000)
    assert stored(round, cast.first) + stored(round, cast.first, "en") == "Y" * 12


def test_a_queue_is_sent_even_with_no_round_left_to_open(bench, round, cast):
    cut(bench)
    bench.press("y")
    assignments.submit(assignment_of(round, cast.first))
    bench.page.goto("/")
    mend(bench)
    bench.shows("Refused: 1")
    assert list(access.own_writes(cast.first).values_list("value", "refusal")) == [("Y", "submitted")]


def test_a_round_that_comes_later_opens_by_itself(round, cast, open_screen):
    page = open_screen(before=lambda page: page.clock.install()).page
    assignments.submit(seat := assignment_of(round, cast.first))
    page.goto("/")
    expect(page.get_by_text("All your rounds are submitted")).to_be_visible()
    assignments.reopen(seat, by=cast.supervisor)
    page.clock.fast_forward("00:10")
    expect(page.locator("#open-submit")).to_be_visible(timeout=30_000)


def test_a_browser_that_stores_nothing_says_so(round, cast, open_screen):
    full = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    bench = open_screen(before=lambda page: page.add_init_script(full))
    cut(bench)
    bench.press("y")
    bench.notice("Keep this tab open")
    mend(bench)
    bench.saved()
    assert stored(round, cast.first) == "Y....."


def test_a_supervisor_who_was_offline_does_not_overwrite_another(round, cast, project, open_screen):
    label(round, cast.first, "YY" + "N" * 10)
    label(round, cast.second, "NU" + "N" * 10)
    late, prompt = (open_screen(user, "consistency/") for user in (cast.supervisor, cast.admin))
    cut(late, "**/decisions/")
    late.press("n i Escape")
    late.reload()
    prompt.press("y")
    prompt.saved()
    mend(late)
    late.shows("Refused: 1")
    assert late.labels(None) == "YI"
    late.press("Home")
    expect(late.page.locator("#decided")).to_have_text("Decided by admin")


SMALL_ROUND = """
from django.contrib.auth.models import User
from annotation.services import members, projects, topics
from corpus.models import Article, Batch
from tests.support.cast import PASSWORD, new_round
batch, user = Batch.objects.create(), User.objects.create_user("annotator-1", password=PASSWORD)
articles = [Article.objects.create(uid=n, batch=batch, lang="zh", text="河流") for n in range(6)]
members.add(project := projects.create("Rivers"), user, "annotator")
new_round(topics.create(project, scope="Rivers."), articles, [user])
"""


def test_a_server_that_is_killed_and_started_again(site, open_page):
    def start():
        # The web server alone, in one process: workers would only slow the test.
        command = [sys.executable, "manage.py", "runserver", "--noreload", "--skip-checks", f"127.0.0.1:{site.port}"]
        site.processes.append(subprocess.Popen(command, env=site.env, cwd=ROOT, stderr=subprocess.DEVNULL))
        wait_until(site.answers)
        return site.processes[-1]

    site.python(SMALL_ROUND)
    server = start()
    bench = Screen(open_page(site.url, "annotator-1"), "/")
    bench.press("y")
    bench.saved()
    server.kill()
    server.wait()
    bench.press("n u")
    bench.shows("Not saved yet: 2")
    start()
    bench.saved()
    states = bench.page.request.get("/api/my/assignments/1/labels/").json()["states"]
    assert sorted(state["value"] for state in states) == ["N", "U", "Y"]
