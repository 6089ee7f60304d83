"""An annotator's own work: their labels, their counts, and where they left off."""

from collections import defaultdict
from typing import Any

from django.db.models import Count, Max, OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import Cast, Coalesce

from annotation import access
from annotation.models import Assignment, Event, Label
from annotation.services.labelling import State
from annotation.workbench.refusals import Refusal, Stored, unsettled


def labels(user: access.Visitor, assignment: Assignment) -> dict[str, Any]:
    """Return what a page needs to catch up: the labels, the refused writes, and whether the round is closed."""
    own = access.own_labels(user).filter(assignment=assignment).order_by("candidate")
    # Parsing a thousand UUIDs only to print them again would double the time.
    found = own.values_list("candidate", "value", "note", Cast("version", TextField()))
    return {
        "frozen": assignment.state != Assignment.State.OPEN,
        "states": [State(candidate=pk, value=value, note=note, version=_hyphenated(v)) for pk, value, note, v in found],
        "refusals": refusals(user, [assignment]).get(assignment.pk, []),
    }


def refusals(user: access.Visitor, assignments: list[Assignment]) -> dict[int, list[Refusal]]:
    """Return the unsettled refusals of those assignments that ever had one."""
    rounds = [assignment.round_id for assignment in assignments]
    refused: dict[Any, list[Event]] = defaultdict(list)
    for event in access.own_writes(user).filter(round__in=rounds, assignment__in=assignments).exclude(refusal=""):
        refused[event.assignment_id].append(event)
    return {pk: unsettled(events, _stored(user, pk)) for pk, events in refused.items()}


def with_read_counts(user: access.Visitor, assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    """Add `read`, the number of candidates that the user has labelled."""
    counted = _own(user).exclude(value="").annotate(count=Count("pk")).values("count")
    return assignments.annotate(read=Coalesce(Subquery(counted), 0))


def left_off(user: access.Visitor, assignments: QuerySet[Assignment]) -> Assignment | None:
    """Return the open assignment that the user labelled in last, or else their first open one."""
    latest = Subquery(_own(user).annotate(latest=Max("saved_at")).values("latest"))
    waiting = assignments.filter(state=Assignment.State.OPEN).order_by("round__topic__number", "round__number")
    found = list(waiting.annotate(latest=latest))
    begun = [assignment for assignment in found if assignment.latest]
    return max(begun, key=lambda assignment: assignment.latest) if begun else next(iter(found), None)


def last_labelled(user: access.Visitor, assignment: Assignment) -> int | None:
    own = access.own_labels(user).filter(assignment=assignment)
    return own.order_by("-saved_at").values_list("candidate", flat=True).first()


def _own(user: access.Visitor) -> QuerySet[Label, Any]:
    return access.own_labels(user).filter(assignment=OuterRef("pk")).values("assignment")


def _stored(user: access.Visitor, assignment_id: int) -> dict[int, Stored]:
    own = access.own_labels(user).filter(assignment=assignment_id)
    return {pk: Stored(*state) for pk, *state in own.values_list("candidate", *Stored._fields)}


def _hyphenated(version: str) -> str:
    """SQLite stores a UUID as bare digits."""
    return (
        version if "-" in version else f"{version[:8]}-{version[8:12]}-{version[12:16]}-{version[16:20]}-{version[20:]}"
    )
