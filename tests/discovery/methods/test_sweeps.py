import csv
import json

import numpy as np
import pytest

from discovery.evaluation import report, sweeps
from discovery.evaluation.labelled import LabelledSet
from jobs.errors import UserError

pytestmark = pytest.mark.once


def labelled_as(topics):
    return LabelledSet.from_terms(["word"] * len(topics), ["en"] * len(topics), topics)


def sizes(cells, sweep):
    return sorted({cell["size"] for cell in cells if cell["sweep"] == sweep})


def test_articles_in_several_topics_or_none_are_left_out_and_counted():
    labelled = labelled_as([["a"], ["a", "a"], ["b"], ["a", "b"], [], []])
    assert (labelled.sizes, labelled.in_several_topics, labelled.in_no_topic) == ([2, 1], 1, 2)
    with pytest.raises(UserError, match="at least two topics"):
        labelled_as([["a"], ["a", "b"]])


def test_a_set_of_the_papers_size_gets_the_papers_steps():
    cells = sweeps.plan(labelled_as([["0"]] * 1200 + [[str(topic)] for topic in range(160)]))
    assert sizes(cells, "articles") == [100, 200, 300, 400, 500, 600, 700, 800, 900, 1000]
    assert sizes(cells, "topics") == list(range(10, 151, 10))


def test_draws_are_capped_and_nested():
    labelled = labelled_as([[topic] for topic in "a" * 9 + "b" * 5 + "cd"])
    small, large = (sweeps.draw(labelled, {"sweep": "articles", "size": size, "seed": 1}) for size in (3, 6))
    assert np.bincount(labelled.topics[large]).tolist() == [6, 5, 1, 1]
    assert set(small) < set(large)
    assert len(set(labelled.topics[sweeps.draw(labelled, {"sweep": "topics", "size": 3, "seed": 1})])) == 3


def test_a_worker_gets_the_same_result_from_the_saved_set(news, tmp_path):
    labelled = LabelledSet.from_terms(news.terms, news.langs, [[topic] if topic else [] for topic in news.topics])
    labelled.save(tmp_path / "set.npz")
    cell = {"sweep": "topics", "size": 4, "seed": 2}
    results = sweeps.run_cell(LabelledSet.load(tmp_path / "set.npz"), cell)
    assert json.loads(json.dumps(results)) == sweeps.run_cell(labelled, cell)
    assert [(result["method"], result["topics"]) for result in results] == [
        ("default", 4),
        ("bisecting", 4),
        ("graph", 4),
    ]


def test_figures_come_with_their_means_and_deviations(tmp_path):
    run = {"sweep": "topics", "size": 10, "method": "graph", "articles": 50, "topics": 10, "purity": 0.5, "nmi": 0.5}
    report.write([run | {"seed": seed, "entropy": value} for seed, value in enumerate([0.1, 0.2, 0.3])], tmp_path)
    assert len(list(tmp_path.iterdir())) == 7
    with (tmp_path / "figure-7-entropy-by-topics.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[1] == ["10", "graph", "0.2", "0.1", "3"]
    assert (tmp_path / "figure-8-purity-by-topics.png").read_bytes().startswith(b"\x89PNG")
