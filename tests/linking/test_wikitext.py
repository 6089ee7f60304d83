import bz2
import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linking.index.catalog import first_sentence
from linking.readers.records import Page
from linking.readers.wikitext import Site, parse

pytestmark = pytest.mark.once


def parsed(wikitext, lang="en"):
    return parse(Page("1", lang, "T"), wikitext, Site(lang))


def links(page):
    return [(page.text[start:end], target[1:]) for start, end, target in page.links]


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("'''A''' {{cite|a={{b|[[C]]}}}}b<ref name=x>[[D]]</ref><ref name=x/> <!-- [[E]] -->c", "A b c"),
        ("[[File:A.jpg|thumb|A [[river]] at [http://example.org night]]]Text", "Text"),
        ("== Head ==\n* one &amp; [http://example.org two]", "Head\none & two"),
        ('{| class="wide"\n|-\n! A !! B\n|-\n| style="x" | 1 || rowspan=2 | 2\n|}', "A\nB\n1\n2"),
        ("<nowiki>[[not a link]]</nowiki> {{lang|de|Berlin}}", "[[not a link]] Berlin"),
    ],
)
def test_markup_is_removed(wikitext, text):
    page = parsed(wikitext)
    assert (page.text, page.links) == (text, [])


def test_links_keep_their_places_and_name_normalised_titles():
    page = parsed("𠀀 &amp; ''[[river]]s'', [[new_ york#Parks|the '''city''']] and [[CSI: Miami]]")
    assert links(page) == [("rivers", "River"), ("the city", "New york"), ("CSI: Miami", "CSI: Miami")]


def test_only_english_takes_trailing_letters_into_the_anchor():
    assert links(parsed("[[长江]]abc", "zh")) == [("长江", "长江")]


def test_categories_and_language_links_leave_the_text():
    page = parsed("文[[分類:河流|*]][[Category:中国]][[en:yangtze]][[de:Jangtse]][[:en:China|中国]]", "zh")
    assert (page.text, page.categories, page.counterparts) == ("文中国", ["河流", "中国"], {"en": ":Yangtze"})


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("-{著}-", "著"),
        ("-{R|zh-cn:甲}-", "zh-cn:甲"),
        ("-{zh-hant:雷射;zh-hans:激光}-", "激光"),
        ("-{A|zh-tw:滑鼠; zh-cn:鼠&amp;标;}-", "鼠&标"),
        ("-{H|zh-cn:甲;zh-tw:乙}--{T|丙}--{-|zh-cn:丁}-", ""),
        ("-{巨集=>zh-cn:宏}-", "宏"),
    ],
)
def test_chinese_variant_markup(markup, shown):
    assert parsed(markup, "zh").text == shown


@pytest.mark.parametrize(
    ("template", "is_one"),
    [("Disambiguation|geo", True), ("消歧義", True), ("aimai", True), ("disambiguation needed", False)],
)
def test_disambiguation_pages(template, is_one):
    assert parsed(f"{{{{{template}}}}}").is_disambiguation == is_one


@given(st.lists(st.sampled_from([*"|a中\n =:", "[[", "]]", "{{", "}}", "-{", "}-", "<ref>", "<b", ">", "&#1;", "''"])))
def test_broken_markup_still_gives_links_inside_the_text(pieces):
    page = parsed("".join(pieces), "zh")
    assert all(0 <= start <= end <= len(page.text) for start, end, _ in page.links)
    assert not re.search("[\x01-\x03]", page.text)


def test_links_agree_with_a_full_parser_on_a_real_page(data):
    import mwparserfromhell

    dump = bz2.decompress((data / "links/dumps/zhwiki-dbpedia-minidump.xml.bz2").read_bytes()).decode()
    wikitext = html.unescape(re.search(r"<text[^>]*>([^<]*)", dump)[1])
    tree = mwparserfromhell.parse(wikitext)
    in_prose, anywhere = (
        {
            str(link.title).partition("#")[0].strip()
            for link in tree.filter_wikilinks(recursive)
            if ":" not in link.title
        }
        for recursive in (False, True)
    )
    found = {
        target for _, target in links(parse(Page("1", "zh", "T"), wikitext, Site("zh", False))) if ":" not in target
    }
    assert len(in_prose) > 100
    assert in_prose <= found <= anywhere


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("John F. Kennedy lived in St. Louis. He left.", "John F. Kennedy lived in St. Louis."),
        ("Summary\nIt costs 2.5 e.g. here. More.", "It costs 2.5 e.g. here."),
        ("No full stop\nat all", "No full stop"),
    ],
)
def test_first_sentence(text, sentence):
    assert first_sentence(text) == sentence
