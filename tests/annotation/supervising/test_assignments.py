from collections import Counter

import pytest

from annotation.models import Assignment, Event, Label
from annotation.services import assignments, members, staffing, topics
from tests.support.cast import assignment_of, label, member, new_round


@pytest.fixture
def vacant(project, articles):
    return [new_round(topics.create(project, scope=f"Scope {n}."), articles[:4]) for n in range(3)]


def everything(project, rounds):
    return {"rounds": [round.pk for round in rounds], "annotators": [m.pk for m in staffing.annotators(project)]}


def test_many_rounds_are_assigned_as_previewed(supervisor, project, vacant):
    preview = supervisor.post("assign", project, preview="", **everything(project, vacant)).context["rounds"]
    assert not Assignment.objects.exists()
    supervisor.post("assign", project, **everything(project, vacant))
    made = [{seat.member for seat in round.assignments.all()} for round in vacant]
    assert made == [set(joining) for _, _, joining, _ in preview]
    assert list(Counter(person for team in made for person in team).values()) == [2, 2, 2]
    assert Event.unblinded.filter(kind="assigned").count() == 6


def test_assigning_twice_adds_nothing(supervisor, project, vacant):
    for _ in range(2):
        supervisor.post("assign", project, **everything(project, vacant))
    assert Assignment.objects.count() == 6


def test_too_few_annotators_leave_seats_free_and_say_so(cast, supervisor, project, vacant):
    supervisor.post("assign", project, rounds=[vacant[0].pk], annotators=[member(project, cast.first).pk])
    assert Assignment.objects.get().round == vacant[0]
    assert "Rounds that still lack an annotator: 1." in supervisor.get("assign", project).text


def test_sharing_passes_over_whoever_lost_the_round_or_could_have_seen_it(cast, project, first_round):
    withdrawn = label(first_round, cast.first, "YYYYYY")
    label(first_round, cast.second, "NNNNNN")
    members.add(project, cast.admin, "annotator")
    members.remove(member(project, cast.third), by=None)
    assignments.withdraw(withdrawn, by=None)
    assert staffing.fill(project, by=None) == []


def test_a_reopened_round_is_no_longer_reviewable(cast, supervisor, project, first_round):
    label(first_round, cast.first, "YYYYYY")
    supervisor.post("reopen", project, label(first_round, cast.second, "NNNNNN"))
    first_round.refresh_from_db()
    assert (first_round.reviewable, assignment_of(first_round, cast.second).state) == (False, "open")


def test_a_replacement_starts_afresh(cast, supervisor, project, first_round):
    leaving = label(first_round, cast.first, "YY....", submit=False)
    supervisor.post("withdraw", project, leaving, member=member(project, cast.third).pk)
    seats = supervisor.get("round", project, first_round).context["row"].seats
    assert [(seat.assignment.state, seat.read) for seat in seats] == [("withdrawn", 2), ("open", 0), ("open", 0)]
    assert Label.unblinded.count() == 2


def test_a_replacement_who_cannot_serve_withdraws_nobody(cast, supervisor, project, first_round):
    held = assignment_of(first_round, cast.first)
    assert supervisor.post("withdraw", project, held, member=member(project, cast.second).pk).status_code == 409
    assert assignment_of(first_round, cast.first) == held


def test_a_round_can_finish_with_fewer_annotators(cast, supervisor, project, first_round):
    label(first_round, cast.first, "YYYNNN")
    supervisor.post("withdraw", project, assignment_of(first_round, cast.second))
    supervisor.post("set_seats", project, first_round, seats=1)
    assert first_round.candidates.filter(final="Y").count() == 3


def test_one_seat_is_given_by_hand(cast, supervisor, project, vacant):
    supervisor.post("assign_one", project, vacant[1], member=member(project, cast.third).pk)
    assert assignment_of(vacant[1], cast.third).state == "open"
