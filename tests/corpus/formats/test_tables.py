import csv
import gzip
import io
from datetime import date, datetime

import openpyxl
import pytest

from corpus.formats.csv_writing import csv_text
from corpus.formats.judgments import read_judgments
from corpus.formats.tables import read_table
from jobs.errors import UserError

pytestmark = pytest.mark.once


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "item,a,b\n1,Y,N\n2,,U\n",
        "\ufeffitem;a;b\r\n1;Y;N\r\n;;\r\n2;;U",
        "item\ta\tb\r1\t Y \tN\r2\t\tU\r",
        "sep=|\nitem|a|b\n1|Y|N\n2||U\n",
        'Labels, first round\n\nitem, a, b\n1, "Y", N\n2,,U\n',
        "Labels,,\nExported,2024-01-01,\n,,\nitem,a,b\n1,Y,N\nitem,a,b\n2,,U,,\n",
        gzip.compress(b"item,a,b\n1,Y,N\n2,,U\n"),
        workbook(labels=[["Labels"], [], ["item", "a", "b"], [1, "Y", "N"], [2.0, None, "U"]]),
    ],
    ids=range(8),
)
def test_one_table_however_it_was_saved(save, content):
    table = read_table(save("table", content))
    assert [table.header, *(cells for _, cells in table)] == [["item", "a", "b"], ["1", "Y", "N"], ["2", "", "U"]]


def test_a_header_may_have_an_empty_corner(save):
    assert read_table(save("weights.csv", "Distances\n,Y,N\nY,0,1\nN,1,0\n")).header == ["", "Y", "N"]


def test_rows_are_numbered_by_their_first_line(save):
    assert [line for line, _ in read_table(save("a.csv", 'a,b\n\n1,"x\ny"\n2,z\n'))] == [3, 5]


def test_quotes_in_plain_tsv_are_text(read):
    reading = read("a.tsv", 'id\ttext\na\t"Never, he said\nb\t"Yes" she said\nc\tRain\n')
    assert [record.text for record in reading.records] == ['"Never, he said', '"Yes" she said', "Rain"]
    assert "Lines 2 to 3" in read("a.tsv", 'id\ttext\na\t"Never, he said\nb\tA pipe of 12"\n').refusal.cause


def test_an_unquoted_separator_rejects_its_row_instead_of_cutting_the_text(read):
    reading = read("a.csv", 'id,text\na,Rain, then snow\nb,"Yes" she said\nc,Hail\n')
    assert reading.ids == ["c"]
    assert [reject.line for reject in reading.rejects] == [2, 3]


def test_an_unclosed_quote_does_not_swallow_later_rows_in_silence(read):
    reading = read("a.csv", 'id,text\na,Rain\nb,"Snow\nc,Hail\n')
    assert (reading.ids, reading.refusal.line) == (["a"], 3)


def test_every_sheet_of_articles_is_read_and_the_others_are_noted(read):
    reading = read(
        "a.xlsx",
        workbook(
            about=[["Made in May"]],
            chinese=[["编号", "正文", "日期"], [1, "下雨", datetime(1995, 1, 8, 9)]],
            english=[["ID", "Content"], [2, "Rain"]],
        ),
    )
    assert [(record.id, record.date) for record in reading.records] == [("1", date(1995, 1, 8)), ("2", None)]
    assert "“about”" in reading.notes[0].cause


def test_a_stray_cell_at_the_far_corner_is_refused_before_it_fills_memory(read):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "text", "x"
    book.save(saved := io.BytesIO())
    assert "stray cell" in read("a.xlsx", saved.getvalue()).refusal.cause


def test_no_text_becomes_a_formula_and_numbers_stay_numbers():
    text = csv_text([["=1+1", "+1", "-1", "@a", " =1", "＝1", "\tx", "a=1", -0.25]])
    assert next(csv.reader([text[1:]])) == ["'=1+1", "'+1", "'-1", "'@a", "' =1", "'＝1", "'\tx", "a=1", "-0.25"]


def test_qrels_and_tdt_tables(save):
    qrels = save("qrels", "# comment\ntopic iteration docno relevance\n301 0 A 2\n301\t0\tB\t0\n,,,\n302,Q0,A,-1\n")
    assert list(read_judgments(qrels)) == [(3, "301", "A", "Y"), (4, "301", "B", "N"), (6, "302", "A", "I")]
    tdt = '<TOPICSET a=b>\n<ONTOPIC topicid=1 level=YES docno=A>\n<ONTOPIC docno="B" level=BRIEF topicid=1>\n'
    assert list(read_judgments(save("tdt", tdt))) == [(2, "1", "A", "Y"), (3, "1", "B", "I")]
    with pytest.raises(UserError, match="Line 2 is not a judgment"):
        list(read_judgments(save("qrels", "301 0 A 1\n301 0 B yes\n")))


@pytest.mark.parametrize("title", ["Ratings", "Ratings:,pollution"])
def test_a_title_that_is_a_known_name_is_not_the_header(save, title):
    table = read_table(save("a.csv", f"{title}\n\nitem,1,2\n0,1,1\n1,0,1\n"), names={"ratings", "item"})
    assert table.header == ["item", "1", "2"]
