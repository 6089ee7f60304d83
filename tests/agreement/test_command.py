import csv
import gzip
import json

import openpyxl
import pytest
from click.testing import CliRunner

from agreement.commands import agreement
from jobs.errors import UserError

pytestmark = pytest.mark.once

# Twelve items whose figures were worked out in exact fractions, with the paper's Table 3 as weights.
PAIRS = ["YY", "YY", "YY", "YY", "YN", "NN", "NN", "NU", "UU", "UY", "II", "II"]
LONG = "item,annotator,label\n" + "".join(f"d{n},a,{a}\nd{n},b,{b}\n" for n, (a, b) in enumerate(PAIRS))
WIDE = "item,a,b\n" + "".join(f"d{n},{a},{b}\n" for n, (a, b) in enumerate(PAIRS))
# Observed 9/12. Each annotator gave Y 5, N 3, U 2 and I 2 times, so chance is 42/144.
EXPECTED = {"items": 12, "observed": 3 / 4, "pi": 11 / 17, "kappa": 11 / 17, "alpha": 1 - 6 / 17 * 23 / 24}
EXPECTED["alpha_weighted"] = 1 - (2 * 2 * 23) / (2 * (60 + 40 / 2 + 24 / 2 + 4 * 20 / 3))


@pytest.fixture
def run(tmp_path):
    def run(table, *options, weights=None, name="labels.csv"):
        if table is not None:
            (tmp_path / name).write_bytes(table if isinstance(table, bytes) else table.encode())
        if weights:
            (tmp_path / "weights.csv").write_text(weights)
            options += ("--weights", str(tmp_path / "weights.csv"))
        result = CliRunner().invoke(agreement, [str(tmp_path / name), *options], catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout) if "--json" in options else result.stdout

    return run


def with_column(table, name, cell):
    header, *rows = table.splitlines()
    return "\n".join([f"{header},{name}", *(f"{row},{cell(n)}" for n, row in enumerate(rows))])


SAVED = {
    "long": LONG,
    "wide": WIDE,
    "semicolons and a title": "Pilot study;;\n\n" + WIDE.replace(",", ";").replace("d3;", ";;\nd3;"),
    "tabs and stray spaces": LONG.replace(",", " \t "),
    "any case and width": LONG.replace(",a,Y", ",A,ｙ").replace("d1,b", "D1,b").replace("label", "LABEL"),
    "other names and order": "Coder,Doc ID,Rating\n"
    + "".join(f"a,{n},{a}\nb,{n},{b}\n" for n, (a, b) in enumerate(PAIRS)),
    "Chinese header": LONG.replace("item,annotator,label", "文章,标注者,标签"),
    "an empty corner": WIDE.replace("item", ""),
    "an unknown name for the items": WIDE.replace("item", "story"),
    "no item column": "a,b\n" + "".join(f"{a},{b}\n" for a, b in PAIRS),
    "two columns of one name": WIDE.replace("a,b", "label,label"),
    "a row for each annotator": "\n".join(
        map(",".join, zip(("annotator", "a", "b"), *((f"d{n}", *pair) for n, pair in enumerate(PAIRS)), strict=True))
    ),
    "a final label beside them": with_column(WIDE, "final", lambda n: "Y"),
    "free text beside them": with_column(WIDE, "snippet", lambda n: f"Story number {n}"),
    "an unknown name for the labels": LONG.replace("label", "sentiment"),
    "pandas' index": "\n".join(f"{n - 1 if n else ''},{row}" for n, row in enumerate(WIDE.splitlines())),
    "a row of totals": WIDE + "Total,12,12\n",
    "a repeated row": LONG + "d0,a,Y\n",
    "items with one label or none": WIDE + "d20,Y,\nd21,,\n",
    "gzip": gzip.compress(LONG.encode()),
}


@pytest.mark.parametrize("table", SAVED.values(), ids=SAVED)
def test_a_table_gives_the_same_figures_however_it_was_saved(run, table):
    found = run(table, "--json")
    assert {name: found[name] for name in EXPECTED} == pytest.approx(EXPECTED)


def test_xlsx_with_numbers_as_labels(run, tmp_path):
    book = openpyxl.Workbook()
    for row in (
        ["Pilot study"],
        [],
        ["item", 1, 2],
        *([n, "YNUI".index(a), "YNUI".index(b)] for n, (a, b) in enumerate(PAIRS)),
    ):
        book.active.append(row)
    book.save(tmp_path / "labels.xlsx")
    found = run(None, "--json", name="labels.xlsx")
    assert (found["kappa"], found["alpha_weighted"]) == pytest.approx((EXPECTED["kappa"], EXPECTED["alpha"]))


def test_whole_numbers_match_however_pandas_wrote_them(run):
    assert run("item,a,b\n1.0,1,1.0\n1,2,2.0\n2,2,\n", "--json")["observed"] == 1


