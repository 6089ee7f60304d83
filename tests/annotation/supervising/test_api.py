"""The routes that `test_project_by_api` does not take."""

import pytest

from annotation.models import Assignment
from annotation.services import members, projects
from corpus.models import Article, Batch
from tests.support.cast import assignment_of, label, member, new_round, signed_in


@pytest.fixture
def call(cast):
    def call(method, path, user=cast.supervisor, **body):
        return getattr(signed_in(user), method)(f"/api/{path}", body, content_type="application/json")

    return call


def seats(reply):
    return [(seat["assignment"]["username"], seat["assignment"]["state"]) for seat in reply.json()["annotators"]]


def test_a_round_is_reopened_handed_on_and_widened(cast, call, project, first_round):
    submitted = label(first_round, cast.first, "YYYNNN")
    assert seats(call("post", f"assignments/{submitted.pk}/reopen/"))[0] == ("annotator-1", "open")
    assert call("post", f"assignments/{submitted.pk}/reopen/").status_code == 409
    call("post", f"assignments/{submitted.pk}/withdraw/", replacement=member(project, cast.third).pk)
    call("patch", f"rounds/{first_round.pk}/", seats=3)
    assert seats(call("post", f"rounds/{first_round.pk}/assign/", member=member(project, cast.first).pk)) == [
        ("annotator-1", "withdrawn"),
        ("annotator-2", "open"),
        ("annotator-3", "open"),
        ("annotator-1", "open"),
    ]


def test_another_projects_member_is_no_replacement(cast, call, first_round):
    stranger = members.add(projects.create("Other"), cast.outsider, "annotator")
    held = assignment_of(first_round, cast.first)
    assert call("post", f"assignments/{held.pk}/withdraw/", replacement=stranger.pk).status_code == 400
    assert assignment_of(first_round, cast.first) == held


def test_a_preview_among_chosen_members_changes_nothing(cast, call, project, topic, articles):
    new_round(topic, articles)
    chosen = [member(project, user).pk for user in (cast.second, cast.third)]
    planned = call("post", f"projects/{project.pk}/assign/", members=chosen, preview=True).json()["assignments"]
    assert sorted(assignment["member"] for assignment in planned) == chosen
    assert not Assignment.objects.exists()


def test_a_patch_keeps_the_distances_that_it_does_not_name(call, project):
    call("patch", f"projects/{project.pk}/", distances={"NU": 0.25})
    distances = call("patch", f"projects/{project.pk}/", distances={"IY": 0}).json()["distances"]
    assert distances == {"NY": 1, "UY": 0.5, "NU": 0.25, "IY": 0, "IN": 1 / 3, "IU": 1 / 3}


def test_only_a_ready_batch_joins_the_selection(call, project):
    ready, importing = Batch.objects.create(name="Ready"), Batch.objects.create(name="Importing", ready=False)
    Article.objects.create(uid="L", batch=ready, lang="zh")
    assert call("post", f"projects/{project.pk}/selection/", batches=[ready.pk, importing.pk]).status_code == 409
    assert call("post", f"projects/{project.pk}/selection/", batches=[ready.pk]).json()["zh"] == 7


def test_final_labels_are_listed_by_language_and_label(cast, call, topic, first_round):
    label(first_round, cast.first, "YYYNNY")
    label(first_round, cast.second, "YYYNNN")
    found = call("get", f"topics/{topic.pk}/articles/", final="Y", lang="en").json()["results"]
    assert [row["uid"] for row in found] == ["T01"]


def test_an_admin_adds_resets_and_deactivates_an_account(cast, call):
    account = call("post", "accounts/", cast.admin, username="annotator-9", password="a first phrase").json()
    password = call("post", f"accounts/{account['id']}/reset-password/", cast.admin).json()["password"]
    assert call("post", "sign-in/", username="annotator-9", password=password).status_code == 201
    call("patch", f"accounts/{account['id']}/", cast.admin, active=False)
    assert call("post", "sign-in/", username="annotator-9", password=password).status_code == 400
