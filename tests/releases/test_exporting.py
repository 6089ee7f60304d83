import csv
import errno
import hashlib
import json
import subprocess
import sys

import pytest
from lxml import etree

from corpus.models import Article
from jobs.errors import UserError
from releases import output
from releases.writers.paper import PaperXmlWriter

FINAL = [
    *(("1", "T00", "Y"), ("1", "T01", "Y"), ("1", "T02", "N"), ("1", "T03", "I"), ("1", "T04", "Y")),
    *(("2", "T00", "N"), ("2", "T08", "Y"), ("2", "T09", "Y"), ("2", "T10", "Y"), ("2", "T11", "Y")),
]


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def triples(labels):
    return [(label["topic_id"], label["article_id"], label["label"]) for label in labels]


def assert_valid(folder):
    schema = etree.XMLSchema(file=folder / "cltc.xsd")
    for file in folder.rglob("*.xml"):
        schema.assertValid(etree.parse(file))


def test_each_format_holds_exactly_the_final_labels(labelled, export, rows):
    folder = export(labelled)
    assert triples(rows(folder / "labels.jsonl")) == triples(table(folder / "labels.csv")) == FINAL
    assert [
        (article.getparent().findtext("topic_id"), article.findtext("article_id"), article.findtext("article_label"))
        for article in etree.parse(folder / "relations.xml").iter("article")
    ] == FINAL
    grades = {"Y": 1, "N": 0, "I": -1}
    assert (folder / "topics.qrels").read_text().splitlines() == [f"{t} 0 {a} {grades[y]}" for t, a, y in FINAL]
    assert [article["id"] for article in rows(folder / "articles.jsonl")] == sorted({id for _, id, _ in FINAL})
    assert not (folder / "annotations.csv").exists()


def test_the_xml_validates_and_its_paths_name_topics_and_articles(labelled, export):
    folder = export(labelled)
    assert_valid(folder)
    topic = etree.parse(folder / etree.parse(folder / "topics.xml").findtext("topic/topic_path"))
    assert topic.xpath("//topic_keywords[@lang='zh']/keyword/text()") == ["河流", "污染"]
    assert topic.xpath("//topic_keywords[@lang='en']/keyword/text()") == ["river", "pollution"]
    for relation in etree.parse(folder / "relations.xml").iter("article"):
        article = etree.parse(folder / relation.findtext("article_path"))
        assert article.findtext("article_text") == Article.objects.get(uid=relation.findtext("article_id")).text


