import gzip
import json
import os
import random
from contextlib import suppress
from datetime import timedelta

import pytest
from django.utils import timezone

from corpus import analysis, tasks
from corpus.importing import intake, planning, services, storing
from corpus.importing.services import import_paths
from corpus.models import Analysis, Article, Batch
from corpus.search import indexer
from corpus.search.searching import search
from corpus.selection import Selection
from jobs import running
from jobs.errors import Conflict, UserError
from jobs.models import Job, Worker
from tests.support.cast import new_round

pytestmark = pytest.mark.django_db


def counts(batch):
    batch.refresh_from_db()
    return batch.imported, batch.already_present, batch.rejected


def reports(first, last):
    return [{"id": f"R{n}", "text": f"River report number {n}."} for n in range(first, last)]


def found(query):
    return search(query, Selection()).total


class Killed(BaseException):
    pass


def kill_at(monkeypatch, module, name, call):
    """Make the given call of a function end the import as a signal would, with no clean-up."""
    real, calls = getattr(module, name), []

    def mortal(*args, **options):
        calls.append(1)
        if len(calls) == call:
            raise Killed
        return real(*args, **options)

    monkeypatch.setattr(module, name, mortal)


def test_every_record_is_accounted_for(write):
    path = write("a.jsonl", [*reports(0, 3), "{broken", reports(0, 1)[0], {"id": "empty", "text": ""}])
    batch = import_paths([path])
    assert counts(batch) == (3, 1, 2)
    assert [(remark.file, remark.line) for remark in batch.remarks.all()] == [(str(path), 4), (str(path), 6)]
    assert counts(import_paths([path])) == (0, 4, 2)
    assert Article.objects.count() == found("river") == 3


def test_another_text_under_the_same_id_is_kept_apart_and_once(write):
    import_paths([write("a.jsonl", [{"id": "X", "text": "The first text."}])])
    second = write("b.jsonl", [{"id": "X", "text": "The second text."}])
    batch = import_paths([second])
    assert Article.objects.get(uid="X").text == "The first text."
    assert [(a.original_id, a.text) for a in batch.renamed()] == [("X", "The second text.")]
    assert counts(import_paths([second])) == (0, 1, 0)


@pytest.mark.parametrize("seed", range(5))
def test_parts_stored_in_any_order_give_the_result_of_reading_in_order(write, monkeypatch, seed):
    monkeypatch.setattr(planning, "_PART_FILES", 1)
    chance = random.Random(seed)
    files = [[(f"id{chance.randrange(6)}", f"Text {chance.choice('abc')}") for _ in range(8)] for _ in range(5)]
    paths = [
        write(f"{n}.jsonl", [{"id": uid, "text": text, "source": f"file{n}"} for uid, text in file])
        for n, file in enumerate(files)
    ]
    first_seen, holder = {}, {}
    for n, file in enumerate(files):
        for uid, text in file:
            first_seen.setdefault((uid, text), f"file{n}")
            holder.setdefault(uid, text)

    batch = intake.from_paths(paths)
    for part in chance.sample(list(batch.parts.all()), 5):
        storing.store(part, lambda: None)
    assert import_paths(paths) == batch

    stored = Article.objects.order_by("pk")
    assert [((a.original_id, a.text), a.source) for a in stored] == list(first_seen.items())
    assert {a.uid: a.text for a in stored if a.uid == a.original_id} == holder
    assert counts(batch) == (len(first_seen), 40 - len(first_seen), 0)
    assert found("text") == len(first_seen)


@pytest.mark.parametrize(
    ("module", "name"), [(storing, "_store_chunk"), (analysis, "analyse"), (indexer, "_add"), (indexer, "groupby")]
)
def test_a_killed_import_resumes_with_no_loss_and_no_doubles(write, monkeypatch, module, name):
    monkeypatch.setattr(indexer, "CHUNKS_PER_COMMIT", 2)
    path = write("a.jsonl", [*reports(0, 600), "{broken", *reports(600, 1100)])
    kill_at(monkeypatch, module, name, 2)
    with pytest.raises(Killed):
        import_paths([path])
    assert found("river") == Selection().articles().count() == 0

    assert counts(import_paths([path])) == (1100, 0, 1)
    assert Batch.objects.get().remarks.count() == 1
    assert found("river") == Article.objects.count() == Analysis.objects.count() == 1100


def test_a_part_delivered_twice_is_stored_once(write):
    batch = intake.from_paths([write("a.jsonl", reports(0, 5))])
    for part in [batch.parts.get(), batch.parts.get()]:
        storing.store(part, lambda: None)
    assert counts(batch) == (5, 0, 0)


def test_an_import_does_not_depend_on_an_unfinished_one(write, monkeypatch, run_jobs):
    abandoned = write("a.jsonl", reports(0, 10))
    kill_at(monkeypatch, services, "finish", 1)
    with pytest.raises(Killed):
        import_paths([abandoned])

    assert counts(import_paths([write("b.jsonl", reports(5, 15))])) == (10, 0, 0)
    assert found("river") == 10
    assert counts(import_paths([abandoned])) == (5, 5, 0)
    assert found("river") == Article.objects.count() == 15


def test_a_file_that_changed_is_not_resumed_by_counting(write, monkeypatch, run_jobs):
    kill_at(monkeypatch, storing, "_store_chunk", 2)
    with suppress(Killed):
        import_paths([write("a.jsonl", reports(0, 600))])
    write("a.jsonl", reports(100, 800))
    job = services.start(Batch.objects.get())
    run_jobs()
    job.refresh_from_db()
    assert "has changed" in job.error["text"]


