import errno
import gzip
import json
import shutil
import zipfile
from datetime import timedelta
from pathlib import Path
from threading import Thread

import pytest
from click.testing import CliRunner
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from annotation import access
from annotation.models import Event, Project, Round
from annotation.services import members, projects, rounds, topics
from corpus.importing.services import import_paths
from corpus.models import Article, Batch
from corpus.search import indexer
from jobs import console, recovery
from jobs.errors import UserError
from jobs.models import Job
from releases.commands import project_import
from releases.services import restoring, uploads
from tests.support.cast import label, new_round, signed_in

STORY = " ".join(f"Inspectors found that outlet {n} of the paper mill had fouled the river." for n in range(12))
ARTICLES = [
    {
        "id": "A",
        "title": "河流污染",
        "text": " 水质变差。\x01\n\n",
        "date": "2004-07-01",
        "source": "xin",
        "type": "story",
    },
    {"id": "B", "text": "The first text of this id."},
    {"id": "B", "text": "Another text with the same id."},
    {"id": "C 1", "title": "Mill fined", "text": STORY},
    {"id": "D", "title": "Mill fined", "text": STORY},
]


@pytest.fixture
def run(db, monkeypatch):
    """Return a function that runs `cltc project import`, and returns the newest project."""
    monkeypatch.setattr(console, "open_site", lambda: None)

    def run(*arguments):
        CliRunner().invoke(project_import, list(map(str, arguments)), catch_exceptions=False)
        return Project.objects.latest("pk")

    return run


@pytest.fixture
def store(db, tmp_path):
    def store(articles):
        (tmp_path / "articles.jsonl").write_text("\n".join(map(json.dumps, articles)))
        import_paths([tmp_path / "articles.jsonl"])

    return store


@pytest.fixture
def original(cast, store):
    """Topic 2 of two: A is Y, the second B is N, and C 1 is Y with its copy D."""
    store(ARTICLES)
    project = projects.create("Rivers")
    project.guidelines, project.distances = "Read it all.", {"NY": 0.9}
    for user in (cast.first, cast.second):
        members.add(project, user, "annotator")
    topics.create(project, scope="Never labelled.")
    topic = topics.create(project, scope="Rivers.", name_zh="河流", keywords_en=["river", "paper mill"])
    round = new_round(topic, Article.objects.exclude(uid="B").order_by("pk"), [cast.first, cast.second])
    for user in (cast.first, cast.second):
        label(round, user, "YNY")
    return project


@pytest.fixture
def another_site(transactional_db, settings, tmp_path):
    def move():
        call_command("flush", interactive=False)
        settings.CLTC_HOME = tmp_path / "another"
        settings.CLTC_HOME.mkdir()

    return move


@pytest.fixture
def corpus_files(files_of):
    return lambda folder: files_of(folder) | {"manifest.json": None, "README.md": None}


def finals(project):
    return sorted(access.final_candidates(project).values_list("topic__name_en", "article__uid", "final"))


def test_export_import_and_export_give_the_same_corpus_files(another_site, original, export, run, corpus_files, rows):
    release = export(original)
    assert [label["copies"] for label in rows(release / "labels.jsonl")] == [[], [], ["D"]]
    another_site()
    project = run(release)
    assert (project.name, project.guidelines, project.distances) == ("Rivers", "Read it all.", {"NY": 0.9})
    assert corpus_files(export(project)) == corpus_files(release)
    assert topics.create(project, scope="A new one.").number == 3


def test_an_ids_only_release_is_restored_by_original_id_and_text(another_site, original, export, run, store):
    release = export(original, ["xml"], ids_only=True)
    another_site()
    store(ARTICLES[::-1][:4])
    with pytest.raises(UserError, match=r"lacks labelled articles.*: A \(1 in all\)"):
        run(release)
    assert not Project.objects.exists()
    store(ARTICLES)
    unrelated = access.final_candidates(run(release)).get(final="N").article
    assert (unrelated.uid, unrelated.text) == ("B", "Another text with the same id.")


def test_the_same_site_reuses_its_articles_and_needs_a_new_name(original, export, files_of, run, tmp_path):
    original.save()
    with zipfile.ZipFile(packed := tmp_path / "again.zip", "w") as archive:
        for name, content in files_of(export(original).parent).items():
            archive.writestr(name.replace("/", "\\"), content)  # As Windows PowerShell packs a folder.
    with pytest.raises(UserError, match="another name"):
        run(packed)
    packed.write_bytes(gzip.compress(packed.read_bytes()))
    assert finals(run(packed, "--name", "Check")) == finals(original)
    assert Article.objects.count() == len(ARTICLES)


@pytest.mark.parametrize(
    ("file", "old", "new", "options", "cause"),
    [
        ("relations.xml", ">N<", ">Y<", [], "relations.xml has changed"),
        ("manifest.json", '"format_version": 1', '"format_version": 2', [], "Upgrade CLTC"),
        ("manifest.json", '"cltc.xsd"', '"../release/cltc.xsd"', [], "lacks its file"),
        ("manifest.json", '"project"', '"other"', [], "manifest.json is damaged"),
        ("labels.jsonl", '"N"', '"U"', ["--skip-checksums"], "Line 2 of labels.jsonl"),
        ("topics.jsonl", '"river"', r'"\u0000"', ["--skip-checksums"], "Line 1 of topics.jsonl"),
        ("topics.jsonl", '"river"', "7", ["--skip-checksums"], "Line 1 of topics.jsonl .*keywords_en"),
    ],
)
def test_a_changed_release_is_refused_whole(original, export, run, file, old, new, options, cause):
    path = export(original) / file
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(UserError, match=cause):
        run(path.parent, "--name", "Check", *options)
    assert Project.objects.count() == 1


