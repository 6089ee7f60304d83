import json

import pytest
from click.testing import CliRunner
from lxml import etree

from corpus import lexicons
from jobs.errors import UserError
from linking.commands import link

pytestmark = pytest.mark.once


def cltc_link(*arguments):
    return CliRunner().invoke(link, list(map(str, arguments)), catch_exceptions=False)


def test_build_run_and_score(dumps, tmp_path):
    assert cltc_link("build", "维基", dumps[0].parent).stdout.startswith("维基: 8 en, 5 zh pages")
    gold = [{"start": 1, "end": 3, "target": "1"}, {"start": 4, "end": 6, "target": "404"}]
    (tmp_path / "tests.jsonl").write_text(json.dumps({"id": "a", "lang": "zh", "text": "看长江的大桥", "gold": gold}))
    run = cltc_link("run", "维基", tmp_path / "tests.jsonl").stdout
    assert json.loads(run) == {"id": "a", "links": [gold[0] | {"score": pytest.approx(0.7, abs=0.29)}]}
    (tmp_path / "run.jsonl").write_text(run)
    scores = json.loads(cltc_link("score", tmp_path / "run.jsonl", tmp_path / "tests.jsonl", "--json").stdout)
    assert (scores["file_to_file"]["LMAP"], scores["anchor_to_file"]["P@5"]) == (0.5, 0.2)


def test_a_bad_article_is_reported_and_the_others_are_linked(shelf, tmp_path):
    rows = [{"id": "k", "lang": "ko", "text": "한국어"}, {"id": "a", "lang": "zh", "text": "长江"}]
    (tmp_path / "a.jsonl").write_text("\n".join([json.dumps(rows[0]), "{broken", json.dumps(rows[1])]))
    result = cltc_link("run", "wiki", tmp_path / "a.jsonl", "--titles")
    assert (result.exit_code, "a.jsonl:1" in result.stderr, "a.jsonl:2" in result.stderr) == (1, True, True)
    assert json.loads(result.stdout)["links"][0]["summary"] == "The Yangtze is the longest river in China."


def test_a_missing_index_is_named(dumps):
    with pytest.raises(UserError, match="no link index named nope"):
        cltc_link("run", "nope", dumps[0])


def test_a_submission_points_at_bytes_of_the_real_topics(shelf, data):
    topics = data / "links/ntcir10/topics/zh"
    root = etree.fromstring(cltc_link("run", "wiki", topics, "--format", "ntcir").stdout_bytes)
    assert (root.get("source_lang"), root.get("default_lang"), len(root.findall("topic"))) == ("zh", "en", 25)
    anchors = root.findall("topic/outgoing/anchor")
    assert len(anchors) > 10
    for anchor in anchors:
        raw = (topics / f"{anchor.getparent().getparent().get('file')}.xml").read_bytes()
        assert raw[int(anchor.get("offset")) :][: int(anchor.get("length"))].decode() == anchor.get("name")


def test_titles_make_a_lexicon(shelf, tmp_path):
    (tmp_path / "titles.csv").write_bytes(cltc_link("titles", "wiki").stdout_bytes)
    assert lexicons.load(tmp_path / "titles.csv").translations("上海市")[0] == "Shanghai"