def test_row_numbers_are_not_taken_for_an_annotators_ratings(run):
    assert run("Nr,a,b\n1,1,2\n2,2,2\n3,3,3\n4,4,4\n5,5,5\n", "--json")["observed"] == 0.8


def test_an_article_counts_once_in_each_of_its_topics(run):
    table = "topic,item,a,b\n1,d1,Y,Y\n1,d2,Y,N\n2,d1,N,N\n2,d2,N,N\n"
    found = run(table, "--json")
    assert (found["items"], found["kappa"], found["kappa_within"]) == (4, 0.5, 0)


def test_undefined_figures_are_null_and_say_why(run):
    found = run("item,a,b\n1,Y,Y\n2,Y,Y\n", "--json")
    assert (found["observed"], found["kappa"], found["alpha"]) == (1, None, None)
    assert "undefined. Only one label was used" in run("item,a,b\n1,Y,Y\n2,Y,Y\n")


def test_a_word_for_a_gap_is_settled_by_an_option(run):
    table = WIDE + "d20,NA,NA\n"
    with pytest.raises(UserError, match="Row 14 has “NA”, which could be a label or a gap"):
        run(table)
    assert run(table, "--json", "--missing", "na")["items"] == 12
    assert run(table, "--json", "--labels", "y,n,u,i,na")["items"] == 13


def test_a_column_that_shares_no_label_is_settled_by_an_option(run):
    table = with_column(WIDE, "batch", lambda n: n % 2)
    with pytest.raises(UserError, match="“batch” has no label in common"):
        run(table)
    assert run(table, "--json", "--ignore", "Batch")["observed"] == 0.75


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (LONG + "d0,A,N\n", "Rows 2 and 26 give item “D0” two different labels"),
        (WIDE + "d4,Y,Y\n", "Rows 6 and 14 give item “D4” two different labels"),
        (LONG + ",a,Y\n", "Row 26 has a label, but no item"),
        (WIDE.partition("\n")[2], "The first row holds labels"),
        (LONG.partition("\n")[2], "needs columns named item, annotator and label"),
        ("item,who1,label1,who2,label2\n1,a,Y,b,N\n2,b,Y,a,Y\n", "“who1” has no label in common"),
        ("item,annotator,label,annotator,label\n1,a,Y,b,N\n", "several annotator or label columns"),
        ("item,annotator,label\n", "no rows"),
        ("", "empty"),
        (LONG.replace("Y", "是").encode("gb18030"), "--encoding"),
    ],
)
def test_a_table_that_cannot_be_trusted_is_refused(run, table, message):
    with pytest.raises(UserError, match=message):
        run(table)


@pytest.mark.parametrize(
    "weights",
    [
        ",Y,N,U,I\nY,0,1,1/2,1/3\nN,1,0,1/2,1/3\nU,1/2,1/2,0,1/3\nI,1/3,1/3,1/3,0\n",
        "distance;y;n;u;i\ni;1;1;1;0\ny;0;3;1,5;1\nn;3;0;1,5;1\nu;1,5;1,5;0;1\n",
        ",Y,N,U,I\nY,0\nN,6,0\nU,3,3,0\nI,2,2,2,0\n",
        ",Y,N,U,I\nY,,6,3,2\nN,,,3,2\nU,,,,2\nI,,,,\n",
        ",I,U,Y,N\nY,2,3,0,6\nN,2,3,6,0\nU,2,0,3,3\nI,0,2,2,2\n",
        "N,Y,U,I,\n6,0,3,2,Y\n0,6,3,2,N\n3,3,0,2,U\n2,2,2,0,I\n",
    ],
    ids=["fractions", "decimal commas", "lower triangle", "upper triangle", "columns reordered", "names last"],
)
def test_weights_as_people_write_them(run, weights):
    assert run(WIDE, "--json", weights=weights)["alpha_weighted"] == pytest.approx(EXPECTED["alpha_weighted"])


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (",Y,N\nY,0,1\nN,1,0\n", "no row and column for the label “I”"),
        (",Y,N\nY,1,0\nN,0,1\n", "If yours are similarities"),
        (",Y,N\nY,0,1\nN,2,0\n", "two distances between Y and N"),
        (",Y,N\nY,0,-1\nN,-1,0\n", "Row 2 of the weights has “-1”"),
        (",Y,N\nY,0,nan\nN,1/0,0\n", "Row 2 of the weights has “nan”"),
        (",Y,N\nY,0,1\nU,1,0\n", "must be a square table"),
    ],
)
def test_bad_weights_are_refused(run, weights, message):
    with pytest.raises(UserError, match=message):
        run(WIDE, weights=weights)


def test_three_experts_match_their_published_pairwise_kappas(run, data):
    rows = list(csv.reader((data / "agreement/nyt-experts.csv").read_text().splitlines()))
    kappas = [
        run("\n".join(",".join(row) for row in rows if row[1] != f"reviewer{absent}"), "--json")["kappa"]
        for absent in (1, 2, 3)
    ]
    assert sorted(kappas) == pytest.approx([0.403, 0.531, 0.537], abs=5e-4)