def test_a_release_that_was_saved_in_another_encoding_says_so(original, export, run):
    path = export(original) / "topics.jsonl"
    path.write_text(path.read_text(), "gb18030")
    with pytest.raises(UserError, match=r"Line 1 of topics\.jsonl is not UTF-8"):
        run(path.parent, "--name", "Check", "--skip-checksums")


@pytest.fixture
def second_round_calls(store, tmp_path, monkeypatch):
    """Return a function that takes what to call before the second round is stored, and returns the qrels to import."""
    store(ARTICLES)
    (tmp_path / "qrels").write_text("1 0 A 1\n1 0 B 0\n2 0 A 0\n")
    monkeypatch.setattr(restoring, "LABELS_AT_ONCE", 1)
    create = rounds.create_imported

    def second_round_calls(function):
        calls = iter([bool, function])
        monkeypatch.setattr(rounds, "create_imported", lambda *a, **k: (next(calls, bool)(), create(*a, **k))[1])
        return tmp_path / "qrels"

    return second_round_calls


def test_rounds_are_committed_one_by_one_and_seen_only_together(transactional_db, cast, run, second_round_calls):
    def look():
        seen.append((Round.objects.count(), access.supervised_projects(cast.admin).count()))
        connection.close()

    def from_another_connection():
        (other := Thread(target=look)).start()
        other.join()

    seen = []
    project = run(second_round_calls(from_another_connection))
    assert seen == [(1, 0)]
    assert list(access.supervised_projects(cast.admin)) == [project]
    assert finals(project) == [("1", "A", "Y"), ("1", "B", "N"), ("2", "A", "N")]


def test_a_failure_midway_leaves_nothing(run, second_round_calls):
    def fill_the_disk():
        raise OSError(errno.ENOSPC, "")

    with pytest.raises(UserError, match="disk is full"):
        run(second_round_calls(fill_the_disk))
    assert (Project.objects.count(), Round.objects.count(), Event.unblinded.count()) == (0, 0, 0)


@pytest.mark.parametrize(("lease_left", "projects_left"), [(-1, 1), (60, 2)])
def test_the_next_import_removes_the_draft_of_a_killed_one_only(run, second_round_calls, lease_left, projects_left):
    qrels = second_round_calls(bool)
    other = Job.objects.create(state="running", lease_until=timezone.now() + timedelta(seconds=lease_left))
    projects.update(run(qrels, "--name", "Half"), draft_of=other)
    run(qrels)
    assert Project.objects.count() == projects_left


def test_the_site_removes_the_draft_of_a_killed_command(run, second_round_calls, run_jobs):
    killed = Job.objects.create(kind="project_import_path", state="running", lease_until=timezone.now())
    projects.update(run(second_round_calls(bool)), draft_of=killed)
    recovery.sweep()
    run_jobs()
    assert not Project.objects.exists()


def test_qrels_become_final_labels_and_export_as_they_were(store, run, export, tmp_path):
    store(ARTICLES)
    qrels = "0 0 A 1\n301 0 A 0\n301 0 C%201 1\nrain 0 B -1\n"
    (tmp_path / "topics.qrels").write_text(qrels + "301 0 A 0\n")
    project = run(tmp_path)
    assert finals(project) == [("0", "A", "Y"), ("301", "A", "N"), ("301", "C 1", "Y"), ("rain", "B", "I")]
    assert (export(project) / "topics.qrels").read_text() == qrels


def test_a_tdt_table_with_an_article_that_the_site_lacks(store, run, tmp_path):
    store(ARTICLES)
    (table := tmp_path / "table").write_text("<ONTOPIC topicid=7 level=YES docno=A>\n<ONTOPIC topicid=7 docno=Z>\n")
    with pytest.raises(UserError, match="--skip-missing"):
        run(table)
    assert finals(run(table, "--skip-missing")) == [("7", "A", "Y")]


def test_contradictory_judgments_name_their_lines(run, tmp_path):
    (tmp_path / "qrels").write_text("1 0 A 1\n1 0 B 1\n1 0 A 0\n")
    with pytest.raises(UserError, match="qrels:1 and qrels:3 give A different labels"):
        run(tmp_path / "qrels")


def test_an_uploaded_release_brings_its_articles(another_site, original, export, run_jobs, tmp_path):
    expected = finals(original)
    packed = shutil.make_archive(tmp_path / "release", "zip", export(original))
    another_site()
    admin = signed_in(User.objects.create_superuser("admin"))
    with Path(packed).open("rb") as file:
        job = admin.post("/api/projects/import/", {"file": file}).json()
    run_jobs()
    job = admin.get(f"/api/jobs/{job['id']}/").json()
    assert (job["state"], job["error"]) == ("done", None)
    assert finals(Project.objects.get(pk=job["result"]["project_id"])) == expected
    assert "Rivers" in admin.get("/projects/import/").text


def test_an_upload_whose_worker_died_among_its_articles_is_taken_up_again(
    another_site, original, export, run_jobs, tmp_path, monkeypatch
):
    def die(*args, **options):
        raise SystemExit

    expected = finals(original)
    packed = Path(shutil.make_archive(tmp_path / "release", "zip", export(original)))
    another_site()
    job = uploads.start(
        SimpleUploadedFile("release.zip", packed.read_bytes()),
        by=User.objects.create_superuser("admin"),
        name="",
        skip_missing=False,
    )
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(indexer, "index_some", die)
        run_jobs()
    assert Article.objects.exists()
    Job.objects.filter(pk=job.pk).update(state="queued")
    run_jobs()
    assert finals(Project.objects.get()) == expected
    assert list(Batch.objects.values_list("ready", flat=True)) == [True]
