"""From Gigaword files to a released corpus."""

import gzip
import random
import zipfile
from collections import Counter, defaultdict

import pytest
from lxml import etree
from playwright.sync_api import expect

from annotation.models import Candidate
from annotation.services import members, projects
from corpus.importing.services import import_paths
from discovery.services import listing, options, proposals, starting
from releases import output
from releases.contents import Options
from releases.services import exporting
from tests.support.browser import press, tab
from tests.support.cast import PASSWORD, candidates_of, decide, label
from tests.support.site import SAMPLE, wait_until

PATIENCE = 120_000  # ms for a job on a busy machine


def topics_by_article(qrels):
    found = defaultdict(set)
    for topic, _, article, _ in map(str.split, qrels.read_text().splitlines()):
        found[article].add(topic)
    return found


def released(read):
    """Return a release's labels by topic and article, having followed every path in its two XML files."""
    for path in etree.fromstring(read("topics.xml")).iter("topic_path"):
        assert etree.fromstring(read(path.text)).xpath("//keyword")
    labels = {}
    for topic in etree.fromstring(read("relations.xml")):
        for article in topic.iter("article"):
            assert article.findtext("article_id") in read(article.findtext("article_path")).decode()
            labels[int(topic.findtext("topic_id")), article.findtext("article_id")] = article.findtext("article_label")
    return labels


def judge_all(page, value_for, closing_dialog):
    """Give each article of a judging screen its key, and return them by id."""
    given = {}
    while not page.locator(closing_dialog).is_visible():
        uid = page.locator(".wb-pane.active .wb-facts span", has_text="_2004").inner_text()
        if uid in given:  # The screen had no other to move on to.
            break
        given[uid] = value_for(uid)
        page.keyboard.press(given[uid].lower())
    page.wait_for_selector(closing_dialog)
    page.wait_for_selector("#saving[data-state=saved]")
    return given


@pytest.mark.browser
def test_three_people_in_chromium_with_a_real_server_and_worker(site, open_page, tmp_path):
    site.python(
        "from annotation.services import accounts\n"
        f"for name in 'admin', 'annotator-1': accounts.add(name, {PASSWORD!r}, admin=name == 'admin')"
    )
    site.serve()
    upload = tmp_path / "newswire.gz"
    upload.write_bytes(gzip.compress(b"".join(p.read_bytes() for p in sorted(SAMPLE.glob("data/*/*")))))
    desk = open_page(site.url, "admin")
    desk.context.set_default_timeout(PATIENCE)

    desk.goto("/batches/")
    desk.set_input_files("[name=files]", upload)
    press(desk, "Upload and preview")
    press(desk, "Start the import")
    expect(desk.locator("h1")).to_contain_text("Ready", timeout=PATIENCE)

    desk.get_by_role("link", name="New project").click()
    desk.get_by_label("Name").fill("Summer")
    for last_date, size in ("2004-06-30", "has 0 Chinese and 0 English"), ("", "has 100 Chinese and 100 English"):
        desk.get_by_label("Last date").fill(last_date)
        expect(desk.locator("#size")).to_contain_text(size, timeout=PATIENCE)
    press(desk, "Create project")
    press(desk, "Discover topics")
    desk.goto("/projects/1/proposals/options/")
    desk.get_by_label("Articles per round").fill("10")
    press(desk, "Save")

    tab(desk, "Members")
    desk.get_by_label("annotator-1").check()
    press(desk, "Add members")
    press(desk, "Create link")
    invited = open_page(site.url)
    invited.goto(desk.input_value("#secret"))
    for field, text in ("username", "annotator-2"), ("password", PASSWORD), ("again", PASSWORD):
        invited.fill(f"[name={field}]", text)
    press(invited, "Create account and join")

    tab(desk, "Proposals")
    desk.locator("table.proposals tbody tr", has_text="台风").first.get_by_text("Accept…").click()
    desk.fill("input[name$=-scope]", "Typhoons: warnings, damage and relief.")
    desk.click("#make-topics")

    intended = topics_by_article(SAMPLE / "topics.qrels")

    def truth(uid):
        return "Y" if "typhoon" in intended[uid] else "N"

    def doubting(uid):
        return "U" if uid.endswith("1") else truth(uid)

    annotators = {open_page(site.url, "annotator-1"): truth, invited: doubting}
    judged = {}
    for number in (1, 2):  # The second round is the expansion, which starts by itself.
        wait_until(lambda number=number: len(site.query("SELECT id FROM annotation_round")) >= number)
        for page, opinion in annotators.items():
            page.goto("/")
            judged |= judge_all(page, opinion, "#submit")
            if number == 1:
                page.fill("#name_zh", "台风")
                page.fill("#name_en", "Typhoons")
            with page.expect_event("load"):  # The old page's last change to its history counts as a navigation.
                page.click("#confirm-submit")
    assert site.query("SELECT kind FROM annotation_round ORDER BY id")[:2] == [("first",), ("expansion",)]

    tab(desk, "Consistency")
    assert set(judge_all(desk, truth, "#finished")) == {uid for uid, value in judged.items() if value == "U"}
    desk.keyboard.press("Escape")
    tab(desk, "Agreement")
    observed = sum(value != "U" for value in judged.values()) / len(judged)
    expect(desk.locator("main")).to_contain_text(f"{observed:.3f}".lstrip("0"))

    tab(desk, "Topics")
    desk.locator("tbody a").click()
    desk.get_by_role("link", name="Settle them").click()
    for field in ("name_zh", "name_en"):
        desk.locator(f"[data-name-for={field}]").first.click()
    press(desk, "Save topic")
    expect(desk.locator("h1")).to_have_text("1. Typhoons · 台风")

    tab(desk, "Releases")
    press(desk, "Make release")
    with desk.expect_download() as download:
        desk.get_by_role("link", name="Download").click()
    with zipfile.ZipFile(download.value.path()) as release:
        assert released(release.read) == {(1, uid): truth(uid) for uid in judged}


