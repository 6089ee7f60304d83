from datetime import date

import pytest

from corpus.formats import Record

pytestmark = pytest.mark.once


def doc(id="XIN_ENG_19990102.0001", text="<P>\nRain fell.\n</P>", type="story", head=""):
    return f'<DOC id="{id}" type="{type}" >\n{head}<TEXT>\n{text}\n</TEXT>\n</DOC>\n'


def test_a_gigaword_story_gives_every_field(read):
    head = "<HEADLINE>\n某市公布河流\n水质报告\n</HEADLINE>\n<DATELINE>\n新华社1月2日电\n</DATELINE>\n"
    text = "<P>\n去年工业污\n染明显减少。\n</P>\n<P>\n臺灣亦然。\n</P>"
    assert read("xin_cmn_199901", doc("XIN_CMN_19990102.0007", text, head=head)).only == Record(
        "XIN_CMN_19990102.0007",
        "zh",
        "某市公布河流水质报告",
        "去年工业污染明显减少。\n臺灣亦然。",
        date(1999, 1, 2),
        "xin_cmn",
        "story",
        {"dateline": "新华社1月2日电"},
    )


@pytest.mark.parametrize(
    ("id", "text", "expected"),
    [
        ("AFE19940512.0001", "Rain", ("en", "afp_eng", date(1994, 5, 12))),
        ("XIE19960101.0002", "Rain", ("en", "xin_eng", date(1996, 1, 1))),
        ("CNA19910101.0003", "下雨", ("zh", "cna_cmn", date(1991, 1, 1))),
        ("CNA_ENG_19970916.0001", "下雨", ("en", "cna_eng", date(1997, 9, 16))),
        ("APW_ENG_20010420.0729.LDC2007T07", "Rain", ("en", "apw_eng", date(2001, 4, 20))),
        ("AFP_CMN_001016.0001", "3:1", ("zh", "afp_cmn", date(2000, 10, 16))),
        ("NYT_ENG_19990231.0001", "Rain", ("en", "nyt_eng", None)),
        ("pd9312-1", "下雨", ("zh", "", None)),
    ],
)
def test_the_id_gives_language_source_and_date(read, id, text, expected):
    record = read("month", doc(id, text)).only
    assert (record.lang, record.source, record.date) == expected


@pytest.mark.parametrize(
    ("wrapped", "joined"),
    [
        ("据 New\nYork 时报", "据 New York 时报"),
        ("增长\n5%", "增长5%"),
        ("增长5\n%,\n其中", "增长5%,其中"),
        ("增长3.\n5倍", "增长3.5倍"),
        ("加入WTO\n以后", "加入WTO以后"),
        ("他说 \n 可以", "他说可以"),
    ],
)
def test_chinese_lines_join_with_nothing_but_latin_words_stay_apart(read, wrapped, joined):
    assert read("month", doc("XIN_CMN_19990102.0001", f"<P>\n{wrapped}\n</P>")).only.text == joined


def test_only_three_entities_are_decoded_and_only_once(read):
    text = "<P>\nAT&AMP;T, R&D, &amp;lt; &copy2001 &  AMP; \n&lt;P&gt; <IBM> a<b and c>d 1 < 2\n</P>"
    assert read("month", doc(text=text)).only.text == "AT&T, R&D, &lt; &copy2001 & <P> <IBM> a<b and c>d 1 < 2"


def test_without_paragraph_tags_an_indent_starts_a_paragraph(read):
    text = "   First brief is\nwrapped here.\n   Second brief."
    assert read("month", doc(text=text, type="multi")).only.text == "First brief is wrapped here.\nSecond brief."


def test_scores_keep_their_lines(read):
    text = "甲队 3:1 乙队\n丙队 2:0 丁队"
    assert read("month", doc("XIN_CMN_19990102.0009", text, "other")).only.text == text


def test_a_headline_alone_is_kept_and_an_empty_record_is_not(read):
    reading = read("month", doc(text="", head="<HEADLINE>\nFlash\n</HEADLINE>\n") + doc(text=""))
    assert [(record.title, record.text) for record in reading.records] == [("Flash", "")]
    assert reading.refusal.line == 9
    assert "neither a title nor a text" in reading.refusal.cause


@pytest.mark.parametrize(
    ("broken", "cause"),
    [(doc("B").replace("</DOC>\n", ""), "has no </DOC>"), (doc("B").partition("\n")[2], "outside any <DOC>")],
)
def test_a_broken_record_does_not_take_its_neighbours(read, broken, cause):
    reading = read("month", doc("A") + broken + doc("C"))
    assert reading.ids == ["A", "C"]
    assert reading.refusal.line == 8
    assert cause in reading.refusal.cause


def test_tdt(read):
    content = (
        "<DOC>\n<DOCNO> ZBN19981205.0374 </DOCNO>\n<DOCTYPE> NEWS STORY </DOCTYPE>\n"
        "<DATE_TIME> 12/05/1998 09:42:00 </DATE_TIME>\n<BODY>\n<SLUG> x </SLUG>\n<HEADLINE> 大雨 </HEADLINE>\n"
        "<TEXT>\n\t今天下\n雨。\n\t明天晴。\n</TEXT>\n</BODY>\n</DOC>\n"
    )
    assert read("a.tkn_sgm", content.encode("gb18030"), encoding="gb18030").only == Record(
        "ZBN19981205.0374", "zh", "大雨", "今天下雨。\n明天晴。", date(1998, 12, 5), "zbn_cmn", "story"
    )


def test_trec_with_nested_markup_inside_a_root_element(read):
    content = (
        '<?xml version="1.0"?>\n<DOCS>\n<DOC><DOCNO>LA010189-0001</DOCNO><DOCID>1</DOCID>'
        "<DATE><P>January 1, 1989, Sunday, Home Edition</P></DATE><HL><P>Rain</P><P>again</P></HL>"
        "<TEXT><!-- PJG 47 --><F P=105>It</F> rained.</TEXT><TEXT>Then it stopped.</TEXT></DOC>\n</DOCS>"
    )
    record = read("la.xml", content).only
    assert (record.id, record.title, record.text) == ("LA010189-0001", "Rain again", "It rained.\nThen it stopped.")


def test_annotated_gigaword_is_refused_by_name(read):
    reading = read("afp.xml", '<FILE id="a">\n' + doc(text="<P>\n( (S (NP (NN Rain)) (VP (VBD fell))))\n</P>"))
    assert reading.records == []
    assert "Annotated Gigaword" in reading.refusal.cause