def test_a_cut_off_gzip_keeps_what_was_whole(tmp_path):
    whole = gzip.compress("".join(json.dumps(record) + "\n" for record in reports(0, 2000)).encode())
    (tmp_path / "a.jsonl.gz").write_bytes(whole[: len(whole) // 2])
    batch = import_paths([tmp_path / "a.jsonl.gz"])
    assert 800 < batch.imported == found("river") < 1200
    assert f"ends in line {batch.imported + 1}" in str(batch.remarks.get())


def test_workers_finish_an_import_that_was_cancelled_and_resumed(write, run_jobs, monkeypatch):
    monkeypatch.setattr(indexer, "CHUNKS_PER_COMMIT", 1)
    batch = intake.from_paths([write("a.jsonl", reports(0, 600))])
    services.start(batch)
    services.cancel(Batch.objects.get())
    run_jobs()
    assert (Batch.objects.get().state, Article.objects.count()) == ("stopped", 0)
    services.start(batch)
    run_jobs()
    assert (Batch.objects.get().state, found("river")) == ("ready", 600)


def test_the_tally_counts_by_language_source_and_month(store):
    batch = store(
        a={"text": "One.", "date": "1995-01-08", "source": "wire"},
        b={"text": "一条新闻。", "date": "1995-01-31", "source": "wire"},
        c={"text": "Three."},
    )
    assert batch.tally["languages"] == {"en": 2, "zh": 1}
    assert batch.tally["sources"] == {"wire": 2, "": 1}
    assert batch.tally["months"] == {"1995-01": 2, "": 1}


def test_a_deleted_batch_leaves_nothing_and_can_be_imported_again(store, run_jobs):
    store(kept="River one.")
    services.delete(store(gone="River two."))
    assert found("river") == 1
    run_jobs()
    assert (Batch.objects.count(), Article.objects.count(), Analysis.objects.count(), found("river")) == (1, 1, 1, 1)
    assert counts(store(gone="River two.")) == (1, 0, 0)


def test_a_batch_that_a_round_uses_is_not_deleted(topic, articles):
    new_round(topic, articles[:1])
    with pytest.raises(Conflict, match="a round uses"):
        services.delete(articles[0].batch)
    assert Batch.objects.get().ready


def test_a_folder_without_articles_and_a_wrong_option_make_no_batch(tmp_path, write):
    with pytest.raises(UserError, match="no article file"):
        import_paths([tmp_path])
    with pytest.raises(UserError, match="not a known encoding"):
        import_paths([write("a.jsonl", reports(0, 1))], encoding="martian")
    assert not Batch.objects.exists()


def test_the_real_gigaword_files_import_whole(data):
    assert counts(import_paths([data / "gigaword"])) == (4765, 0, 0)


def test_names_and_values_that_a_database_cannot_hold_lose_no_article(write):
    records = [{"text": "Kept.", "note\0": ["a\0b"]}, {"text": "Undatable.", "date": "x\0y"}]
    path = write(os.fsdecode("新闻.jsonl".encode("gb18030")), records)
    write(os.fsdecode("说明.pdf".encode("gb18030")), [])
    assert counts(import_paths([path.parent])) == (1, 0, 1)
    assert counts(import_paths([path])) == (0, 1, 1)


def test_texts_are_stored_exactly_whatever_they_hold(store):
    text = "A tab\there, a break\nthere\r\nand a path C:\\new\\N, then\n\\.\n100% \\x41 'quoted' 😀"
    store(odd={"title": "\\N", "text": text, "note": {"path": "a\\b\n"}})
    article = Article.objects.get()
    assert (article.title, article.text, article.extra) == ("\\N", text, {"note": {"path": "a\\b\n"}})


def test_chunks_are_indexed_while_later_ones_still_wait_for_analysis(write, run_jobs, monkeypatch):
    monkeypatch.setattr(tasks, "CHUNKS_PER_JOB", 1)
    monkeypatch.setattr(tasks, "PATIENCE", 0.01)
    Worker.objects.create(name="w", queue="long", slots=1, alive_until=timezone.now() + timedelta(hours=1))
    batch = intake.from_paths([write("a.jsonl", reports(0, 1100))])
    storing.store(batch.parts.get(), lambda: None)
    analysis.analyse(batch.chunks.earliest("pk").pk)

    running.execute(services.start(batch).pk)
    assert [chunk.indexed_revision for chunk in batch.chunks.order_by("pk")] == [1, 0, 0]
    assert found("river") == 0
    run_jobs()
    assert found("river") == 1100


def test_two_imports_that_share_articles_may_take_turns(write, monkeypatch):
    monkeypatch.setattr(indexer, "CHUNKS_PER_COMMIT", 1)
    first, second = (intake.from_paths([write(f"{n}.jsonl", reports(n, n + 700))]) for n in (0, 300))
    jobs = [services.start(first), services.start(second)]
    while queued := list(Job.objects.filter(state="queued")):
        for job in queued:
            running.execute(job.pk)
    assert [Job.objects.get(pk=job.pk).state for job in jobs] == ["done", "done"]
    assert found("river") == Article.objects.count() == 1000
    assert [sum(pair) for pair in zip(counts(first), counts(second), strict=True)] == [1000, 400, 0]
