import bz2
import json

import pytest

from jobs.errors import UserError
from linking.readers import japanese, ntcir, read_wiki, sources
from linking.readers.records import LanguageLink, Page, Redirect
from tests.linking import wiki

pytestmark = pytest.mark.once

ARTICLE = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE article SYSTEM "../article.dtd">
<article xmlns:xlink="http://www.w3.org/1999/xlink"><header><title>河流</title><id>7</id>
<revision><id>99</id></revision><categories><category>:地理</category></categories></header>
<bdy><p>甲&amp;乙<ref xlink:href="#x">1</ref>看<link xlink:href="../012/12.xml">长<b>江</b></link>。</p>
<link xlink:label="en" xlink:href="../../en/pages/004/4.xml">River</link></bdy></article>"""


@pytest.fixture
def read(tmp_path):
    def read(content, name="file", **options):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        notes = []
        return list(read_wiki([tmp_path / name], notes.append, **options)), [note.cause for note in notes]

    return read


def test_a_multistream_dump_reads_as_the_plain_one(read):
    dump = wiki.dump("zh", wiki.CHINESE)
    records, notes = read(bz2.compress(dump[:500]) + bz2.compress(dump[500:]))
    assert (records, notes) == read(dump)
    assert [(page.id, page.title) for page in records[:2]] == [("1", "长江"), ("2", "上海市")]
    assert (records[-1], notes) == (Redirect("zh", "扬子江", ":长江"), [])


@pytest.mark.parametrize("pack", [bytes, lambda head: bz2.compress(head) + bz2.compress(b"the rest")[:20]])
def test_a_cut_off_dump_keeps_its_whole_pages_and_says_so(read, pack):
    dump = wiki.dump("zh", wiki.CHINESE)
    records, notes = read(pack(dump[: dump.index("'''中国".encode()) + 4]))
    assert [page.title for page in records] == ["长江", "上海市"]
    assert notes == ["The dump is cut off or damaged. Its first 2 pages are whole and were read."]


def test_other_namespaces_are_passed_over(read):
    assert read(wiki.dump("en", {"Talk:China": "Text"}, namespace=1)) == ([], [])


def test_an_old_dump_has_namespaces_in_titles_and_language_links_inline(data):
    notes = []
    records = list(read_wiki([data / "links/dumps/jawiki-old-inline-langlinks.xml.bz2"], notes.append))
    pages = {page.title: page for page in records if isinstance(page, Page)}
    assert pages["東京"].counterparts == {"en": ":Tokyo", "zh": ":东京"}
    assert not [title for title in pages if title.startswith("Wikipedia:")]
    assert "first 66 pages" in notes[0].cause


def test_langlinks_with_escapes_and_a_title_cut_inside_a_character(read):
    rows = (
        rb"(7,'en','St. John\'s'),(8,'de','a),(1,\'en\',\'b'),(9,'en','A),(B'),"
        + b"\n(10,'ja','\xe6\x9d'),(11,'en','')"
    )
    records, notes = read(b"-- Host: db  Database: zhwiki\nINSERT INTO `langlinks` VALUES\n" + rows + b";\n")
    assert records == [LanguageLink("zh", "#7", "en", ":St. John's"), LanguageLink("zh", "#9", "en", ":A),(B")]
    assert notes == []


def test_cut_off_langlinks_say_so(read):
    records, notes = read(wiki.langlinks(wiki.LANGUAGE_LINKS)[:-6], "zhwiki-langlinks.sql")
    assert len(records) == 3
    assert "cut off" in notes[0]


def test_unnamed_langlinks_belong_to_the_wiki_that_they_do_not_link_to(tmp_path, dumps):
    (tmp_path / "langlinks.sql").write_bytes(wiki.langlinks({1: "Yangtze"}))
    records = list(read_wiki([tmp_path / "langlinks.sql", *dumps[:2]], print))
    assert records[-1] == LanguageLink("zh", "#1", "en", ":Yangtze")


def test_a_folder_that_links_back_to_itself_is_read_once(tmp_path):
    (tmp_path / "pages.jsonl").write_text('{"id": "1", "lang": "en", "title": "River"}')
    (tmp_path / "latest").symlink_to(tmp_path)
    assert [page.title for page in read_wiki([tmp_path], print)] == ["River"]


def test_json_lines_as_people_save_them(read):
    page = {"id": "1", "lang": "zh", "title": "河", "text": "长江", "english": "5"}
    page["links"] = [{"start": 0, "end": 2, "target": "2"}]
    line = json.dumps(page, ensure_ascii=False)
    clean = read(line)
    assert clean == ([Page("1", "zh", "河", "长江", [(0, 2, "@2")], [], {"en": "#5"})], [])
    assert read(f"\ufeff{line}\r\n\r\n") == clean
    assert read(json.dumps(page | {"id": 1, "english": 5.0, "lang": "zh-CN"})) == clean
    assert read(line.encode("gb18030"), encoding="gb18030") == clean
    with pytest.raises(UserError, match="--encoding"):
        read(line.encode("gb18030"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,text", "is not a MediaWiki XML dump"),
        ("INSERT INTO `page` VALUES (1);", "is not a MediaWiki XML dump"),
        (wiki.dump("de", {"A": "b"}), "language “de”"),
        (wiki.dump("en", {"A": "b"}).replace(b"</text>", b"</p>"), "not well-formed"),
        (wiki.langlinks({1: "A"}), "does not say which wiki"),
        (ARTICLE[:-20], "not a whole NTCIR article"),
    ],
)
def test_bad_files_are_named(read, content, message):
    with pytest.raises(UserError, match=message):
        read(content)


def test_bad_or_cut_off_json_lines_are_reported_and_the_rest_kept(read):
    page = {"id": 1, "lang": "zh", "title": "河", "text": "河"}
    lines = [page, page | {"links": [{"start": 0, "end": 5, "target": 1}]}, [], page]
    records, [note] = read("\n".join(json.dumps(line, ensure_ascii=False) for line in lines).encode()[:-3])
    assert len(records) == 1
    assert "left out: 3, from line 2." in note


def test_an_ntcir_article_keeps_its_links_and_its_raw_offsets(tmp_path):
    (tmp_path / "7.xml").write_text(ARTICLE)
    topic = ntcir.read(sources.source_at(tmp_path / "7.xml"))
    page, [(start, end, target)] = topic.page, topic.page.links
    assert (page.id, page.lang, page.categories, page.counterparts) == ("7", "zh", ["地理"], {"en": "#4"})
    assert (page.text.strip(), page.text[start:end], target) == ("甲&乙看长江。", "长江", "#12")
    offset, length = topic.raw_anchor(start, end)
    assert ARTICLE.encode()[offset : offset + length].decode() == "长<b>江"


EDICT = "　？？？ /EDICT/\n環境 [かんきょう] /(n,adj-no) environment/(P)/\n"
JMDICT = """<?xml version="1.0"?><!DOCTYPE JMdict [<!ENTITY n "noun">]><JMdict><entry>
<k_ele><keb>環境</keb><ke_pri>news1</ke_pri></k_ele><r_ele><reb>かんきょう</reb></r_ele>
<sense><pos>&n;</pos><gloss>environment</gloss><gloss xml:lang="ger">Umwelt</gloss></sense></entry></JMdict>"""


@pytest.mark.parametrize("content", [EDICT.encode("euc_jp"), EDICT.encode(), JMDICT.encode()])
def test_japanese_dictionaries(tmp_path, content):
    (tmp_path / "dictionary").write_bytes(content)
    word, glosses, is_common = list(japanese.read(sources.source_at(tmp_path / "dictionary")))[-1]
    assert (word, "".join(glosses).strip(), is_common) == ("環境", "environment", True)
