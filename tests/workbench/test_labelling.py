"""The write protocol, over HTTP."""

from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import pytest
from django.db import connection

from annotation import access
from annotation.services import assignments, members
from tests.support.cast import assignment_of, candidates_of, label, member, new_round, signed_in


def write(candidate, value, replaces=None, **more):
    return {
        "id": str(uuid4()),
        "candidate": candidate.pk,
        "value": value,
        "replaces": replaces and replaces["id"],
        **more,
    }


def send(client, *writes):
    reply = client.post("/api/my/labels/", {"writes": writes}, content_type="application/json")
    assert reply.status_code == 200
    return reply.json()["answers"]


def stored(user):
    return list(access.own_labels(user).order_by("candidate__article").values_list("value", flat=True))


def history(user):
    return list(access.own_writes(user).order_by("pk").values_list("value", "refusal"))


@pytest.fixture
def client(cast):
    return signed_in(cast.first)


@pytest.fixture
def one(first_round):
    return candidates_of(first_round)[0]


@pytest.fixture
def seat(cast, first_round):
    return assignment_of(first_round, cast.first)


def test_a_write_is_saved_and_becomes_the_version(client, one, seat):
    first = write(one, "U", note="看不懂")
    state = {"candidate": one.pk, "value": "U", "note": "看不懂", "version": first["id"]}
    assert send(client, first) == [{"id": first["id"], "outcome": "saved", "reason": "", "state": state}]
    assert client.get(f"/api/my/assignments/{seat.pk}/labels/").json() == {
        "frozen": False,
        "states": [state],
        "refusals": [],
    }


def test_a_repeated_write_gets_its_first_answer_and_changes_nothing(client, cast, one):
    first = write(one, "Y")
    send(client, first, first, write(one, "N", first))
    [answer] = send(client, first)
    assert (answer["outcome"], answer["state"]["value"]) == ("saved", "N")
    assert history(cast.first) == [("Y", ""), ("N", "")]


def test_a_late_write_and_those_built_on_it_are_refused_but_kept(client, cast, one, seat):
    newer, late = write(one, "Y"), write(one, "N")
    answers = send(client, newer, late, write(one, "I", late))
    assert [answer["reason"] for answer in answers] == ["", "overtaken", "overtaken"]
    assert stored(cast.first) == ["Y"]
    assert history(cast.first) == [("Y", ""), ("N", "overtaken"), ("I", "overtaken")]
    assert client.get(f"/api/my/assignments/{seat.pk}/labels/").json()["refusals"] == [
        {"candidate": one.pk, "value": "I", "note": "", "reason": "overtaken", "met": newer["id"]}
    ]


def test_a_write_refused_after_submitting_stays_refused_and_can_be_made_again(client, cast, one, seat):
    assignments.submit(seat)
    late = write(one, "Y")
    assert send(client, late)[0]["reason"] == "submitted"
    assignments.reopen(seat, by=cast.supervisor)
    assert send(client, late)[0]["reason"] == "submitted"

    address = f"/api/my/assignments/{seat.pk}/labels/"
    assert [refusal["value"] for refusal in client.get(address).json()["refusals"]] == ["Y"]
    send(client, write(one, "Y"))
    assert client.get(address).json()["refusals"] == []


def test_a_leavers_last_writes_reach_the_history(client, cast, project, one):
    members.remove(member(project, cast.first), by=cast.supervisor)
    assert send(client, write(one, "Y"))[0]["reason"] == "withdrawn"
    assert (stored(cast.first), history(cast.first)) == ([], [("Y", "withdrawn")])


def test_someone_seated_afresh_writes_to_the_new_assignment(client, cast, project, one, seat):
    fresh = assignments.withdraw(seat, by=cast.supervisor, replacement=member(project, cast.first))
    send(client, write(one, "Y"))
    assert access.own_labels(cast.first).get().assignment == fresh


def test_hidden_and_missing_candidates_get_one_answer_and_hold_nothing_up(client, cast, topic, articles, one):
    hidden = write(candidates_of(new_round(topic, articles[6:8], [cast.second, cast.third]))[0], "Y")
    answers = send(client, hidden, hidden | {"candidate": 10**9}, write(one, "N"))
    assert answers[0] == answers[1] == {"id": hidden["id"], "outcome": "refused", "reason": "unknown", "state": None}
    assert stored(cast.first) == ["N"]


def test_a_partners_write_id_is_no_one_elses(client, cast, one):
    shared = write(one, "Y")
    send(signed_in(cast.second), shared)
    assert send(client, shared | {"value": "N"})[0]["state"]["value"] == "N"
    assert (stored(cast.first), stored(cast.second)) == (["N"], ["Y"])


@pytest.mark.parametrize(
    "fault", [{"value": "X"}, {"id": "7"}, {"note": "n" * 1001}, {"note": "\0"}, {"candidate": 2**70}]
)
def test_a_malformed_write_stores_nothing(client, cast, one, fault):
    reply = client.post("/api/my/labels/", {"writes": [write(one, "Y") | fault]}, content_type="application/json")
    assert reply.status_code == 400
    assert next(iter(fault)) in reply.text
    assert history(cast.first) == []


def test_a_page_made_for_someone_else_cannot_write(client, cast, one):
    body = {"writes": [write(one, "Y")]}
    reply = client.post("/api/my/labels/", body, content_type="application/json", headers={"X-Page-Owner": "0-0"})
    assert (reply.status_code, history(cast.first)) == (412, [])


@pytest.mark.django_db(transaction=True)
def test_of_writes_that_race_for_one_version_one_wins(cast, one):
    def race(client):
        try:
            return send(client, write(one, "Y"))[0]["outcome"]
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        outcomes = list(pool.map(race, [signed_in(cast.first) for _ in range(6)]))
    assert sorted(outcomes) == ["refused"] * 5 + ["saved"]


def test_submitting_asks_before_leaving_articles_unread(client, cast, first_round, seat):
    label(first_round, cast.first, "YNUI..", submit=False)
    address = f"/api/my/assignments/{seat.pk}/submit/"
    refused = client.post(address, {}, content_type="application/json")
    assert (refused.status_code, "Articles without a label: 2." in refused.text) == (409, True)

    body = {
        "leave_unread": True,
        "name_zh": "河流",
        "keywords_zh": ["河流，污染 水质"],
        "keywords_en": ["acid rain, river"],
    }
    assert client.post(address, body, content_type="application/json").json()["frozen"]
    seat.refresh_from_db()
    assert seat.suggestion == {
        "name_zh": "河流",
        "name_en": "",
        "keywords_zh": ["河流", "污染", "水质"],
        "keywords_en": ["acid rain", "river"],
    }
