"""The evaluation as users reach it: the command, the job, the page and the API."""

import csv
import json
import re
import shutil

import pytest
from click.testing import CliRunner

from annotation.services import rounds, topics
from corpus.models import Article, Batch
from discovery.evaluate_command import evaluate
from discovery.services import evaluating
from jobs import queueing, running
from jobs.errors import UserError
from jobs.models import Job
from tests.support.cast import signed_in

# Three topics with no word in common, which any method must tell apart perfectly.
WORDS = {
    "rivers": ("河流 污染 水质 工厂", "river pollution water factory"),
    "football": ("足球 比赛 球队 冠军", "football match team champion"),
    "banks": ("银行 利率 贷款 货币", "bank interest loan currency"),
}
RECORDS = [
    {"id": f"{topic}-{lang}-{n}", "lang": lang, "topic": topic, "text": " ".join([*words, words[n]])}
    for topic, both in WORDS.items()
    for lang, words in zip(("zh", "en"), map(str.split, both), strict=True)
    for n in range(4)
]
PERFECT = pytest.approx({"entropy": 0, "purity": 1, "nmi": 1})


def scores(result):
    return {measure: result[measure] for measure in ("entropy", "purity", "nmi")}


@pytest.fixture
def run(tmp_path):
    def run(records, *options):
        (tmp_path / "articles.jsonl").write_text("\n".join(map(json.dumps, records)))
        arguments = [tmp_path / "articles.jsonl", "--out", tmp_path / "out", "--method", "default", *options]
        return CliRunner().invoke(evaluate, list(map(str, arguments)), catch_exceptions=False)

    return run


@pytest.mark.once
def test_a_file_gives_tables_and_says_what_was_left_out(run, tmp_path):
    extra = [{**RECORDS[0], "id": "both", "topic": ["rivers", "banks"]}, {**RECORDS[0], "id": "none", "topic": None}]
    done = run(RECORDS + extra, "--no-sweeps", "--seeds", 2)
    assert done.exit_code == 0
    assert "24 articles in 3 topics.\nLeft out: 1 in several topics, and 1 in none." in done.stdout
    assert "0.000 ± 0.000   1.000 ± 0.000" in done.stdout
    assert len((tmp_path / "out/runs.csv").read_text().splitlines()) == 3


@pytest.mark.once
def test_qrels_replace_the_files_own_topics(run, tmp_path):
    qrels = tmp_path / "topics.qrels"
    qrels.write_text("".join(f"{r['topic']} 0 {r['id']} {int(r['topic'] != 'banks')}\n" for r in RECORDS))
    outcome = json.loads(run(RECORDS, "--qrels", qrels, "--no-sweeps", "--seeds", 1, "--json").stdout)
    assert (outcome["topics"], outcome["in_no_topic"], scores(outcome["results"][0])) == (2, 8, PERFECT)

    qrels.write_text("1 0 elsewhere 1\n")
    with pytest.raises(UserError, match="Do the ids match"):
        run(RECORDS, "--qrels", qrels)


@pytest.fixture
def finished_topics(project):
    batch = Batch.objects.create(name="Three topics")
    project.batches.add(batch)
    for name in WORDS:
        articles = Article.objects.bulk_create(
            Article(uid=r["id"], original_id=r["id"], batch=batch, lang=r["lang"], text=r["text"])
            for r in RECORDS
            if r["topic"] == name
        )
        candidates = rounds.prepare(project, [rounds.Pick(article.pk, "imported") for article in articles])
        labels = [(candidate, "N" if candidate.article.uid.endswith("3") else "Y") for candidate in candidates]
        rounds.create_imported(topics.create(project, scope=name), labels)
    return project


def test_the_page_runs_the_job_and_serves_its_figures(finished_topics, cast, run_jobs):
    client, address = signed_in(cast.supervisor), f"/projects/{finished_topics.pk}/evaluation/"
    assert 'data-state="queued"' in client.post(address, {"seeds": 1, "sweeps": "on"}, follow=True).text
    run_jobs()
    job = evaluating.evaluations(finished_topics).get()
    page = client.get(address).text
    assert "18 articles in 3 topics" in page
    assert page.count("<figure") == 4
    in_chinese = re.search(r'<img src="(.*?figure-5.*?)"', client.get(address, HTTP_ACCEPT_LANGUAGE="zh").text)[1]
    assert "熵" in client.get(in_chinese).getvalue().decode()

    file = f"{address}{job.pk}/figure-8-purity-by-topics.csv"
    rows = csv.DictReader(client.get(file).getvalue().decode("utf-8-sig").splitlines())
    assert {row["topics"]: row["purity"] for row in rows if row["method"] == "default"} == {"2": "1.0", "3": "1.0"}
    assert client.get(f"{address}{job.pk}/..").status_code == 404
    for hidden in address, file, f"/api{address[:-1]}s/", f"/api{address[:-1]}s/{job.pk}/runs.csv":
        assert signed_in(cast.first).get(hidden).status_code == 404


def test_neither_the_order_of_cells_nor_later_labels_change_the_result(finished_topics, run_jobs):
    alone = evaluating.start(finished_topics, seeds=3, sweeps=False)
    run_jobs()
    shared = evaluating.start(finished_topics, seeds=3, sweeps=False)
    running.execute(shared.pk)
    finished_topics.topics.update(dropped=True)
    for cell in shared.parts.order_by("-pk"):
        running.execute(cell.pk)
    run_jobs()
    first, second = Job.objects.filter(pk__in=[alone.pk, shared.pk])
    assert len(first.result["results"]) == 9
    assert first.result == second.result


def test_the_api_starts_one_at_a_time_and_gives_the_scores(finished_topics, cast, run_jobs, home):
    client, address = signed_in(cast.supervisor), f"/api/projects/{finished_topics.pk}/evaluations/"
    wanted = {"seeds": 1, "sweeps": False, "methods": ["default"]}
    started = client.post(address, wanted, content_type="application/json")
    assert started.status_code == 202
    assert client.post(address, wanted, content_type="application/json").status_code == 409
    run_jobs()
    shutil.rmtree(home / "evaluations")  # as after a restore
    found = client.get(f"{address}{started.json()['id']}/").json()
    assert (found["state"], found["files"], found["points"][0]["mean"]) == ("done", ["runs.csv"], PERFECT)


def test_a_cancelled_evaluation_leaves_no_snapshot_behind(finished_topics, home):
    job = evaluating.start(finished_topics, seeds=1, sweeps=False)
    running.execute(job.pk)
    assert list(home.glob("evaluations/*.npz"))
    queueing.cancel(job)
    evaluating.start(finished_topics, seeds=1, sweeps=False)
    assert not list(home.glob("evaluations/*.npz"))


def test_a_project_without_two_finished_topics_is_told_so(project, cast):
    client = signed_in(cast.supervisor)
    assert "needs at least two topics" in client.get(f"/projects/{project.pk}/evaluation/").text
    assert client.post(f"/api/projects/{project.pk}/evaluations/").status_code == 409
