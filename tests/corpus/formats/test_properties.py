"""Whatever a file holds, reading it neither crashes nor misreads. `CLTC_FUZZ_EXAMPLES` makes this a long run."""

import csv
import gzip
import io
import json
import os
import textwrap
import zipfile
from xml.sax.saxutils import escape

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from corpus.formats import files
from corpus.formats.csv_writing import csv_text
from corpus.formats.tables import read_table

pytestmark = pytest.mark.once

seeded = settings(
    max_examples=int(os.environ.get("CLTC_FUZZ_EXAMPLES", 50)),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

awkward = st.sampled_from([*"\"',;|\t\n <>&=\\", "&amp;", "</DOC>", "<P>", "雨", "rain"])
characters = st.characters(codec="utf-8", exclude_characters="\0\r")
texts = st.lists(awkward | characters, max_size=20).map(lambda parts: f"a{''.join(parts)}z")
articles = st.lists(st.tuples(texts, texts), min_size=1, max_size=5)


def pairs(reading):
    assert reading.rejects == []
    return [(record.title, record.text) for record in reading.records]


def gigaword(stories, code="ENG"):
    return "".join(
        f'<DOC id="XIN_{code}_19990102.{number:04}" type="story" >\n<TEXT>\n'
        + "".join(f"<P>\n{paragraph}\n</P>\n" for paragraph in story)
        + "</TEXT>\n</DOC>\n"
        for number, story in enumerate(stories)
    )


@seeded
@given(articles, st.sampled_from(",;\t|"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_tables_give_back_what_the_csv_module_wrote(read, rows, separator, quoting):
    saved = io.StringIO()
    csv.writer(saved, delimiter=separator, quoting=quoting).writerows(
        [("title", "text", "lang"), *((*row, "en") for row in rows)]
    )
    reading = read("a.csv", saved.getvalue())
    assume(not any("one quoted cell or several rows" in reject.cause for reject in reading.rejects))
    assert pairs(reading) == rows


@seeded
@given(articles, st.booleans(), st.sampled_from([None, 1]))
def test_json_gives_back_what_the_json_module_wrote(read, rows, ascii, indent):
    records = [{"title": title, "text": text, "lang": "en"} for title, text in rows]
    assert pairs(read("a.json", json.dumps(records, ensure_ascii=ascii, indent=indent))) == rows
    assert pairs(read("a.jsonl", "\n".join(json.dumps(record, ensure_ascii=ascii) for record in records))) == rows


@seeded
@given(st.lists(st.text("'=+-@a1", min_size=1), min_size=1))
def test_the_formula_guard_is_undone_by_reading(save, cells):
    table = read_table(save("a.csv", csv_text([("id", "cell"), *enumerate(cells)])), names={"id", "cell"})
    assert [row[1] for _, row in table] == cells


words = st.lists(st.sampled_from(["rain", "AT&T", "<P>", "&lt;", "café", "3.5", "``said''"]), min_size=1).map(" ".join)
sentences = st.text("今天下雨臺灣。,“”(5", min_size=1).map(lambda text: "雨" + text.replace("", "水"))


@seeded
@given(st.lists(st.lists(words, min_size=1), min_size=1), st.integers(12, 70), st.integers(1, 200))
def test_english_survives_wrapping_and_any_block_size(read, stories, width, block):
    wrapped = [[textwrap.fill(escape(paragraph), width) for paragraph in story] for story in stories]
    usual, files.BLOCK_CHARACTERS = files.BLOCK_CHARACTERS, block
    try:
        reading = read("month", content := gigaword(wrapped))
    finally:
        files.BLOCK_CHARACTERS = usual
    assert pairs(reading) == [("", "\n".join(story)) for story in stories]
    starts = [number for number, line in enumerate(content.split("\n"), 1) if line.startswith("<DOC ")]
    assert [record.line for record in reading.records] == starts


@seeded
@given(st.lists(sentences, min_size=1), st.integers(1, 40))
def test_chinese_survives_wrapping(read, story, width):
    wrapped = [textwrap.fill(paragraph, width) for paragraph in story]
    assert read("month", gigaword([wrapped], "CMN")).only.text == "\n".join(story)


SAMPLES = {
    "month": gigaword([[f"Story {number} of 雨", "It ends here."] for number in range(4)]),
    "a.jsonl": '{"id":"a","text":"下雨了","date":"1/2/95"}\n{"title":"Rain","date":"3 May 1995","source":{}}\n',
    "a.json": '[{"id":"a","text":["下雨了"]},\n{"title":"Rain","date":34727}]',
    "a.csv": 'News\nid,text,date\na,"Rain,\nthen snow",25/01/1995\nb,下雨了,01/02/1995\n',
    "a.txt": "Rain\n\nIt rained all day in the north and the rivers\nrose.\n",
}


@seeded
@given(st.sampled_from(sorted(SAMPLES)), st.data())
def test_a_cut_gzip_gives_only_whole_records_and_always_says_so(read, name, data):
    packed = gzip.compress(SAMPLES[name].encode(), mtime=0)
    whole = read(name, packed).records
    reading = read(name, packed[: data.draw(st.integers(2, len(packed) - 1))])
    assert reading.records == whole[: len(reading.records)]
    assert any("cut off" in reject.cause for reject in reading.rejects)


def zipped(name, content):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo(name), content)
    return saved.getvalue()


insertions = st.binary(max_size=3) | awkward.map(str.encode) | st.sampled_from([b"<DOC>", b"<TEXT>", b"9" * 30])


@seeded
@given(st.sampled_from(sorted(SAMPLES)), st.sampled_from(["plain", "plain", "gzip", "zip"]), st.data())
def test_a_damaged_file_is_accounted_for_and_gives_only_storable_articles(read, name, packing, data):
    content = SAMPLES[name].encode()
    content = {"plain": content, "gzip": gzip.compress(content, mtime=0), "zip": zipped(name, content)}[packing]
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(content)))
        content = content[:start] + data.draw(insertions) + content[start + data.draw(st.integers(0, 3)) :]
    reading = read(name, content)
    assert reading.records or reading.rejects or reading.notes
    for record in reading.records:
        assert record.id and record.lang in ("zh", "en") and (record.title or record.text)
        assert b"\0" not in "".join([record.id, record.title, record.text, record.source, record.type]).encode()
    for reject in reading.rejects:
        assert b"\0" not in str(reject).encode()
