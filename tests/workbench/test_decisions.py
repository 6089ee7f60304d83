"""The consistency view's list and its writes, over HTTP."""

from uuid import uuid4

import pytest

from annotation import access
from annotation.services import assignments, topics
from tests.support.cast import assignment_of, candidates_of, decide, label, new_round, signed_in


@pytest.fixture
def candidates(cast, first_round):
    label(first_round, cast.first, "IUUYYN", note="from the first")
    label(first_round, cast.second, "YUYNY.")
    return candidates_of(first_round)


@pytest.fixture
def listed(cast, project):
    client = signed_in(cast.supervisor)
    return lambda **query: client.get(f"/api/projects/{project.pk}/conflicts/", query).json()["results"]


@pytest.fixture
def send(project):
    def send(user, candidate, value, **more):
        body = {"writes": [{"id": str(uuid4()), "candidate": candidate.pk, "value": value, **more}]}
        return (
            signed_in(user)
            .post(f"/api/projects/{project.pk}/decisions/", body, content_type="application/json")
            .json()["answers"][0]
        )

    return send


def final(candidate):
    candidate.refresh_from_db()
    return candidate.final


def test_differences_come_worst_first_by_table_3(listed, candidates):
    assert [row["votes"] for row in listed()] == ["NY", "UY", "IY", "UU"]


@pytest.mark.parametrize("size", [1, 3, 7])
def test_pages_follow_distance_then_topic_then_language(listed, candidates, cast, project, articles, size):
    later = new_round(topics.create(project, scope="Factories."), articles[:4], [cast.first, cast.second])
    label(later, cast.first, "YYUY")
    label(later, cast.second, "INYN")
    others = candidates_of(later)
    english_ny = sorted([others[1], others[3]], key=lambda candidate: candidate.position)
    expected = [candidates[3], *english_ny, candidates[2], others[2], candidates[0], others[0], candidates[1]]
    pages = [listed(page=number + 1, page_size=size) for number in range(-(-len(expected) // size))]
    assert [row["id"] for page in pages for row in page] == [candidate.pk for candidate in expected]


def test_the_projects_own_distances_decide_the_order(listed, project, candidates):
    project.distances = {"IY": 0.9, "NY": 0.1}
    project.save()
    assert [row["votes"] for row in listed()] == ["IY", "UY", "NY", "UU"]


@pytest.mark.parametrize(
    ("query", "votes"),
    [
        ({"lang": "zh"}, ["UY", "IY"]),
        ({"pair": "YN"}, ["NY"]),
        ({"pair": "UU"}, ["UU"]),
        ({"show": "agreed"}, ["YY"]),
        ({"topic": 10**9}, []),
    ],
)
def test_filters(listed, candidates, query, votes):
    assert [row["votes"] for row in listed(**query)] == votes


def test_a_cell_of_the_matrix_shows_its_decided_items_too(cast, project, candidates):
    decide(candidates[3], "Y", cast.supervisor)
    page = signed_in(cast.supervisor).get(f"/projects/{project.pk}/consistency/", {"pair": "NY"})
    assert [row["id"] for row in page.context["data"]["rows"]] == [candidates[3].pk]


def test_annotators_are_letters_that_hold_through_a_round(cast, project, listed, candidates):
    letters = {label["letter"] for row in listed() for label in row["labels"] if label["note"]}
    assert letters in ({"A"}, {"B"})
    assert "annotator-" not in signed_in(cast.supervisor).get(f"/projects/{project.pk}/consistency/").text


def test_an_open_round_shows_and_takes_nothing(cast, project, first_round, listed, send):
    label(first_round, cast.first, "YYYYYY")
    candidate = candidates_of(first_round)[0]
    assert listed(show="all") == []
    assert send(cast.supervisor, candidate, "Y")["reason"] == "open"


def test_an_agreed_label_can_be_overruled_and_restored(cast, candidates, send):
    overruled = send(cast.supervisor, candidates[4], "N", note="Out of scope")
    assert final(candidates[4]) == "N"
    send(cast.supervisor, candidates[4], "", replaces=overruled["id"])
    assert final(candidates[4]) == "Y"


def test_two_supervisors_cannot_overwrite_each_other_unawares(cast, project, candidates, send):
    send(cast.supervisor, candidates[3], "Y")
    late = send(cast.admin, candidates[3], "N")
    assert (late["reason"], late["state"]["value"], late["state"]["by"]) == ("overtaken", "Y", "supervisor")

    shown = signed_in(cast.admin).get(f"/projects/{project.pk}/consistency/").context["data"]
    assert (shown["rows"][0]["id"], shown["refusals"][0]["value"]) == (candidates[3].pk, "N")
    assert send(cast.admin, candidates[3], "N", replaces=late["state"]["version"])["outcome"] == "saved"
    assert list(access.history(project).filter(kind="decision").order_by("pk").values_list("refusal", flat=True)) == [
        "",
        "overtaken",
        "",
    ]


def test_changed_labels_make_a_decision_stale_and_refuse_one_made_on_the_old_labels(
    cast, first_round, candidates, listed, send
):
    first = send(cast.supervisor, candidates[3], "Y", seen="NY")
    assignments.reopen(assignment_of(first_round, cast.first), by=cast.supervisor)
    label(first_round, cast.first, "...N..")
    [row] = listed(pair="NN")
    assert (row["decision"]["value"], row["decision"]["stale"]) == ("", "Y")

    assert send(cast.supervisor, candidates[3], "Y", seen="NY", replaces=first["id"])["reason"] == "relabelled"
    assert send(cast.supervisor, candidates[3], "N", seen="NN", replaces=first["id"])["state"]["stale"] == ""
    assert final(candidates[3]) == "N"


def test_a_filter_that_makes_no_sense_is_named(cast, project, candidates):
    page = signed_in(cast.supervisor).get(f"/projects/{project.pk}/consistency/", {"pair": "XY"})
    assert "Pair of labels: Select a valid choice" in page.text
