"""A topic's rounds, each with its annotators and its outcome."""

from collections import Counter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from annotation import access
from annotation.models import Assignment, Round, Topic
from annotation.overview import people, topics


class Seat(NamedTuple):
    assignment: Assignment
    read: int


class RoundRow(NamedTuple):
    round: Round
    seats: list[Seat]
    """Withdrawn assignments included."""
    outcome: Counter[str]

    @property
    def held(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.assignment.state != Assignment.State.WITHDRAWN]

    @property
    def free_seats(self) -> int:
        return self.round.seats - len(self.held)


def rows(topic: Topic, rounds: QuerySet[Round]) -> list[RoundRow]:
    outcomes = topics.outcomes(topic)
    by_round = {round.pk: RoundRow(round, [], outcomes.get(round.pk, Counter())) for round in rounds}
    given = Assignment.objects.filter(round__in=by_round)
    read = people.read(given)
    for assignment in given.select_related("member__user").order_by("pk"):
        by_round[assignment.round_id].seats.append(Seat(assignment, read[assignment.pk]))
    return list(by_round.values())


def row_of(round: Round) -> RoundRow:
    return rows(round.topic, Round.objects.filter(pk=round.pk))[0]


def suggestions(topic: Topic) -> list[dict[str, Any]]:
    """Return the names and keywords that annotators proposed, in an order that does not tell whose they are.

    Only reviewable rounds count: adopting a suggestion earlier would show it to a partner who is still labelling.
    """
    proposed = (
        access.reviewable_assignments(topic.project).filter(round__topic=topic).values_list("suggestion", flat=True)
    )
    return sorted((suggestion for suggestion in proposed if any(suggestion.values())), key=repr)