def test_scripted_annotators_on_real_newswire(data, cast, run_jobs, tmp_path):
    batch = import_paths([data / "gigaword" / "data"])
    assert (batch.imported, batch.rejected) == (4765, 0)
    project = projects.create("Real", supervisor=cast.supervisor)
    pair = [members.add(project, user, "annotator") for user in (cast.first, cast.second)]
    options.update(project, automatic=False)
    starting.discovery(project, by=None)
    run_jobs()

    gold, chance, expected = topics_by_article(data / "gigaword" / "topics.qrels"), random.Random(1), {}

    def majority(uids):
        return Counter(topic for uid in uids for topic in gold[uid]).most_common(1)

    def judge(round, subject):
        candidates = candidates_of(round)
        truth = ["Y" if subject in gold[one.article.uid] else "N" for one in candidates]
        first, second = ([chance.choice("UIIYN") if chance.random() < 0.25 else v for v in truth] for _ in pair)
        label(round, cast.first, first)
        label(round, cast.second, second)
        for candidate, one, other, right in zip(candidates, first, second, truth, strict=True):
            if one != other or one == "U":
                decide(Candidate.objects.get(pk=candidate.pk), right, cast.supervisor)
            expected[round.topic.number, candidate.article.uid] = one if one == other != "U" else right

    for proposal in project.proposals.filter(score__isnull=False).order_by("-score"):
        chinese, english = (majority(uids) for uids in listing.article_uids(proposal).values())
        if chinese and english and chinese[0][0] == english[0][0] and project.topics.count() < 3:
            (topic,), _ = proposals.accept(project, [proposals.Acceptance(proposal.code, "A scope.")], pair, by=None)
            run_jobs()
            judge(topic.rounds.get(), chinese[0][0])
            starting.next_round(topic, by=None)
            run_jobs()
            judge(topic.rounds.get(number=2), chinese[0][0])

    with output.to_folder(tmp_path / "release") as files:
        exporting.write(project, Options(), files, lambda *progress: None)
    assert released(lambda name: (tmp_path / "release" / name).read_bytes()) == expected
    assert (project.topics.count(), set(expected.values())) == (3, {"Y", "N", "I"})
