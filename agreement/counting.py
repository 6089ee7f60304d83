"""Add up the stored tallies of a project's reviewable rounds, by patterns of annotators' names and labels."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from agreement.stats.ratings import Pattern
from annotation import access
from annotation.models import Candidate, Project, Round
from annotation.services import finals

Group = dict[int, dict[Pattern, int]]
"""Numbers of items by topic and pattern."""


class Alike(NamedTuple):
    """Items of one topic with the same labels and outcome."""

    topic_id: int
    seats: int
    pattern: Pattern
    final: str
    masked: bool
    """While an item of a round waits for a decision, who gave which label anywhere in it must not show."""
    items: int


class Counts:
    """The items of all topics that are not dropped, or of some."""

    def __init__(self, project: Project, topic_ids: Collection[int] | None = None) -> None:
        rounds = access.reviewable_rounds(project)
        if topic_ids is not None:
            rounds = rounds.filter(topic__in=topic_ids)
        tallies = access.tallies(project).filter(round__in=rounds).exclude(basis="")
        self._rows = list(tallies.values_list("round", "basis", "items", "lang", "origin", "final", "status"))
        waiting = Candidate.Status.WAITING.value
        self.masked_rounds = {round_id for round_id, _, _, _, _, _, status in self._rows if status == waiting}

        # Read afterwards and in any state, so that no change in between leaves a tally unexplained.
        every_round = Round.objects.filter(topic__project=project).order_by()
        self._topic, self._number, self._seats = {}, {}, {}
        for pk, *place in every_round.values_list("pk", "topic", "number", "seats"):
            self._topic[pk], self._number[pk], self._seats[pk] = place
        names = dict(project.members.values_list("pk", "user__username"))
        self._pattern = cache(lambda basis: tuple(sorted((names[pk], label) for pk, label in finals.labels_in(basis))))

    def alike(self) -> list[Alike]:
        added: defaultdict[tuple[int, int, str, str, bool], int] = defaultdict(int)
        for round_id, basis, items, _, _, final, _ in self._rows:
            added[self._topic[round_id], self._seats[round_id], basis, final, round_id in self.masked_rounds] += items
        return [
            Alike(topic, seats, self._pattern(basis), final, masked, items)
            for (topic, seats, basis, final, masked), items in added.items()
        ]

    def by_language(self) -> dict[str, Group]:
        return self._grouped(map(itemgetter(3), self._rows))

    def by_origin(self) -> dict[str, Group]:
        return self._grouped(map(itemgetter(4), self._rows))

    def by_round_number(self) -> dict[int, Group]:
        return self._grouped(self._number[row[0]] for row in self._rows)

    def _grouped(self, key_of_each_row: Iterable[Any]) -> dict[Any, Group]:
        added: defaultdict[tuple[Any, int], defaultdict[str, int]] = defaultdict(lambda: defaultdict(int))
        for key, (round_id, basis, items, _, _, _, _) in zip(key_of_each_row, self._rows, strict=True):
            added[key, self._topic[round_id]][basis] += items
        groups: defaultdict[Any, Group] = defaultdict(dict)
        for (key, topic), counts in added.items():
            groups[key][topic] = dict(zip(map(self._pattern, counts), counts.values(), strict=True))
        return groups
