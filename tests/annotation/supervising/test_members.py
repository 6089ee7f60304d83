import datetime

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from annotation import access
from annotation.models import Invitation, Label
from annotation.services import invitations, members
from jobs.errors import Conflict
from tests.support.cast import PASSWORD, label, member, new_round


@pytest.fixture
def link(supervisor, project):
    return supervisor.post("members", project, invite="", role="annotator", note="A new colleague").context["link"]


def join(link, username, password=PASSWORD):
    client = Client()
    return client, client.post(link, {"username": username, "password": password, "again": password})


def holders(round):
    return sorted(round.assignments.values_list("member__user__username", "state"))


def test_several_accounts_are_added_at_once(cast, supervisor, project):
    supervisor.post("members", project, users=[cast.outsider.pk, cast.admin.pk], role="annotator")
    assert access.annotated_projects(cast.outsider).get() == project
    assert not access.supervised_projects(cast.admin).exists()


def test_someone_who_has_annotated_cannot_supervise(cast, supervisor, project, first_round):
    assert supervisor.post("change_role", project, member(project, cast.first), role="supervisor").status_code == 409
    assert supervisor.post("change_role", project, member(project, cast.third), role="supervisor").status_code == 302


def test_the_last_supervisor_cannot_step_down(cast, supervisor, admin, project):
    themselves = member(project, cast.supervisor)
    assert supervisor.post("remove_member", project, themselves).status_code == 409
    assert supervisor.post("change_role", project, themselves, role="annotator").status_code == 409
    admin.post("remove_member", project, themselves)
    assert supervisor.get("dashboard", project).status_code == 404


def test_a_leavers_open_rounds_pass_on_and_their_labels_stay(cast, supervisor, project, topic, first_round, articles):
    label(first_round, cast.first, "YYYNNN")
    second_round = new_round(topic, articles[6:])
    label(second_round, cast.first, "YN....", submit=False)
    supervisor.post("remove_member", project, member(project, cast.first), hand_over="")
    assert holders(first_round) == [("annotator-1", "submitted"), ("annotator-2", "open")]
    assert holders(second_round) == [("annotator-1", "withdrawn"), ("annotator-2", "open"), ("annotator-3", "open")]
    assert Label.unblinded.count() == 8


def test_without_a_hand_over_the_seat_waits_on_the_assign_page(cast, supervisor, project, first_round):
    supervisor.post("remove_member", project, member(project, cast.first))
    assert [row[0] for row in supervisor.get("assign", project).context["rounds"]] == [first_round]


def test_a_link_makes_one_account(link, project):
    assert link.split("/")[-2] not in str(Invitation.objects.values().get())
    client, _ = join(link, "annotator-4")
    assert client.get("/").url == f"/projects/{project.pk}/workbench/"
    assert join(link, "annotator-5")[1].status_code == 404


@pytest.mark.parametrize("username", ["admin", "ADMIN", "ａｄｍｉｎ"])
def test_a_link_never_signs_in_an_existing_account(link, username):
    client, page = join(link, username)
    assert "already an account" in page.text
    assert "_auth_user_id" not in client.session
    assert Client().get(link).status_code == 200


def test_two_people_who_opened_one_link_make_one_account(link):
    invitation = Invitation.objects.get()
    invitations.accept(invitation, "annotator-4", PASSWORD)
    with pytest.raises(Conflict):
        invitations.accept(invitation, "annotator-5", PASSWORD)
    assert not User.objects.filter(username="annotator-5").exists()


@pytest.mark.parametrize("ending", ["revoked", "expired", "author removed"])
def test_a_link_stops_working(cast, supervisor, project, link, ending):
    if ending == "revoked":
        supervisor.post("revoke_invitation", project, Invitation.objects.get())
    elif ending == "expired":
        Invitation.objects.update(expires_at=timezone.now() - datetime.timedelta(seconds=1))
    else:
        members.remove(member(project, cast.supervisor), by=cast.admin)
    assert join(link, "annotator-4")[1].status_code == 404
