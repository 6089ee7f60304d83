import pytest
from django.contrib.auth.models import User
from django.test import Client

from annotation.models import ApiToken, Role
from annotation.services import accounts, members
from tests.support.cast import PASSWORD, assignment_of


def sign_in(username, password=PASSWORD, **form):
    return Client().post("/sign-in/", {"username": username, "password": password, **form})


def me(secret):
    return Client().get("/api/me/", headers={"Authorization": f"Bearer {secret}"})


def test_an_empty_site_says_how_to_make_the_first_account(db, client):
    assert "cltc user add" in client.get("/sign-in/").text


def test_an_annotator_signs_in_to_their_round_unless_they_asked_for_a_page(cast, first_round):
    assert sign_in("annotator-1").url == f"/workbench/{assignment_of(first_round, cast.first).pk}/"
    assert sign_in("annotator-1", next="/tokens/").url == "/tokens/"
    assert sign_in("supervisor").url == "/"


def test_home_leads_an_annotator_on_and_lists_a_supervisors_projects(cast, project, desk_of):
    assert desk_of(cast.first).get("home").url == f"/projects/{project.pk}/workbench/"
    assert "Rivers" in desk_of(cast.supervisor).get("home").text
    assert "Rivers" not in desk_of(cast.outsider).get("home").text


def test_a_changed_password_signs_in(supervisor):
    supervisor.post("password", old_password=PASSWORD, new_password1="another phrase", new_password2="another phrase")
    assert sign_in("supervisor", "another phrase").status_code == 302
    assert sign_in("supervisor").status_code == 200


def test_a_new_account_gets_a_generated_password_that_is_shown_once(admin):
    page = admin.post("accounts", username="annotator-9")
    password = page.context["password"]
    assert password in page.text
    assert password not in admin.get("accounts").text
    assert sign_in("annotator-9", password).status_code == 302


@pytest.mark.parametrize(
    ("username", "password", "complaint"),
    [("Supervisor", "", "already an account"), ("two words", "", "no spaces"), ("new", "password", "too common")],
)
def test_a_bad_account_is_refused_with_its_cause(admin, username, password, complaint):
    page = admin.post("accounts", username=username, password=password)
    assert (page.status_code, User.objects.count()) == (422, 6)
    assert complaint in page.text


def test_a_reset_ends_sessions_tokens_and_a_lockout(cast, admin, supervisor):
    secret = accounts.issue_token(cast.supervisor, "script")[1]
    assert [sign_in("supervisor", "guess").status_code for _ in range(10)][-1] == 429
    password = admin.post("accounts", reset=cast.supervisor.pk).context["password"]
    assert supervisor.get("tokens").status_code == 302
    assert me(secret).status_code == 401
    assert sign_in("supervisor", password).status_code == 302


def test_a_deactivated_account_is_shut_out_until_reactivated(cast, admin, supervisor):
    secret = accounts.issue_token(cast.supervisor, "script")[1]
    admin.post("deactivate", cast.supervisor)
    assert (supervisor.get("tokens").status_code, me(secret).status_code) == (302, 401)
    admin.post("reactivate", cast.supervisor)
    assert me(secret).status_code == 200


def test_an_admin_cannot_deactivate_themselves(cast, admin):
    assert admin.post("deactivate", cast.admin).status_code == 409


def test_only_admins_reset_and_deactivate(cast, project, supervisor):
    assert supervisor.post("accounts", reset=cast.first.pk).status_code == 404
    assert supervisor.post("deactivate", cast.first).status_code == 404


@pytest.mark.blindness
@pytest.mark.parametrize("has_left", [False, True])
def test_an_admin_who_annotates_gains_no_other_account(cast, project, admin, has_left):
    member = members.add(project, cast.admin, Role.ANNOTATOR)
    if has_left:
        members.remove(member, by=cast.supervisor)
    assert admin.post("deactivate", cast.third).status_code == 302
    before = list(User.objects.order_by("pk").values())

    new, as_json = {"username": "second-self", "password": PASSWORD, "admin": True}, "application/json"
    replies = [
        admin.post("accounts", **new),
        admin.post("accounts", username="future-partner"),
        admin.post("accounts", reset=cast.first.pk),
        admin.post("reactivate", cast.third),
        admin.client.post("/api/accounts/", new, as_json),
        admin.client.post(f"/api/accounts/{cast.supervisor.pk}/reset-password/"),
        admin.client.patch(f"/api/accounts/{cast.third.pk}/", {"active": True}, as_json),
    ]
    assert [reply.status_code for reply in replies] == [422, 422, 409, 409, 409, 409, 409]
    assert all("Ask an admin who does not annotate" in reply.text for reply in replies)
    assert list(User.objects.order_by("pk").values()) == before


def test_the_api_changes_ones_own_password_given_the_old_one(supervisor):
    def change(old, new):
        return supervisor.client.post("/api/me/password/", {"old": old, "new": new}, "application/json")

    assert "old password is wrong" in change("guess", "another phrase").text
    assert "too common" in change(PASSWORD, "password").text
    assert change(PASSWORD, "another phrase").status_code == 204
    assert supervisor.get("tokens").status_code == 200
    assert [sign_in("supervisor", password).status_code for password in (PASSWORD, "another phrase")] == [200, 302]


def test_a_token_is_stored_hashed_and_works_until_its_owner_revokes_it(supervisor, admin):
    secret = supervisor.post("tokens", name="script").context["secret"]
    token = ApiToken.objects.get()
    assert secret not in str(ApiToken.objects.values().get()) + supervisor.get("tokens").text
    assert me(secret).json()["username"] == "supervisor"
    assert admin.post("revoke_token", token).status_code == 404
    supervisor.post("revoke_token", token)
    assert me(secret).status_code == 401


def test_guessing_through_the_api_meets_the_same_limit(cast, client):
    def attempt(password):
        return client.post("/api/sign-in/", {"username": "admin", "password": password}, "application/json")

    assert me(attempt(PASSWORD).json()["token"]).json()["admin"] is True
    assert [attempt("guess").status_code for _ in range(10)] == [400] * 9 + [429]
    assert attempt(PASSWORD).status_code == 429
