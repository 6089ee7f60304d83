import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobs.errors import Conflict, UserError
from linking.index import arrays, statistics
from linking.index.documents import Document
from linking.index.tables import Tables
from linking.index.tokens import phrase_keys
from linking.readers.records import Article
from tests.linking import wiki
from tests.linking.wiki import titles

pytestmark = pytest.mark.once


def mention(tables, phrase):
    return arrays.find(tables.mentions.keys, phrase_keys([phrase]))[0]


def test_a_phrase_has_one_key_in_any_script_width_case_and_spacing():
    same, other = phrase_keys(["Web 開發・指南", "ＷＥＢ开发·指南"]), phrase_keys(["web api", "webapi", "api web"])
    assert same[0] == same[1]
    assert len(set(other)) == 3


def test_keyness_counts(linker):
    counts, row = linker.tables.counts, mention(linker.tables, "长江")
    # Five Chinese pages show 长江, once each, and all but its own page link it.
    assert (counts.shown[row].tolist(), counts.anchored[row].tolist()) == ([0, 5, 0], [0, 4, 0])


def test_category_probability_is_the_share_of_all_linked_categories(linker):
    # Linking pages: Yangtze 7 and River 3 (Rivers), Shanghai 4 (Cities).
    shares = {linker.tables.titles[page]: share for page, share in enumerate(linker.tables.graph.category_shares)}
    assert (shares["River"], shares["Shanghai"], shares["China"]) == pytest.approx((10 / 14, 4 / 14, 0))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("𠀀😀長江大水", [("長江", "Yangtze")]),
        ("扬子江大水", [("扬子江", "Yangtze")]),
        ("去小村", []),
        ("长\n江", []),
        ("Chinatown", []),
        ("", []),
    ],
)
def test_mentions_in_either_script_through_redirects_and_only_to_english_pages(linker, text, expected):
    assert titles(linker, text) == expected


def test_a_disambiguation_page_lends_its_name_and_is_no_target(linker):
    assert {title for _, title in titles(linker, "Mercury", lang="en")} == {"Mercury (planet)", "Mercury (element)"}


@given(st.text(st.sampled_from("长江上海市中国 \n\0a(\U00020000"), max_size=30), st.sampled_from(["ours", "nthu"]))
def test_links_lie_in_the_text_and_come_best_first(built, text, method):
    links = built.open("wiki").link(Article("a", "zh", "长江", text), method)
    assert all(0 <= link.start < link.end <= len(text) and 0 <= link.score <= 1 for link in links)
    assert [link.score for link in links] == sorted((link.score for link in links), reverse=True)


def test_without_the_english_dump_language_links_give_the_titles(build, dumps):
    linker = build(dumps[1:])
    for method in ("ours", "nthu"):
        assert titles(linker, "在长江边", method) == [("长江", "Yangtze")]


def test_pages_left_out_are_unknown_in_every_language(build, dumps):
    linker = build(dumps, leave_out=[("zh", "2")])
    assert titles(linker, "上海 Shanghai 长江") == [("长江", "Yangtze")]
    assert linker.tables.counts.shown[mention(linker.tables, "长江")].tolist() == [0, 4, 0]


def test_a_held_out_page_counts_for_nothing_and_is_then_put_back(shelf):
    tables = Tables(shelf.open("wiki").tables.folder, writable=True)
    number = next(page for page in range(len(tables.titles)) if tables.titles[page] == "小村")
    row, before = mention(tables, "长江"), arrays.load(tables.folder, "contexts").copy()
    with statistics.without(tables, [Document(number, 1, "小村", "小村在长江边。", np.array([[3, 5, 0]]))]):
        assert (tables.counts.shown[row, 1], tables.counts.anchored[row, 1], tables.present[number]) == (4, 3, False)
        assert arrays.load(tables.folder, "contexts").min() == 0
        assert arrays.load(tables.folder, "contexts").sum() < before.sum()
    assert (arrays.load(tables.folder, "contexts") == before).all()
    assert tables.present.all()


def test_a_failed_rebuild_leaves_the_old_index_and_nothing_else(shelf):
    def fail(folder):
        with pytest.raises(Conflict):
            shelf.delete("wiki")
        raise UserError("No.")

    before = sorted((shelf.folder / "wiki").iterdir())
    with pytest.raises(UserError):
        shelf.install("wiki", fail)
    assert sorted((shelf.folder / "wiki").iterdir()) == before
    assert titles(shelf.open("wiki"), "长江") == [("长江", "Yangtze")]


def test_a_wiki_with_nothing_to_link_to_is_refused(build, dumps, tmp_path):
    with pytest.raises(UserError, match="no English page"):
        build(dumps[1:2])
    (tmp_path / "en.xml").write_bytes(wiki.dump("en", {"Rain": ""}))
    assert titles(build([tmp_path / "en.xml"]), "rain") == [("rain", "Rain")]


def test_a_damaged_index_says_so(shelf):
    next(shelf.folder.glob("wiki/*/senses.npy")).write_bytes(b"")
    with pytest.raises(UserError, match="damaged"):
        shelf.open("wiki")


@pytest.mark.parametrize("name", ["", "..", "a/b", ".uploads", "x" * 51])
def test_a_name_is_no_path(shelf, name):
    with pytest.raises(UserError, match="name is up to"):
        shelf.install(name, dict)
