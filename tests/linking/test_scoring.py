import json

import pytest

from jobs.errors import UserError
from linking import runs, scoring
from linking.scoring import AnchoredLink

pytestmark = pytest.mark.once


def anchored(*links):
    return [AnchoredLink((start, start + 1), target) for start, target in links]


def test_file_to_file_on_a_worked_example():
    scores = scoring.file_to_file("AXBAYC", set("ABCD"))
    expected = {"LMAP": (1 + 2 / 3 + 3 / 5) / 4, "R-Prec": 0.5, "P@5": 0.6, "P@10": 0.3, "P@250": 3 / 250}
    assert {measure: scores[measure] for measure in expected} == pytest.approx(expected)


def test_an_unknown_anchor_takes_up_a_rank():
    scores = scoring.anchor_to_file(anchored((1, "A"), (9, "B"), (3, "C")), set(anchored((1, "A"), (2, "B"), (3, "C"))))
    assert (scores["LMAP"], scores["R-Prec"]) == pytest.approx(((1 + 2 / 3) / 3, 2 / 3))


def test_an_anchor_earns_the_share_of_its_first_five_targets_that_are_right():
    run = anchored(*((1, target) for target in "AXYZBC"))
    assert scoring.anchor_to_file(run, set(anchored((1, "A"), (1, "B"), (1, "C"))))["LMAP"] == pytest.approx(2 / 5)


def test_anchors_past_the_limit_do_not_count():
    run = {"t": anchored(*((n, str(n)) for n in range(251)))}
    assert scoring.mean_file_to_file(run, {"t": anchored((0, "249"))})["LMAP"] == pytest.approx(1 / 250)
    assert scoring.mean_file_to_file(run, {"t": anchored((0, "250"))})["LMAP"] == 0


def test_a_topic_that_the_run_lacks_scores_nothing_unless_only_submitted_ones_count():
    run, gold = runs.Links({"a": anchored((1, "A"))}, False), runs.Links(dict.fromkeys("ab", anchored((1, "A"))), False)
    scores, [remark] = runs.score(run, gold)
    assert (scores["file_to_file"]["LMAP"], remark[:10]) == (0.5, "1 of the 2")
    assert runs.score(run, gold, submitted=True)[0]["file_to_file"]["LMAP"] == 1
    with pytest.raises(UserError, match="same ids"):
        runs.score(runs.Links({"c": []}, False), gold)


def test_manual_qrels_score_anchors_only_in_the_same_units(tmp_path):
    files = {
        "qrels": '<ltwResultsetType><ltw_Topic id="1"><outgoingLinks><outLink aoffset="640" alength="6">2</outLink>'
        "</outgoingLinks><incomingLinks><outLink>3</outLink></incomingLinks></ltw_Topic></ltwResultsetType>",
        "xml": '<crosslink-submission><topic file="1"><outgoing>'
        '<anchor offset="9" length="6"><tofile>2</tofile></anchor>'
        '<anchor offset="640" length="6"><tofile> 2 </tofile></anchor></outgoing></topic></crosslink-submission>',
        "jsonl": '{"id": 1, "links": [{"start": 640, "end": 646, "target": 2}]}',
    }
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    qrels, submission, lines = (runs.read(tmp_path / name) for name in files)
    scores, _ = runs.score(submission, qrels)
    assert (scores["file_to_file"]["LMAP"], scores["anchor_to_file"]["LMAP"]) == (1, 0.5)
    assert runs.score(lines, qrels)[0]["anchor_to_file"] is None


@pytest.mark.parametrize(("task", "topics", "links"), [("C2E", 25, 1481), ("J2E", 26, 1957), ("E2C", 25, 1345)])
def test_the_real_ground_truth(data, tmp_path, task, topics, links):
    gold = runs.read(data / f"links/ntcir10/qrels/A2FWikiGroundTruthResultSet-{task}.xml")
    assert (len(gold.topics), sum(map(len, gold.topics.values()))) == (topics, links)
    rows = ({"id": topic, "links": [link.target for link in links]} for topic, links in gold.topics.items())
    (tmp_path / "run").write_text("\n".join(map(json.dumps, rows)))
    scores, _ = runs.score(runs.read(tmp_path / "run"), gold)
    assert (scores["file_to_file"]["LMAP"], scores["anchor_to_file"]) == (1, None)
