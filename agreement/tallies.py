"""Count a project's reviewable labels by round, language, origin and pattern."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Count, QuerySet

from agreement.stats.ratings import Pattern
from annotation import access
from annotation.models import Candidate, Project

Status = Candidate.Status
_PLACE = ("round", "lang", "origin", "status", "final")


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
    rounds = access.reviewable_rounds(project)
    if topic_ids is not None:
        rounds = rounds.filter(topic__in=topic_ids)
    places = {row[0]: row[1:] for row in rounds.values_list("pk", "topic", "number", "seats")}
    # Naming the topics lets the database count from an index alone.
    candidates = Candidate.objects.filter(topic__in={topic for topic, _, _ in places.values()})

    names: dict[int, str] = {}
    annotators = defaultdict(list)
    assignments = access.reviewable_assignments(project).values_list("pk", "round", "member__user__username")
    for assignment, round_id, name in sorted(assignments, key=itemgetter(2)):
        names[assignment] = name
        annotators[round_id].append(name)

    # Most items are agreed, and an agreed item's labels follow from its final one. Only the others' are fetched.
    counts: Counter[tuple[int, str, str, str, str, Pattern]] = Counter()
    for round_id, lang, origin, status, final, items in (
        candidates.values_list(*_PLACE).annotate(items=Count("*")).order_by()
    ):
        if status == Status.AGREED:
            counts[round_id, lang, origin, status, final, tuple((name, final) for name in annotators[round_id])] = items
    counts.update(_labelled(project, candidates.exclude(status__in=[Status.AGREED, Status.OPEN]), names))

    masked = {round_id for round_id, _, _, status, _, _ in counts if status == Status.WAITING}
    return [
        Tally(*places[round_id], lang, origin, pattern, final, round_id in masked, items)
        for (round_id, lang, origin, _, final, pattern), items in counts.items()
        if round_id in places and pattern
    ]


def _labelled(
    project: Project, candidates: QuerySet[Candidate], names: dict[int, str]
) -> Iterator[tuple[int, str, str, str, str, Pattern]]:
    places = {row[0]: row[1:] for row in candidates.values_list("pk", *_PLACE)}
    labels = access.reviewable_labels(project).filter(candidate__in=candidates).exclude(value="")
    rows = sorted(labels.values_list("candidate", "assignment", "value"))
    for candidate, given in groupby(rows, itemgetter(0)):
        # A round may have become reviewable between two of these queries.
        if candidate in places:
            yield *places[candidate], tuple(sorted((names[seat], value) for _, seat, value in given if seat in names))