def test_the_matrix_counts_the_terms_of_the_related_articles(labelled, export):
    folder = export(labelled)
    header, *matrix = [list(map(int, line.split())) for line in (folder / "corpus.mat").read_text().splitlines()]
    ids, classes, terms = (
        (folder / f"corpus.mat.{part}").read_text().split() for part in ("rlabel", "rclass", "clabel")
    )
    assert sorted(zip(classes, ids, strict=True)) == [(topic, id) for topic, id, label in FINAL if label == "Y"]
    assert header == [7, len(terms), sum(map(len, matrix)) // 2]
    row = matrix[ids.index("T01")]  # "River report 1" and "Factory 1 polluted the river."
    counts = {terms[column - 1]: count for column, count in zip(row[::2], row[1::2], strict=True)}
    assert (counts["river"], counts["pollut"], counts.get("the")) == (2, 1, None)


def test_the_manifest_and_the_card_account_for_everything(labelled, export, files_of):
    labelled.guidelines = "Read the whole article."
    files = files_of(export(labelled))
    manifest = json.loads(files.pop("manifest.json"))
    assert manifest["sha256"] == {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    assert manifest["counts"]["labels"] == {"Y": 7, "N": 2, "I": 1}
    assert list(manifest["left_out"].values()) == [1, 1, 1, 0, 0]
    assert manifest["agreement"]["overall"]["estimates"]["observed"]["value"] == pytest.approx(10 / 11)
    card = files["README.md"].decode()
    for fact in ("| Related articles | 4 | 3 | 7 |", "0.909", "Read the whole", "outside those clusters | 4 | 1 | 0 |"):
        assert fact in card


def test_the_same_state_gives_the_same_bytes(labelled, export, files_of):
    assert files_of(export(labelled, annotators=True)) == files_of(export(labelled, annotators=True))


@pytest.mark.blindness
def test_annotators_labels_have_pseudonyms_and_none_from_unfinished_work(labelled, export, files_of):
    folder = export(labelled, annotators=True)
    given = {}
    for row in table(folder / "annotations.csv"):
        given[row["annotator"]] = given.get(row["annotator"], "") + row["label"]
    assert sorted(given) == ["A1", "A2"]
    assert sorted(given.values()) == ["YYNINNYYYY", "YYNIYNYYYY"]
    everything = b"".join(files_of(folder).values())
    assert not any(secret in everything for secret in (b"annotator-", b"private note", b"T05", b"T07"))


def test_a_subset_is_seeded_and_balanced(labelled, export, rows):
    draws = [
        rows(export(labelled, ["jsonl"], topics=1, max_articles=2, seed=n) / "labels.jsonl") for n in (0, *range(6))
    ]
    assert draws[0] == draws[1]
    assert {draw[0]["topic_id"] for draw in draws} == {"1", "2"}
    for draw in draws:
        assert sorted((label["lang"], label["label"]) for label in draw) == [("en", "Y"), ("zh", "Y")]
    with pytest.raises(UserError, match="You asked for 3 topics"):
        export(labelled, topics=3)


def test_an_ids_only_release_has_no_text(labelled, export, files_of):
    folder = export(labelled, ["xml", "csv", "qrels"], ids_only=True)
    assert_valid(folder)
    everything = b"".join(files_of(folder).values()).decode()
    assert not any(words in everything for words in ("Factory", "River report", "工厂"))
    with pytest.raises(UserError, match="CLUTO"):
        export(labelled, ["cluto"], ids_only=True)


def test_no_character_breaks_a_release_and_no_id_leaves_it(labelled, export, rows):
    text = '=cmd|"/c"!A1 ]]> <b>&amp; \x01\x0b\r\n\u2028\x85\uffff 𠀀'
    ids = ["../../out", "/etc/x", "a b", "CON", "中文" * 100, "-1", "..", "A?", "A*"]
    for id, old in zip(ids, sorted({id for _, id, _ in FINAL}), strict=True):
        Article.objects.filter(uid=old).update(uid=id, original_id=id, title=text, text=text, source="@" + text)
    labelled.topics.filter(number=1).update(external_id="../t 1", name_en=text, keywords_en=[text], scope=text)
    folder = export(labelled)

    assert_valid(folder)
    assert list(folder.parent.iterdir()) == [folder]
    assert len(list(folder.glob("articles/*/*.xml"))) == len(ids)
    assert {(row["id"], row["text"]) for row in rows(folder / "articles.jsonl")} == {(id, text) for id in ids}
    assert {len(line.split()) for line in (folder / "topics.qrels").read_text().splitlines()} == {4}
    cells = [cell for file in folder.glob("*.csv") for row in table(file) for cell in row.values()]
    assert "'" + text in cells
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert " <b>" not in (folder / "README.md").read_text()


def test_dropped_topics_and_empty_projects(labelled, export, rows):
    labelled.topics.filter(number=1).update(dropped=True)
    assert triples(rows(export(labelled) / "labels.jsonl")) == FINAL[5:]
    labelled.topics.update(dropped=True)
    with pytest.raises(UserError, match="no final labels"):
        export(labelled)


def test_a_full_disk_leaves_nothing(labelled, export, monkeypatch, tmp_path_factory):
    def full(writer):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(PaperXmlWriter, "finish", full)
    with pytest.raises(OSError, match="No space"):
        export(labelled)
    assert list((tmp_path_factory.getbasetemp() / "exportcurrent").iterdir()) == []


def test_a_killed_export_leaves_no_release_and_the_next_clears_up(tmp_path):
    dying = (
        "import os, sys, pathlib; from releases.output import to_folder\n"
        "with to_folder(pathlib.Path(sys.argv[1])) as files: files.add('half', b''); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", dying, tmp_path / "release"]).returncode == 9
    assert not (tmp_path / "release").exists()
    with output.to_folder(tmp_path / "release") as files:
        files.add("whole", b"")
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["release", "whole"]


def test_only_an_empty_folder_is_written_to(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with output.to_folder(tmp_path) as files:
        files.add("first", b"")
    with pytest.raises(UserError, match="not an empty folder"), output.to_folder(tmp_path):
        pass
    assert [path.name for path in tmp_path.cwd().iterdir()] == ["first"]
