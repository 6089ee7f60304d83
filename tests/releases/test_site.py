import io
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.models import Topic
from jobs.models import Job
from releases.contents import Options
from releases.models import Release
from releases.services import archives
from tests.support.cast import signed_in


def test_the_page_makes_the_same_release_as_the_command(cast, labelled, run_jobs, export, files_of):
    client, page = signed_in(cast.supervisor), f"/projects/{labelled.pk}/releases/"
    assert "No releases yet" in client.get(page).text
    assert "Queued" in client.post(page, {"formats": ["xml", "csv"], "annotators": "on"}, follow=True).text
    run_jobs()
    assert "5 Chinese, 4 English" in client.get(page).text
    download = client.get(f"/releases/{Release.objects.get().pk}/download/")
    assert download.headers["Content-Disposition"] == 'attachment; filename="rivers-release-1.zip"'
    archive = zipfile.ZipFile(io.BytesIO(download.getvalue()))
    unpacked = {name: archive.read(name) for name in archive.namelist()}
    assert unpacked == files_of(export(labelled, ["xml", "csv"], annotators=True))


def test_a_refusal_stays_on_the_form(cast, labelled):
    reply = signed_in(cast.supervisor).post(f"/projects/{labelled.pk}/releases/", {"topics": 9})
    assert (reply.status_code, Release.objects.count()) == (422, 0)
    assert "You asked for 9 topics" in reply.text


def test_the_api_starts_downloads_and_deletes(cast, labelled, run_jobs, home):
    client, url = signed_in(cast.supervisor), f"/api/projects/{labelled.pk}/releases/"
    assert client.post(url, {"formats": ["pdf"]}, "application/json").status_code == 400
    first, second = (f"/api/releases/{client.post(url, {}, 'application/json').json()['id']}/" for _ in range(2))
    assert client.get(first + "download/").status_code == 409
    run_jobs()
    assert [(release["number"], release["ready"]) for release in client.get(url).json()["results"]] == [
        (2, True),
        (1, True),
    ]
    one, other = (
        client.get(at + "download/", headers={"Accept": "application/zip"}).getvalue() for at in (first, second)
    )
    assert one == other
    assert "relations.xml" in zipfile.ZipFile(io.BytesIO(one)).namelist()
    assert client.delete(first).status_code == 204
    assert list((home / "releases").iterdir()) == [Release.objects.get().path]


@pytest.mark.blindness
@pytest.mark.parametrize("who", ["first", "outsider"])
def test_only_supervisors_reach_releases(cast, labelled, run_jobs, who):
    release = archives.start(labelled, Options(annotators=True))
    run_jobs()
    client, lists = signed_in(getattr(cast, who)), [f"/projects/{labelled.pk}/releases/", "/projects/import/"]
    replies = [
        *(client.get(url) for url in (*lists, f"/releases/{release.pk}/download/", f"/api{lists[0]}")),
        *(client.get(f"/api/releases/{release.pk}/{tail}") for tail in ("", "download/")),
        *(client.post(root + url) for root in ("", "/api") for url in lists),
        client.post(f"/releases/{release.pk}/delete/"),
        client.delete(f"/api/releases/{release.pk}/"),
    ]
    assert {reply.status_code for reply in replies} == {404}


def test_the_form_names_the_encoding_of_judgments(cast, articles, run_jobs):
    qrels = SimpleUploadedFile("qrels", "河流 0 T00 1".encode("gb18030"))
    signed_in(cast.admin).post("/projects/import/", {"file": qrels, "encoding": "gb18030"})
    run_jobs()
    assert Topic.objects.get().external_id == "河流"


def test_a_bad_upload_fails_with_its_cause_and_is_not_kept(cast, run_jobs, home):
    client = signed_in(cast.admin)
    client.post("/projects/import/", {"file": SimpleUploadedFile("notes.txt", b"These are my notes on 2 topics")})
    run_jobs()
    assert Job.objects.get().state == "failed"
    assert "Line 1 is not a judgment" in client.get("/projects/import/").text
    assert list((home / "uploads").iterdir()) == []
