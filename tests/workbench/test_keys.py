"""The workbench by keyboard, mouse and touch."""

import pytest
from playwright.sync_api import expect

from annotation import access
from annotation.models import Candidate, Project
from corpus.models import Article
from tests.support.browser import serious_findings
from tests.support.cast import assignment_of, label
from tests.workbench.screen import in_order, stored

pytestmark = [pytest.mark.browser, pytest.mark.once]


def raw_key(bench, **event):
    bench.page.context.new_cdp_session(bench.page).send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **event})


def test_one_key_labels_and_moves_on_and_undo_walks_back(bench, round, cast):
    bench.press("y j n u i")
    assert (bench.labels(), bench.cursor()) == ("Y.NUI.", ("zh", 5))
    bench.press("1")
    assert bench.cursor() == ("zh", 1)
    bench.press("2 n")
    assert (bench.labels(), bench.labels("en"), bench.cursor()) == ("YNNUIY", "N.....", ("en", 1))
    expect(bench.page.locator("[data-lang=zh] .wb-head")).to_contain_text("6 of 6 read")
    expect(bench.page.locator(".wb-topics")).to_contain_text("7/12")

    bench.press("z z Control+z")
    assert (bench.labels(), bench.labels("en"), bench.cursor()) == ("Y.NUI.", "......", ("zh", 5))
    bench.press("Shift+Z Home x ArrowRight End y ArrowLeft")
    assert (bench.labels(), bench.labels("en"), bench.cursor()) == ("..NUIY", ".....Y", ("zh", 0))
    bench.saved()
    assert (stored(round, cast.first), stored(round, cast.first, "en")) == ("..NUIY", ".....Y")


def test_keys_work_under_caps_lock_an_input_method_and_other_layouts_but_not_held(bench):
    raw_key(bench, key="Y", code="KeyY")
    raw_key(bench, key="Process", code="KeyN", windowsVirtualKeyCode=229)
    raw_key(bench, key="г", code="KeyU")
    raw_key(bench, key="i", code="KeyG")  # Dvorak
    assert bench.labels() == "YNUI.."
    raw_key(bench, key="Z", code="KeyZ")
    assert bench.labels() == "YNU..."

    for _ in range(3):
        bench.page.keyboard.down("y")
    bench.press("Control+n Alt+n")
    assert bench.labels() == "YNUY.."


def test_a_range_is_labelled_and_undone_as_one(bench):
    bench.press("j Shift+J Shift+ArrowDown n")
    assert (bench.labels(), bench.cursor()) == (".NNN..", ("zh", 4))
    bench.press("z")
    assert bench.labels() == "......"
    bench.rows().nth(4).click()
    bench.rows().nth(2).click(modifiers=["Shift"])
    bench.press("y v j Escape u")
    assert bench.labels() == "..YYYU"


def test_keys_are_quiet_in_a_note_and_an_input_methods_enter_does_not_end_it(bench, round, cast):
    bench.press("m")
    bench.page.keyboard.type("you nu ")
    raw_key(bench, key="Enter", code="Enter", windowsVirtualKeyCode=229)
    bench.page.keyboard.insert_text("疑问")
    assert bench.labels() == "......"
    bench.press("Enter u m")
    bench.page.keyboard.type("half writ")
    bench.reload()
    bench.saved()
    notes = access.own_labels(cast.first).order_by("candidate__position").values_list("value", "note")
    assert list(notes) == [("U", "you nu 疑问"), ("", "half writ")]
    assert bench.cursor() == ("zh", 1)


def test_filters_and_search(bench, round):
    bench.press("y n y m")
    bench.page.keyboard.type("odd")
    bench.press("Enter f")
    assert bench.labels() == "..."
    bench.press("f")
    assert (bench.labels(), bench.labels("en")) == ("YY", "")
    bench.page.select_option("#filter", "noted")
    assert bench.labels() == "."

    bench.press("Escape /")
    bench.page.keyboard.type("factories 3")
    bench.press("Enter")
    expect(bench.page.locator(".wb-pane.active .wb-text .wb-hit")).to_have_text(["Factory", "3"])
    expect(bench.page.locator("[data-lang=en] .wb-list")).to_be_focused()
    bench.press("i Escape")
    expect(bench.rows("en")).to_have_count(6)
    assert bench.labels("en") == "".join("I" if c.article.uid == "T03" else "." for c in in_order(round, "en"))


