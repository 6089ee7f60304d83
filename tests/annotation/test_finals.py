"""The rules of final labels, through the services."""

from collections import Counter

import pytest

from annotation import access
from annotation.models import Candidate, Decision, Event, Label, Role
from annotation.services import assignments, members, rounds
from jobs.errors import Conflict, UserError
from tests.support.cast import assignment_of, candidates_of, decide, label, member, new_round, reviewable_labels


def outcomes(round):
    return [(candidate.status, candidate.final) for candidate in candidates_of(round)]


def finals(round):
    return "".join(candidate.final or "." for candidate in candidates_of(round))


@pytest.fixture
def reviewable(first_round, cast):
    label(first_round, cast.first, "YNIUYY")
    label(first_round, cast.second, "YNIUN.")
    return first_round


def test_nothing_is_final_until_everyone_has_submitted(first_round, cast):
    label(first_round, cast.first, "YYYYYY")
    label(first_round, cast.second, "YYYYYY", submit=False)
    assert not first_round.reviewable
    assert finals(first_round) == "......"
    assert not reviewable_labels(first_round.topic.project).exists()


def test_unanimous_labels_are_final_except_u(reviewable):
    assert outcomes(reviewable) == [
        *[("agreed", "Y"), ("agreed", "N"), ("agreed", "I")],
        *[("waiting", ""), ("waiting", ""), ("unfinished", "")],
    ]


def test_a_decision_settles_a_difference_and_changes_no_label(reviewable, cast):
    before = list(Label.unblinded.order_by("pk").values())
    candidates = candidates_of(reviewable)
    assert decide(candidates[4], "N", cast.supervisor) == ""
    assert decide(candidates[0], "I", cast.supervisor) == ""
    assert decide(candidates[5], "Y", cast.supervisor) == "unfinished"
    assert finals(reviewable) == "INI.N."
    assert list(Label.unblinded.order_by("pk").values()) == before


def test_a_decision_on_labels_that_changed_waits_again(reviewable, cast):
    candidates = candidates_of(reviewable)
    decide(candidates[3], "Y", cast.supervisor)
    decide(candidates[4], "N", cast.supervisor)
    assignments.reopen(assignment_of(reviewable, cast.second), by=cast.supervisor)
    assert finals(reviewable) == "......"
    label(reviewable, cast.second, "....Y.")
    assert outcomes(reviewable)[3:5] == [("decided", "Y"), ("waiting", "")]
    assert [decision.candidate for decision in Decision.unblinded.filter(stale=True)] == [candidates[4]]


def test_withdrawn_labels_stay_in_the_history_and_count_nowhere(reviewable, cast, project):
    leaver = assignment_of(reviewable, cast.second)
    assignments.withdraw(leaver, by=cast.supervisor, replacement=member(project, cast.third))
    label(reviewable, cast.third, "NNIUYY")
    assert finals(reviewable) == ".NI.YY"
    assert not reviewable_labels(project).filter(assignment=leaver).exists()
    assert access.history(project).filter(assignment=leaver, kind=Event.Kind.LABEL).count() == 5


def test_a_round_that_nobody_can_take_over_finishes_with_fewer_annotators(first_round, cast, project):
    label(first_round, cast.first, "YNUIYY")
    members.remove(member(project, cast.second), by=cast.supervisor)
    assert finals(first_round) == "......"
    assignments.set_seats(first_round, 1, by=cast.supervisor)
    assert finals(first_round) == "YN.IYY"


def test_only_unfinished_articles_enter_a_later_round_and_keep_one_final_label(reviewable, cast, topic, articles):
    later = new_round(topic, articles[:7], kind="expansion")
    assert [candidate.article for candidate in candidates_of(later)] == articles[5:7]
    label(later, cast.first, "NN")
    label(later, cast.second, "NN")
    assignments.reopen(assignment_of(reviewable, cast.second), by=cast.supervisor)
    label(reviewable, cast.second, ".....Y")
    assert [c.final for c in access.final_candidates(topic.project).filter(article=articles[5])] == ["N"]


def test_copies_of_a_story_are_one_candidate(topic, articles):
    for copy in articles[2], articles[4]:
        copy.copy_of = articles[0].pk
        copy.save()
    round = new_round(topic, articles[1:5])
    assert {c.article_id: c.copies for c in candidates_of(round)} == {
        articles[1].pk: [],
        articles[2].pk: [articles[0].pk, articles[4].pk],
        articles[3].pk: [],
    }
    with pytest.raises(Conflict):
        new_round(topic, articles[:1])


def test_a_round_needs_a_scope_and_keeps_it(topic, articles):
    round = new_round(topic, articles[:2])
    topic.scope = " "
    topic.save()
    with pytest.raises(UserError, match="scope"):
        new_round(topic, articles[2:])
    round.refresh_from_db()
    assert round.scope == "Pollution of rivers."


@pytest.mark.blindness
@pytest.mark.parametrize("overseer", ["admin", "supervisor"])
def test_whoever_could_see_a_round_is_not_assigned_to_it(reviewable, cast, project, topic, articles, overseer):
    newcomer = members.add(project, getattr(cast, overseer), Role.ANNOTATOR)
    with pytest.raises(Conflict, match="could have seen"):
        assignments.withdraw(assignment_of(reviewable, cast.second), by=None, replacement=newcomer)
    assert assignment_of(reviewable, cast.second).state == "submitted"
    assert new_round(topic, articles[6:], [cast.first, newcomer.user]).assignments.count() == 2


@pytest.mark.blindness
def test_an_annotator_never_comes_to_supervise_their_own_rounds(first_round, cast, project):
    cast.first.is_superuser = True
    cast.first.save()
    members.remove(member(project, cast.first), by=cast.supervisor)
    assert not access.supervised_projects(cast.first).exists()
    with pytest.raises(Conflict):
        members.add(project, cast.first, Role.SUPERVISOR)


def test_imported_labels_are_final_at_once(topic, articles):
    labels = [(Candidate(article=a, lang=a.lang, origin="imported"), v) for a, v in zip(articles, "YNI", strict=False)]
    assert finals(rounds.create_imported(topic, labels)) == "YNI"


def test_the_stored_tallies_follow_every_change(reviewable, cast, project, topic, articles):
    def tallied():
        counts = Counter()
        for status, votes, final, items in access.tallies(project).values_list("status", "votes", "final", "items"):
            counts[f"{status} {votes} {final}".strip()] += items
        return counts

    agreed = Counter(["agreed YY Y", "agreed NN N", "agreed II I"])
    assert tallied() == agreed + Counter(["waiting UU", "waiting NY", "unfinished Y"])
    decide(candidates_of(reviewable)[4], "N", cast.supervisor)
    assert tallied() == agreed + Counter(["waiting UU", "decided NY N", "unfinished Y"])
    new_round(topic, articles[5:7])
    assert tallied() == agreed + Counter(["waiting UU", "decided NY N", "superseded Y"])
    assignments.reopen(assignment_of(reviewable, cast.second), by=cast.supervisor)
    assert not tallied()
    label(reviewable, cast.second, "....YN")
    assert tallied() == agreed + Counter(["waiting UU", "waiting YY", "superseded NY"])
