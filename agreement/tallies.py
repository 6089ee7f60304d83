"""Count a project's reviewable labels by round, language, origin and pattern."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from itertools import product
from typing import Any, NamedTuple

from django.db.models import Count, F, QuerySet

from agreement.stats.ratings import Pattern
from annotation import access
from annotation.models import Candidate, Project, Value

Status = Candidate.Status
# In the order of the index that they are counted from, which saves a sort.
_PLACE = ("round", "lang", "status", "final", "origin")


class Tally(NamedTuple):
    """Items that are alike in every way that the report tells apart."""

    topic_id: int
    round_number: int
    seats: int
    lang: str
    origin: str
    pattern: Pattern
    final: str
    # While an item of a round waits for a decision, who gave which label anywhere in it must not show.
    masked: bool
    items: int


def tally(project: Project, topic_ids: Collection[int] | None = None) -> list[Tally]:
    """Return the counts for all topics that are not dropped, or for some."""
    rounds = access.reviewable_rounds(project)
    if topic_ids is not None:
        rounds = rounds.filter(topic__in=topic_ids)
    places = {row[0]: row[1:] for row in rounds.values_list("pk", "topic", "number", "seats")}
    # Naming the topics lets the database count from an index alone.
    candidates = Candidate.objects.filter(topic__in={topic for topic, _, _ in places.values()})

    assignments = access.reviewable_assignments(project).values_list("pk", "round", "member__user__username")
    seats = sorted((name, assignment, round_id) for assignment, round_id, name in assignments)
    unanimous: defaultdict[tuple[int, str], Pattern] = defaultdict(tuple)
    for (name, _, round_id), value in product(seats, Value.values):
        unanimous[round_id, value] += ((name, value),)

    # Most items are agreed, and an agreed item's labels follow from its final one. Only the others' are fetched.
    agreed = candidates.filter(status=Status.AGREED).values_list("topic", *_PLACE).annotate(items=Count("*")).order_by()
    counts = [(place, unanimous[place[0], place[3]], items) for _, *place, items in agreed]
    others = candidates.exclude(status__in=[Status.AGREED, Status.OPEN])
    names = {assignment: name for name, assignment, _ in seats}
    for (place, labels), items in _labelled(project, others).items():
        counts.append((place, tuple(sorted((names[seat], value) for seat, value in labels if seat in names)), items))

    masked = {round_id for (round_id, _, status, _, _), _, _ in counts if status == Status.WAITING}
    # A round may have been submitted or reopened between two of these queries.
    return [
        Tally(*places[round_id], lang, origin, pattern, final, round_id in masked, items)
        for (round_id, lang, _, final, origin), pattern, items in counts
        if round_id in places and pattern
    ]


def by_topic(tallies: Iterable[Tally]) -> list[Tally]:
    """Add up the tallies that differ only in round, language or origin: a tenth as many serve most of the report."""
    counts: defaultdict[tuple[int, int, Pattern, str, bool], int] = defaultdict(int)
    for topic, _, seats, _, _, pattern, final, masked, items in tallies:
        counts[topic, seats, pattern, final, masked] += items
    return [
        Tally(topic, 0, seats, "", "", pattern, final, masked, items)
        for (topic, seats, pattern, final, masked), items in counts.items()
    ]


def _labelled(project: Project, candidates: QuerySet[Candidate]) -> Counter[tuple[Any, tuple[tuple[int, str], ...]]]:
    """Count the candidates by their place and their (assignment, label) pairs."""
    # Given two lists for the two columns of one index, SQLite tries every combination. The sum hides one column.
    labels = access.reviewable_labels(project).alias(item=F("candidate") + 0).filter(item__in=candidates.values("pk"))
    given: defaultdict[int, tuple[tuple[int, str], ...]] = defaultdict(tuple)
    for candidate, assignment, value in labels.exclude(value="").values_list("candidate", "assignment", "value"):
        given[candidate] += ((assignment, value),)
    return Counter((row[1:], given[row[0]]) for row in candidates.values_list("pk", *_PLACE))
