import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from corpus.importing import intake
from corpus.models import Article, Batch
from corpus.search import indexer
from tests.support.cast import signed_in

TABLE = "id,标题,正文\nA1,河流污染,工厂被罚款。\nA2,,\n"


def upload(client, content, name="news.csv", **fields):
    return client.post("/batches/upload/", {"files": SimpleUploadedFile(name, content), **fields}, follow=True)


@pytest.fixture
def admin(cast):
    return signed_in(cast.admin)


@pytest.fixture
def indexed(project):
    indexer.rebuild()


def test_an_upload_is_previewed_mended_imported_and_accounted_for(admin, run_jobs, home):
    preview = upload(admin, TABLE.encode("gb18030"))
    url = Batch.objects.get().get_absolute_url()
    assert "are not UTF-8" in preview.text
    assert "工厂被罚款" in admin.post(url, {"encoding": "gb18030"}, follow=True).text
    assert not Article.objects.exists()

    assert "No worker is running" in admin.post(f"{url}start/", follow=True).text
    assert admin.post(url, {"encoding": "cp950"}).status_code == 409
    run_jobs()
    assert admin.get(f"{url}progress/").headers["HX-Refresh"] == "true"
    assert "neither a title nor a text" in admin.get(url).text
    rows = list(csv.reader(io.StringIO(admin.get(f"{url}rejects.csv").getvalue().decode("utf-8-sig"))))
    assert [row[:3] for row in rows[1:]] == [["rejected", "news.csv", "3"]]
    assert list((home / "uploads").iterdir()) == []


def test_a_discarded_upload_leaves_nothing(admin, home):
    upload(admin, TABLE.encode())
    admin.post(f"{Batch.objects.get().get_absolute_url()}delete/")
    assert (Batch.objects.count(), list((home / "uploads").iterdir())) == (0, [])


def test_an_upload_past_the_limits_or_without_a_token_is_refused(admin, cast, monkeypatch):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = admin.cookies
    assert upload(strict, TABLE.encode()).status_code == 403
    many = admin.post("/batches/upload/", {"files": [SimpleUploadedFile(f"{n}.txt", b"Text.") for n in range(101)]})
    assert "zip archive" in many.text
    monkeypatch.setattr(intake, "UPLOAD_BYTES", 10)
    assert "An upload may hold" in upload(admin, TABLE.encode()).text
    assert not Batch.objects.exists()


def test_only_allowed_server_folders_are_read(admin, settings, write):
    inside, outside = write("open/a.jsonl", [{"text": "Open."}]), write("closed/b.jsonl", [{"text": "Closed."}])
    settings.CLTC_IMPORT_FOLDERS = [inside.parent]
    assert "a.jsonl" in admin.get("/batches/server/", {"path": inside.parent}).text
    assert admin.get("/batches/server/", {"path": outside.parent}).status_code == 400
    (inside.parent / "link.jsonl").symlink_to(outside)
    for path in (outside, inside.parent / ".." / "closed", inside.parent):
        assert "not in a folder" in admin.post("/batches/server/", {"path": path}).text
    assert "Open." in admin.post("/batches/server/", {"path": inside}, follow=True).text


def test_importing_and_searching_everything_is_for_admins(cast, project, articles):
    batch = articles[0].batch_id
    for user in (cast.supervisor, cast.first):
        client = signed_in(user)
        for url in ("batches/", f"batches/{batch}/", "search/?q=river"):
            assert client.get(f"/{url}").status_code == client.get(f"/api/{url}").status_code == 404
        for action in ("start", "cancel", "delete"):
            assert client.post(f"/batches/{batch}/{action}/").status_code == 404
        assert upload(client, TABLE.encode()).status_code == 404


def test_a_supervisor_finds_and_reads_only_the_selection(cast, project, indexed, store):
    beyond = store(beyond="A river beyond.").articles.get()
    client, url = signed_in(cast.supervisor), f"/projects/{project.pk}/search/?q=river"
    assert "6 articles" in client.get(url).text
    assert client.get(f"/api{url}").json()["total"] == 6
    assert len(client.get("/api/articles/").json()["results"]) == 12
    assert client.get(beyond.get_absolute_url()).status_code == 404
    for user in (cast.first, cast.outsider):
        assert signed_in(user).get(url).status_code == signed_in(user).get(f"/api{url}").status_code == 404


def test_ticked_hits_become_a_round(cast, topic, articles, indexed, run_jobs):
    client, url = signed_in(cast.supervisor), f"/projects/{topic.project_id}/search/"
    client.post(f"{url}add/", {"topic": topic.pk, "article": [articles[1].pk, f"{articles[1].pk} {articles[3].pk}"]})
    run_jobs()
    assert {(c.article, c.origin) for c in topic.rounds.get().candidates.all()} == {
        (articles[1], "supervisor"),
        (articles[3], "supervisor"),
    }
    assert client.get(url, {"q": "river", "topic": topic.pk}).text.count("Already in the topic") == 2
    assert "Tick at least one" in client.post(f"{url}add/", {"topic": topic.pk}).text


def test_article_text_stays_text_and_a_bad_query_keeps_the_form(admin, store):
    article = store(a={"title": "<b>River</b>", "text": "<script>river</script>"}).articles.get()
    for url in ("/search/?q=river", f"{article.get_absolute_url()}?mark=river"):
        assert "&lt;script&gt;<mark>river</mark>&lt;/script&gt;" in admin.get(url).text
    page = admin.get("/search/", {"q": "(river"})
    assert 'value="(river"' in page.text
    assert "does not close it" in page.text


@pytest.mark.parametrize(("url", "queries"), [("/batches/", 4), ("/search/?q=river", 9), ("/api/search/?q=river", 6)])
def test_queries_do_not_grow_with_the_store(admin, store, django_assert_max_num_queries, url, queries):
    for batch in range(3):
        store(**{f"a{batch}-{n}": f"River {n}." for n in range(10)})
    with django_assert_max_num_queries(queries):
        assert admin.get(url).status_code == 200


def test_the_api_imports_searches_and_deletes(admin, run_jobs):
    created = admin.post("/api/batches/", {"files": SimpleUploadedFile("news.csv", TABLE.encode()), "name": "News"})
    assert (created.status_code, created.json()["state"]) == (202, "importing")
    url = f"/api/batches/{created.json()['id']}/"
    run_jobs()
    assert admin.get(url).json().items() >= {"state": "ready", "imported": 1, "rejected": 1}.items()
    assert [remark["line"] for remark in admin.get(f"{url}remarks/").json()["results"]] == [3]

    [hit] = admin.get("/api/search/", {"q": "工廠", "lang": "zh"}).json()["hits"]
    assert hit["snippet"][0] == {"text": "工厂", "marked": True}
    assert admin.get(f"/api/articles/{hit['id']}/").json()["uid"] == "A1"
    assert admin.get("/api/search/", {"q": "AND"}).status_code == 400
    assert admin.post("/api/batches/", {}).status_code == 400

    assert admin.delete(url).status_code == 202
    run_jobs()
    assert admin.get(url).status_code == 404