def test_aids_to_reading_and_text_that_stays_text(round, project, open_screen):
    chinese, similar = in_order(round)[0], in_order(round, "en")[4]
    hostile = "<img src=x onerror=alert(1)></script>"
    Article.objects.filter(pk=chinese.article_id).update(
        title=hostile, text=f"𠮷環境河流汙染，长江。\n\u3000 \n{hostile}"
    )
    link = {"field": "text", "start": 8, "end": 10, "title": "Yangtze", "summary": f"A river. {hostile}"}
    Candidate.objects.filter(pk=chinese.pk).update(similar_id=similar.article_id, copies=[1, 2, 3], links=[link])
    Project.objects.filter(pk=project.pk).update(guidelines=f"Be strict. {hostile}")
    bench = open_screen()
    page, text = bench.page, bench.page.locator("[data-lang=zh] .wb-text")

    expect(text.locator("p")).to_have_count(2)
    expect(text.locator("mark")).to_have_text(["河流", "汙染"])
    expect(bench.rows().first).to_contain_text(f"{hostile}+3 copies")
    text.locator("mark").last.hover()
    expect(page.locator("#gloss")).to_contain_text("汙染wū rǎn to pollute", timeout=30_000)
    text.locator(".wb-link").hover()
    expect(page.locator("#gloss")).to_contain_text(f"YangtzeA river. {hostile}")
    page.evaluate("getSelection().selectAllChildren(document.querySelector('.wb-text p'))")
    expect(page.locator("#gloss .wb-entry b")).to_have_text(["環境", "河流", "汙染", "长江"])

    bench.press("s")
    expect(page.locator("[data-lang=en] .wb-article h2")).to_have_text(similar.article.title)
    bench.press("g y")
    expect(page.locator("#guidelines")).to_contain_text(f"Be strict. {hostile}")
    assert page.locator("main img").count() == 0
    bench.press("g n")
    assert bench.labels() == "N....."


def test_keys_reach_the_rest_of_a_long_article(round, open_screen):
    Article.objects.filter(pk=in_order(round)[0].article_id).update(text="天气很好。\n" * 60 + "河流")
    bench = open_screen()
    first, keyword = (bench.page.locator(f".active .wb-text {part}").first for part in ("p", "mark"))
    bench.press("Space")
    expect(first).not_to_be_in_viewport()
    expect(keyword).not_to_be_in_viewport()
    bench.press("w")
    expect(keyword).to_be_in_viewport()
    bench.press("j k")
    expect(first).to_be_in_viewport()


def test_everything_by_touch_on_a_phone(round, open_screen):
    bench = open_screen(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 800})

    def tap(name):
        bench.page.get_by_role("button", name=name).tap()

    tap("Y Related")
    tap("All keys")
    tap("Start a range")
    bench.rows().nth(3).tap()
    tap("N Unrelated")
    tap("Uncertain")
    tap("Undo")
    tap("Chinese ⇄")
    tap("Ignored")
    assert (bench.labels(), bench.labels("en")) == ("YNNN..", "I.....")
    expect(bench.page.locator("#saving")).to_be_in_viewport(ratio=1)
    assert bench.page.evaluate("document.documentElement.scrollWidth") == 390


def test_submitting_asks_about_the_unread_and_takes_a_name(bench, round, cast):
    page = bench.page
    bench.press("y n Shift+Enter")
    expect(page.locator("#unread")).to_contain_text("Leave 10 unread")
    page.fill("#name_zh", "河水污染")
    page.fill("#keywords_en", "effluent, acid rain")
    page.click("#confirm-submit")
    expect(page.locator("[name=leave_unread]")).to_be_focused()
    bench.press("Space Enter")
    page.get_by_role("link", name="River pollution ✓").click()
    bench.notice("This round is closed")
    bench.press("u")
    assert bench.labels() == "YN...."
    assert assignment_of(round, cast.first).suggestion == {
        "name_zh": "河水污染",
        "name_en": "River pollution",
        "keywords_zh": ["河流", "污染"],
        "keywords_en": ["effluent", "acid rain"],
    }


def test_a_key_too_many_at_the_end_changes_nothing(bench):
    bench.press("y " * 12 + "n n Enter")
    expect(bench.page.locator("#submit")).to_be_visible()
    expect(bench.page.locator("#name_zh")).to_have_value("河流污染")
    assert bench.labels() + bench.labels("en") == "Y" * 12


def test_another_device_opens_after_the_last_label(bench, open_screen):
    bench.press("ArrowRight j j y")
    bench.saved()
    assert open_screen().cursor() == ("en", 3)


def test_deciding_by_keys(round, cast, project, open_screen):
    label(round, cast.first, "YYYUYYYYYYYY", note="Only the headline")
    label(round, cast.second, "NUIUYYYYYYYY")
    view = open_screen(cast.supervisor, "consistency/")
    expect(view.page.locator("#verdicts")).to_contain_text("Only the headline")
    view.press("u n m")
    view.page.keyboard.type("By the scope")
    view.press("Enter y i z")
    assert view.labels(None) == "NY.."
    view.press("n y")
    expect(view.page.locator("#finished")).to_be_visible()
    view.press("Enter")
    expect(view.page.get_by_text("Nothing here waits")).to_be_visible()
    decided = (
        access.reviewable_decisions(project).order_by("candidate__article").values_list("candidate__final", "reason")
    )
    assert list(decided) == [("N", ""), ("Y", "By the scope"), ("N", ""), ("Y", "")]


def test_axe_finds_nothing_serious_in_either_theme(round, cast, open_screen):
    def check(screen):
        screen.page.emulate_media(color_scheme="light")
        assert serious_findings(screen.page) == []
        screen.page.emulate_media(color_scheme="dark")
        assert serious_findings(screen.page, "color-contrast", "link-in-text-block") == []

    label(round, cast.first, "YNUIYNUI....", submit=False, note="A note")
    bench = open_screen()
    check(bench)
    for keys in ("?", "Escape Shift+Enter"):
        bench.press(keys)
        check(bench)
    label(round, cast.first, "........YYYY")
    label(round, cast.second, "N" * 12)
    check(open_screen(cast.supervisor, "consistency/"))
