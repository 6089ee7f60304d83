import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from jobs.errors import Conflict
from jobs.models import Job
from linking import services
from tests.support.cast import candidates_of, new_round, signed_in

JSON = "application/json"


@pytest.fixture
def news(articles):
    articles[0].title, articles[0].text = "長江污染", "😀工厂污染了长江。"
    articles[0].save()
    return articles[:1]


YANGTZE = {"title": "Yangtze", "summary": "The Yangtze is the longest river in China."}
LINKS = [{"field": "title", "start": 0, "end": 2} | YANGTZE, {"field": "text", "start": 6, "end": 8} | YANGTZE]


def test_a_new_round_has_links(shelf, project, topic, news):
    services.choose(project, "wiki")
    assert candidates_of(new_round(topic, news))[0].links == LINKS


def test_choosing_an_index_links_earlier_rounds_and_choosing_none_unlinks_them(shelf, cast, topic, news, run_jobs):
    round, client = new_round(topic, news), signed_in(cast.supervisor)
    for name, links in (("wiki", LINKS), ("", [])):
        assert client.post(reverse("linking:project", args=[topic.project_id]), {"name": name}).status_code == 302
        run_jobs()
        assert candidates_of(round)[0].links == links


def test_a_lost_index_stops_no_round_and_is_pointed_out(shelf, cast, project, topic, news):
    services.choose(project, "wiki")
    with pytest.raises(Conflict):
        services.delete_index("wiki")
    shelf.delete("wiki")
    assert candidates_of(new_round(topic, news))[0].links == []
    assert "not on this server" in signed_in(cast.supervisor).get(reverse("linking:project", args=[project.pk])).text


def test_titles_are_a_lexicon_only_when_asked_for(shelf, cast, project):
    client, url = signed_in(cast.supervisor), f"/api/projects/{project.pk}/link-index/"
    assert client.put(url, {"name": "wiki"}, JSON).status_code == 202
    assert services.title_pairs(project) == []
    client.put(url, {"name": "wiki", "titles_as_lexicon": True}, JSON)
    assert ("长江", "Yangtze") in services.title_pairs(project)
    assert client.get(url).json() == {"name": "wiki", "titles_as_lexicon": True}
    assert client.put(url, {"name": "nope"}, JSON).status_code == 400


def test_the_api_links_a_text(shelf, cast, project):
    client, url = signed_in(cast.supervisor), "/api/link-indexes/wiki/link/"
    reply = client.post(url, {"text": " 看长江"}, JSON).json()
    assert reply["lang"] == "zh"
    assert reply["links"][0].items() >= ({"start": 2, "end": 4, "anchor": "长江", "target": "1"} | YANGTZE).items()
    assert client.post(url, {"text": "江" * (services.LONGEST_TEXT + 1)}, JSON).status_code == 400
    assert client.post("/api/link-indexes/nope/link/", {"text": "江"}, JSON).status_code == 404


def test_pasted_text_stays_text(shelf, cast):
    form = {"text": "<b>长江</b>", "index": "wiki", "lang": "zh", "method": "ours"}
    page = signed_in(cast.admin).post(reverse("linking:index"), form).text
    assert '&lt;b&gt;<a href="#link-1" title="Yangtze">长江</a>&lt;/b&gt;' in page


def test_who_may_do_what(shelf, cast, project):
    for_admins = [("get", "/links/build/"), ("post", "/links/wiki/delete/")]
    for_admins += [("post", "/api/link-indexes/"), ("delete", "/api/link-indexes/wiki/")]
    for_supervisors = [("get", "/links/"), ("post", f"/projects/{project.pk}/links/"), ("get", "/api/link-indexes/")]
    for_supervisors += [("post", "/api/link-indexes/wiki/link/"), ("put", f"/api/projects/{project.pk}/link-index/")]
    for user, barred in ((cast.supervisor, for_admins), (cast.first, for_admins + for_supervisors)):
        client = signed_in(user)
        assert [getattr(client, method)(url).status_code for method, url in barred] == [404] * len(barred)
    assert [index["name"] for index in signed_in(cast.supervisor).get("/api/link-indexes/").json()] == ["wiki"]


def test_a_failed_build_names_the_upload_and_removes_it(cast, run_jobs, home):
    client = signed_in(cast.admin)
    client.post(reverse("linking:build"), {"name": "wiki", "uploads": [SimpleUploadedFile("notes.txt", b"Notes")]})
    run_jobs()
    assert Job.objects.get().error["values"] == {"file": "notes.txt"}
    assert "notes.txt is not a MediaWiki XML dump" in client.get(reverse("linking:index")).text
    assert not list(home.rglob("notes.txt"))


def test_server_files_must_lie_in_an_allowed_folder(cast, dumps, settings, tmp_path, run_jobs):
    settings.CLTC_IMPORT_FOLDERS = [tmp_path]
    (tmp_path / "elsewhere.xml").symlink_to(dumps[1])
    client = signed_in(cast.admin)

    def build(path):
        reply = client.post("/api/link-indexes/", {"name": "wiki", "paths": [str(path)]}, JSON)
        run_jobs()
        return reply.status_code, services.shelf().names()

    assert build(dumps[0]) == (400, [])
    assert build(tmp_path) == (202, [])
    assert "may import from" in Job.objects.get().error["text"]
    settings.CLTC_IMPORT_FOLDERS = [dumps[0].parent]
    assert build(dumps[0].parent) == (202, ["wiki"])


@pytest.mark.browser
def test_from_an_upload_to_an_underlined_name(live_server, open_page, cast, first_round, news, dumps, run_jobs, home):
    page = open_page(live_server, "admin")
    page.goto("/links/")
    page.get_by_role("link", name="Build an index").click()
    page.fill("[name=name]", "wiki")
    page.set_input_files("[name=uploads]", dumps)
    page.get_by_role("button", name="Build").click()
    page.wait_for_selector(".job")
    run_jobs()
    page.fill("[name=text]", "工厂污染了長江。")
    page.get_by_role("button", name="Find links").click()
    assert page.inner_text(".linked .prose a") == "長江"
    assert not list(home.rglob("*.bz2"))

    project = first_round.topic.project_id
    page.goto(f"/projects/{project}/links/")
    page.select_option("[name=name]", "wiki")
    page.get_by_role("button", name="Save").click()
    page.wait_for_selector(".job")
    run_jobs()
    bench = open_page(live_server, "annotator-1")
    bench.goto(f"/projects/{project}/workbench/")
    bench.get_by_text("長江污染").first.click()
    bench.hover(".wb-text p .wb-link")
    bench.get_by_text(YANGTZE["summary"]).wait_for()
