import gzip
import json

import pytest
from click.testing import CliRunner

from discovery.cluster_command import cluster
from discovery.methods import cluto
from jobs.errors import UserError

pytestmark = pytest.mark.once

ARTICLES = {
    "a": ("en", "The typhoon brought rain and floods."),
    "b": ("zh", "中央银行提高利率。"),
    "c": ("zh", "颱風帶來暴雨和洪水。"),
    "d": ("en", "The central bank raised interest rates."),
    "empty": ("en", ""),
}


def run(*args):
    return CliRunner().invoke(cluster, [*map(str, args), "--no-encoder"], catch_exceptions=False)


def rows(result):
    return dict(line.split("\t") for line in result.stdout.splitlines())


@pytest.fixture
def articles(tmp_path):
    lines = (json.dumps({"id": name, "lang": lang, "text": text}) + "\n" for name, (lang, text) in ARTICLES.items())
    (tmp_path / "articles.jsonl").write_text("".join(lines))
    return tmp_path / "articles.jsonl"


def test_every_article_gets_a_line_and_translations_share_a_cluster(articles):
    found = rows(run(articles, "-k", 2))
    assert list(found) == list(ARTICLES)
    assert found["a"] == found["c"] != found["b"] == found["d"]


def test_a_bad_record_is_reported_and_the_rest_are_clustered(articles):
    articles.write_text(articles.read_text() + "{broken\n")
    result = run(articles, "-k", 2)
    assert (result.exit_code, len(rows(result))) == (1, 5)
    assert "articles.jsonl:6" in result.stderr


def test_more_clusters_than_articles_is_refused(articles):
    with pytest.raises(UserError, match="5 articles cannot make 6"):
        run(articles, "-k", 6)


def test_a_matrix_is_clustered_under_its_row_names(tmp_path):
    (tmp_path / "m.mat.gz").write_bytes(gzip.compress(b"4 4 8\n1 2 2 1\n3 1 4 1\n1 1 2 1\n3 2 4 5\n"))
    assert list(rows(run(tmp_path / "m.mat.gz", "-k", 2))) == ["1", "2", "3", "4"]
    (tmp_path / "m.mat.rlabel").write_text("w\nx\ny\nz\n")
    found = rows(run(tmp_path / "m.mat.gz", "-k", 2, "--method", "bisecting"))
    assert found["w"] == found["y"] != found["x"] == found["z"]


@pytest.mark.parametrize(
    "text",
    ["3 4 3\n1 2 4 1\n\n2 5\n", "\ufeff3 4 3\r\n4 1\t1 2.0 \r\n\r\n2 5\r\n\r\n", "3 4\n2 0 0 1\n0 0 0 0\n0 5 0 0"],
)
def test_sparse_and_dense_matrices_read_alike(tmp_path, text):
    (tmp_path / "m.mat").write_bytes(text.encode())
    counts = cluto.read(tmp_path / "m.mat")
    named = [{term: n for term, n in zip(counts.vocabulary, row, strict=True) if n} for row in counts.matrix.toarray()]
    assert named == [{"1": 2, "4": 1}, {}, {"2": 5}]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Line 1 "),
        ("2 4 1\n1 2\n", "has 1 rows"),
        ("1 4 2\n1 2\n", "has 1 values"),
        ("1 4 1\n0 2\n", "Line 2 .* outside 1 to 4"),
        ("1 4 1\n1 x\n", "Line 2 .* not a number"),
        ("1 4 1\n1 nan\n", "Line 2 .* no term count"),
        ("1 4 1\n1 2 3\n", "Line 2 .* without a value"),
        ("1 4\n1 2 3\n", "Line 2 .* 4 values"),
    ],
)
def test_a_bad_matrix_is_refused_with_its_cause(tmp_path, text, message):
    (tmp_path / "m.mat").write_text(text)
    with pytest.raises(UserError, match=message):
        cluto.read(tmp_path / "m.mat")
