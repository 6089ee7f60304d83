import json

import pytest
from click.testing import CliRunner
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.models import Round
from annotation.services import projects
from corpus.models import Article
from discovery import commands
from discovery.models import Cluster
from discovery.services import lexicon_files, listing, options, starting
from jobs import running
from jobs.models import Job
from tests.discovery.sample_project import TOPIC_OF, about, accept, discovered, judge, majority, sample  # noqa: F401
from tests.support.cast import reviewable_labels, signed_in

# ruff: noqa: F811


@pytest.fixture
def api(project_id, cast):
    client = signed_in(cast.supervisor)

    def call(path, body=None, method=None, status=200):
        send = getattr(client, method or ("get" if body is None else "post"))
        reply = send(f"/api/projects/{project_id}/{path}", body, content_type="application/json")
        assert reply.status_code == status, reply.text
        return reply.json()

    return call


@pytest.fixture
def project_id(discovered):
    return discovered.pk


def run(command, *args):
    done = CliRunner().invoke(command, args, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def clustered(project):
    return sorted(pk for cluster in Cluster.objects.filter(proposal__project=project) for pk in cluster.article_ids)


def test_the_commands_pair_like_with_like_repeatably_and_expand_what_is_due(sample, cast, run_jobs, monkeypatch):
    monkeypatch.setattr("jobs.console.open_site", lambda: None)
    printed = run(commands.discover, "Sample", "--seed", "3", "--json")
    assert run(commands.discover, "Sample", "--seed", "3", "--json") == printed
    found = json.loads(printed)
    assert [one["score"] for one in found] == sorted((one["score"] for one in found), reverse=True)
    subjects = [(majority(one["articles"]["zh"]), majority(one["articles"]["en"])) for one in found]
    assert len({zh for zh, en in subjects if zh and zh == en}) >= 6
    assert len(clustered(sample)) == 194  # The six copies are left out.

    options.update(sample, automatic=False)
    judge(accept(sample, "tomb", run_jobs).rounds.get(), cast, "ancient-tombs")
    accept(sample, "rocket", run_jobs)
    due, busy = run(commands.expand, "Sample").splitlines()
    assert due.endswith("Round 2 has 10 candidates.") and busy.endswith("A round is still being labelled.")
    assert "Round 2 has" in run(commands.expand, "Sample", "--topic", "2")


def test_discovering_again_keeps_topics_labels_and_verdicts(discovered, cast, run_jobs, api):
    options.update(discovered, automatic=False)
    topic = accept(discovered, "inflation", run_jobs)
    judge(topic.rounds.get(), cast, "interest-rates")
    rejected = about(discovered, "football").code
    api("proposals/reject/", {"proposals": [rejected]})
    labels = set(reviewable_labels(discovered).values_list("pk", "value"))

    Job.objects.filter(kind__in=["discover", "first_rounds"]).update(state="queued")
    run_jobs()
    assert [one["id"] for one in api("proposals/?shelf=rejected")["results"]] == [rejected]
    assert [one["topic"] for one in api("proposals/?words=inflation")["results"]] == [topic.pk]
    assert (Round.objects.count(), len(clustered(discovered))) == (1, 194)

    api("discovery/", {"clusters": 20, "sample_size": 90}, status=202)
    run_jobs()
    assert discovered.surveys.order_by("pk").values_list("sampled", "stories").last() == (180, 194)
    assert {one["resembles"] for one in api("proposals/?words=inflation")["results"] if not one["topic"]} == {topic.pk}
    assert set(reviewable_labels(discovered).values_list("pk", "value")) == labels
    assert api("discovery/options/")["clusters"] is None


def test_regrouping_moves_clusters_and_loses_no_article(discovered, api):
    before = clustered(discovered)
    tombs, rockets = (api(f"proposals/{about(discovered, word).code}/") for word in ("tomb", "rocket"))

    crossed, *left = api("proposals/pair/", {"zh": tombs["id"], "en": rockets["id"]})
    assert crossed["clusters"] == {"zh": tombs["clusters"]["zh"], "en": rockets["clusters"]["en"]}
    assert crossed["score"] < tombs["score"] and [one["score"] for one in left] == [None, None]
    chinese, _ = api("proposals/unpair/", {"proposals": [crossed["id"]]})
    (again,) = api("proposals/merge/", {"proposals": [chinese["id"], left[0]["id"]]})
    assert (again["id"], again["score"]) == (tombs["id"], pytest.approx(tombs["score"], abs=1e-4))

    flu = api(f"proposals/{about(discovered, 'poultry').code}/")
    (merged,) = api("proposals/merge/", {"proposals": [tombs["id"], flu["id"]]})
    articles = api(f"proposals/{merged['id']}/")["articles"]["en"]
    assert sorted(articles) == sorted(tombs["articles"]["en"] + flu["articles"]["en"])
    assert {TOPIC_OF[uid] for uid in articles[:2]} == {"ancient-tombs", "bird-flu"}
    assert sum(merged["clusters"]["en"]["timeline"]) == len(articles)
    assert clustered(discovered) == before
    assert "may have replaced it" in api("proposals/reject/", {"proposals": [flu["id"]]}, status=409)["detail"]


def test_accepting_is_all_or_none_and_seats_the_annotators(discovered, api, run_jobs):
    first, second = ({"id": about(discovered, word).code, "scope": "A scope."} for word in ("tomb", "rocket"))
    api("proposals/accept/", {"proposals": [first, second | {"scope": " "}]}, status=400)
    api("proposals/accept/", {"proposals": [first], "annotators": ["supervisor"]}, status=400)
    api("proposals/accept/", {"proposals": [first, second | {"id": "gone"}]}, status=409)
    assert not discovered.topics.exists()

    reply = api("proposals/accept/", {"proposals": [first], "annotators": ["annotator-1", "annotator-2"]}, status=202)
    running.execute(reply["job"]["id"])
    round = Round.objects.get(topic=reply["topics"][0])
    offered = listing.article_uids(round.topic.proposal)
    assert {one.article.uid for one in round.candidates.all()} == {*offered["zh"], *offered["en"]}
    assert sorted(str(one.member) for one in round.assignments.all()) == ["annotator-1", "annotator-2"]
    api("proposals/accept/", {"proposals": [first]}, status=409)
    api("proposals/merge/", {"proposals": [first["id"], second["id"]]}, status=409)

    reply = api("proposals/accept/", {"proposals": [second]}, status=202)
    Job.objects.filter(pk=reply["job"]["id"]).update(state="cancelled")
    expansion = f"topics/{reply['topics'][0]}/expansion/"
    assert api(expansion)["stage"] == "unbuilt"
    api(expansion, {}, status=202)
    run_jobs()
    assert [one["kind"] for one in api(expansion)["rounds"]] == ["first"]


@pytest.mark.parametrize("langs", [("zh",), ("en",), ("zh", "en")])
def test_a_selection_of_one_or_two_undated_articles_is_discovered(cast, articles, run_jobs, langs):
    kept = [next(article.pk for article in articles if article.lang == lang) for lang in langs]
    Article.objects.exclude(pk__in=kept).delete()
    Article.objects.update(date=None)
    project = projects.create("Tiny")
    job = starting.discovery(project, by=None)
    run_jobs()
    job.refresh_from_db()
    assert (job.state, job.error) == ("done", None)
    assert signed_in(cast.admin).get(f"/projects/{project.pk}/proposals/").status_code == 200


def test_a_lexicon_is_replaced_only_by_one_that_can_be_read(project, cast, home):
    client, url = signed_in(cast.supervisor), f"/projects/{project.pk}/proposals/options/lexicon/"
    glossary = "青岚江\tQinglan River\n"
    client.post(url, {"file": SimpleUploadedFile("名词.tsv", glossary.encode("gb18030")), "encoding": "gb18030"})
    refused = client.post(url, {"file": SimpleUploadedFile("other.tsv", glossary.encode("gb18030"))})
    assert refused.status_code == 400 and "encoding" in refused.text and str(home) not in refused.text
    assert lexicon_files.load(project).translations("青岚江") == ["Qinglan River"]
    assert lexicon_files.load(project, lambda _: [("东屿", "Dongyu")]).translations("东屿") == ["Dongyu"]
    assert len(list((home / "lexicons").iterdir())) == 1

    client.post(url, {"remove": ""})
    assert (lexicon_files.load(project).translations("青岚江"), list((home / "lexicons").iterdir())) == ([], [])


def test_options_are_checked_and_change_one_at_a_time(project, cast):
    client, url = signed_in(cast.supervisor), f"/api/projects/{project.pk}/discovery/options/"
    for body, status in (({"round_size": 50}, 200), ({"keyword_percent": 101}, 400), ({"automatic": False}, 200)):
        assert client.patch(url, body, content_type="application/json").status_code == status
    saved = client.get(url).json()
    assert (saved["round_size"], saved["keyword_percent"], saved["automatic"]) == (50, 20, False)
