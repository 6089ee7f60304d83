import gzip

import openpyxl
import pytest

from corpus import lexicons
from corpus.lexicons import glosses, lookup, sememes
from jobs.errors import UserError

pytestmark = pytest.mark.once

CEDICT = """# CC-CEDICT
#! entries=3
環境 环境 [huan2 jing4] /environment/circumstances/CL:個|个[ge4]/
臺灣 台湾 [Tai2 wan1] /Taiwan/
寶島 宝岛 [Bao3 dao3] /see 臺灣|台湾[Tai2 wan1]/
"""
HOWNET = """NO.=000000000001
W_C=医生
W_E=doctor
DEF={human|人:{doctor|医治:agent={~}}}

NO.=000000000002
W_C=护士
W_E=nurse
DEF={human|人:{TakeCare|照料:agent={~}}}

NO.=000000000003
W_C=
W_E=beast
DEF={animal|兽}
"""


def saved(tmp_path, text, name="lexicon.txt", encoding="utf-8"):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return tmp_path / name


@pytest.mark.parametrize(
    ("gloss", "meanings"),
    [
        ("to cease; (fig.) to die", ["cease", "die"]),
        ("Adelaide, capital of South Australia", ["Adelaide"]),
        ("abbr. for 世界貿易組織|世界贸易组织[Shi4 jie4], World Trade Organization", ["World Trade Organization"]),
        ("CL:個|个[ge4]", []),
        ("Taiwan pr. [fa3]", []),
        ("surname Niu", []),
        ("old variant of 發|发[fa1]", []),
    ],
)
def test_a_gloss_gives_only_its_translations(gloss, meanings):
    assert glosses.plain(gloss) == meanings


@pytest.mark.parametrize(
    ("numbered", "marked"),
    [("lu:4 se4", "lǜ sè"), ("Ou1 zhou1", "Ōu zhōu"), ("xiu1 xi5", "xiū xi"), ("gui4 miao4", "guì miào"), ("A", "A")],
)
def test_tone_marks_go_on_the_right_vowel(numbered, marked):
    assert lookup.with_tone_marks(numbered) == marked


def test_the_bundled_lexicon_answers_in_either_script_and_direction():
    assert lookup.entries("環境")[0][:2] == ("环境", "huán jìng")
    assert lookup.english_for("环境")[0] == "environment"
    assert lookup.longest_word("環境污染問題") == "環境污染"
    assert lookup.longest_word("abc") == ""
    assert "污染" in lookup.chinese_for("Pollution")
    assert "世界杯" in lookup.chinese_for("world cup")
    assert lookup.chinese_for("Obama") == ["奥巴马"]
    assert lookup.chinese_for("(") == lookup.entries("") == []


@pytest.mark.parametrize("text", [CEDICT, "\ufeff" + CEDICT.replace("\n", "\r\n")])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_cedict_file_replaces_the_bundled_one(tmp_path, text, pack):
    (tmp_path / "cedict").write_bytes(pack(text.encode()))
    lexicon = lexicons.load(tmp_path / "cedict")
    assert lexicon.translations("環境") == ["environment", "circumstances"]
    assert lexicon.translations("宝岛") == ["Taiwan"]
    assert lexicon.translations("污染") == []


@pytest.mark.parametrize(
    "text",
    [
        "通道\tpayment channel\n哈希锁\thashlock\n",
        "payment channel,通道\r\nhashlock,哈希鎖\r\n",
        "Note,English,中文\nx,payment channel,通道\n,hashlock,哈希锁、散列锁\n",
    ],
)
def test_a_glossary_goes_before_the_bundled_entries(tmp_path, text):
    lexicon = lexicons.load(saved(tmp_path, text, "terms.csv"))
    assert lexicon.translations("通道")[0] == "payment channel"
    assert lexicon.translations("哈希锁") == ["hashlock"]
    assert "environment" in lexicon.translations("环境")
    assert lexicons.load().translations("哈希锁") == []


def test_a_glossary_may_be_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["哈希锁", "hashlock"])
    book.save(tmp_path / "terms.xlsx")
    assert lexicons.load(tmp_path / "terms.xlsx").translations("哈希锁") == ["hashlock"]


def test_another_encoding_must_be_named(tmp_path):
    path = saved(tmp_path, CEDICT, encoding="gb18030")
    with pytest.raises(UserError, match="--encoding"):
        lexicons.load(path)
    assert lexicons.load(path, encoding="gb18030").translations("台湾") == ["Taiwan"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("just some words\n", "two columns"),
        ("one,two\nthree,four\n", "two columns"),
        ("通道,channel\n哈希锁,\n", "Line 2 "),
        (CEDICT + "broken line\n", "Line 6 "),
        (HOWNET.replace("{animal|兽}", "{animal|兽"), "line 11 "),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        lexicons.load(saved(tmp_path, text))


def test_hownet_is_a_dictionary_and_a_measure(tmp_path):
    (tmp_path / "taxonomy").mkdir()
    tree = "- {entity|实体}\n  ├ {human|人}\n  └ {animal|兽}\n"
    saved(tmp_path, tree, "taxonomy/Entity.txt", "gbk")
    lexicon = lexicons.load(saved(tmp_path, HOWNET, "HowNet.txt"))
    assert lexicon.translations("醫生") == ["doctor"]
    # Nurse: equal heads, and children that share only their agent. Beast: siblings at depth 2, one child unpaired.
    expected = {(0, 0): 1, (0, 1): 0.7 + 0.3 * 0.3, (0, 2): 0.7 * 2 / (2 + 2) + 0.3 * 0.1}
    english = ["Doctor", "nurse", "beast", "unknown"]
    assert lexicon.similarities(["医生"], english) == pytest.approx(expected)
    assert lexicon.similarities(["医生"], english, least=0.75).keys() == {(0, 0), (0, 1)}


@pytest.mark.parametrize(
    ("other", "expected"),
    [("animal|兽", 0.75), ("AnimalHuman|动物", 0.733333), ("beast|走兽", 0.619048), ("willing|愿意", 0.333333)],
)
def test_sememe_similarity_matches_openhownet(data, other, expected):
    taxonomy = sememes.Taxonomy(data / "hownet/taxonomy")
    assert taxonomy.sememe_similarity("human|人", other) == pytest.approx(expected, abs=1e-6)


def test_a_real_hownet_record(data):
    assert lexicons.load(data / "hownet/HowNet_one_record.txt").translations("不惜") == ["do not hesitate to"]
