import json
from datetime import date

import pytest

from corpus.formats import Record
from jobs.errors import UserError

pytestmark = pytest.mark.once


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_json_text_is_verbatim_less_nul_and_other_fields_are_kept(read):
    content = lines({"ID": 7, "Headline": " Rain ", "body": " a\0 &amp;\n\n b", "topic": "weath\0er"})
    assert read("a.jsonl", content).only == Record("7", "en", "Rain", " a &amp;\n\n b", extra={"topic": "weather"})


def test_bad_json_lines_are_reported_and_the_others_come_in(read):
    reading = read("a.jsonl", '{"id":"a","text":"x"}\n\n{"id":\n[1]\n{"text":{}}\n{"b":1}\n{"id":"b","text":"y"}')
    assert reading.ids == ["a", "b"]
    assert [reject.line for reject in reading.rejects] == [3, 4, 5, 6]


def test_a_json_array_longer_than_a_block(read):
    reading = read("a.json", json.dumps([{"id": n, "text": "rain " * 100} for n in range(1000)], indent=1))
    assert [(record.id, record.line) for record in reading.records] == [(str(n), 2 + 4 * n) for n in range(1000)]
    assert reading.rejects == []


@pytest.mark.parametrize(
    ("code", "lang"),
    [
        ("zh-CN", "zh"),
        ("zh_Hant", "zh"),
        ("cmn", "zh"),
        ("中文", "zh"),
        ("Chinese (Simplified)", "zh"),
        ("EN-us", "en"),
    ],
)
def test_a_stated_language_wins(read, code, lang):
    assert read("a.jsonl", lines({"language": code, "text": "rain 雨"}), lang="en").only.lang == lang


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("苹果发布 iPhone 15 Pro Max 手机", "zh"),
        ("President Hu Jintao (胡锦涛) arrived in Paris", "en"),
        ("日本歌手宇多田ヒカル今天在台北举行记者会,宣布明年开演唱会", "zh"),
    ],
)
def test_otherwise_the_script_decides(read, text, lang):
    assert read("a.jsonl", lines({"text": text})).only.lang == lang


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ({"lang": "fr", "text": "Il pleut"}, "another language (fr)"),
        ({"id": "AFP_SPA_20010101.0001", "text": "Llueve"}, "another language (es)"),
        ({"text": "今日は雨が降っています"}, "kana"),
        ({"text": "오늘은 비가 옵니다"}, "hangul"),
        ({"text": "Сегодня идёт дождь"}, "neither Chinese nor Latin"),
        ({"text": "3:1"}, "--lang"),
        ({"text": "Rain", "date": "soon"}, "not a date"),
        ({"text": "Rain", "date": "1995-02-30"}, "not a date"),
        ({"text": "Rain", "id": 10**25 + 1}, "too many digits"),
        ({"text": "Rain", "id": "a\nb"}, "line break"),
        ({"text": "Rain", "id": "a" * 201}, "limit of 200"),
        ({"text": "a" * 1_000_001}, "limit of 1,000,000"),
    ],
)
def test_a_refusal_names_its_cause(read, record, cause):
    assert cause in read("a.jsonl", lines(record)).refusal.cause


@pytest.mark.parametrize(
    "spelling",
    [
        *("1995-01-28", "1995/1/28", "1995.01.28", "19950128", "1995年1月28日", "１９９５－０１－２８"),
        *("28/01/1995", "1/28/95", "28.1.1995 09:00", "1995-01-28T23:30:00-05:00", "28-Jan-95", "January 28th, 1995"),
        *("Sat, 28 Jan 1995 10:00:00 GMT", 34727, 791251200, 791251200000),
    ],
)
def test_date_spellings(read, spelling):
    assert read("a.jsonl", lines({"text": "Rain", "date": spelling})).only.date == date(1995, 1, 28)


def test_an_ambiguous_date_is_settled_by_an_option_or_by_the_files_other_dates(read):
    content = "text,date\nRain,01/02/1995\n"
    assert "--date-order" in read("a.csv", content).refusal.cause
    assert read("a.csv", content, date_order="mdy").only.date == date(1995, 1, 2)
    assert read("a.csv", content + "Snow,25/02/1995\n").records[0].date == date(1995, 2, 1)
    assert read("a.csv", content + "Snow,25/02/1995\nHail,02/25/1995\n").refusal.line == 2


def test_a_date_without_a_day_is_dropped_with_a_note(read):
    reading = read("a.csv", "text,date\nRain,1995-02\nSnow,N/A\n")
    assert [record.date for record in reading.records] == [None, None]
    assert reading.notes[0].cause.endswith("no day: 1.")


def test_a_missing_id_comes_from_the_content_whatever_the_format(read):
    ids = {
        read("a.jsonl", lines({"title": "大雨", "text": "今天下雨。"})).only.id,
        read("a.csv", "标题;正文\n大雨;今天下雨。\n").only.id,
        read("a.txt", "大雨\n\n今天下雨。\n").only.id,
    }
    assert len(ids) == 1
    assert read("a.txt", "大雨\n\n明天下雨。\n").only.id not in ids


def test_a_text_file_loses_its_hard_wraps_but_not_its_paragraphs(read):
    first = "The river rose by two metres overnight and the\ntown was told to leave before the bridge was\nclosed."
    record = read("a.txt", f"Flood\n\n{first}\n\nNobody was hurt.").only
    assert (record.title, record.text) == ("Flood", first.replace("\n", " ") + "\nNobody was hurt.")
    unwrapped = "今天全市下了一整天的大雨,河水上涨。\n明天全市将转为晴天,河水也会回落。\n完"
    assert read("a.txt", unwrapped).only.text == unwrapped


@pytest.mark.parametrize("option", [{"encoding": "klingon"}, {"encoding": "hex"}, {"lang": "fr"}, {"date_order": "x"}])
def test_a_wrong_option_raises(read, option):
    with pytest.raises(UserError):
        read("a.jsonl", "", **option)


def test_clustering_and_linking_can_keep_what_an_import_refuses(read):
    content = lines({"id": "a", "text": ""}, {"id": "b", "text": "今日は雨です"})
    assert read("a.jsonl", content, keep_empty=True).ids == ["a"]
    assert read("a.jsonl", content, any_language=True).records[0].lang == "ja"


def test_a_text_under_an_unknown_name_is_not_dropped_in_silence(read):
    assert "title, story" in read("a.csv", f"title,story\nRain,{'It rained. ' * 9}\n").refusal.cause
    assert read("a.csv", f"title,url\nRain,https://example.org/{'a' * 50}\n").only.title == "Rain"


def test_a_json_array_cut_between_two_articles_says_so(read):
    reading = read("a.json", '[{"id": "a", "text": "Rain"},\n')
    assert reading.ids == ["a"]
    assert "cut off" in reading.refusal.cause
