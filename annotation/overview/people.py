"""How much each annotator has read and has yet to read. Nothing here depends on which labels they gave."""

import datetime
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Window
from django.db.models.functions import Coalesce, RowNumber
from django.utils import timezone

from annotation import access
from annotation.models import Assignment, Label, Member, Project, Role

WEEK = datetime.timedelta(days=7)
BREAK = datetime.timedelta(minutes=5)
PACE_LABELS = 100


@dataclass
class Workload:
    member: Member
    open_rounds: int = 0
    submitted_rounds: int = 0
    unread: int = 0
    last_week: int = 0
    """Labels given in the last seven days."""
    last_label_at: datetime.datetime | None = None
    per_hour: int | None = None
    """The pace of the latest labels, breaks left out."""


def read(assignments: QuerySet[Assignment]) -> dict[int, int]:
    """Count the labels of each assignment."""
    return dict(assignments.values_list("pk", _count_labels()))


def unread(project: Project) -> Counter[int]:
    """Count, by member, the candidates that wait in open assignments."""
    still_open = _assignments(project).filter(state=Assignment.State.OPEN)
    waiting: Counter[int] = Counter()
    for member, size, labels in still_open.values_list("member", "round__size", _count_labels()):
        waiting[member] += size - labels
    return waiting


def workloads(project: Project) -> list[Workload]:
    members = project.members.filter(role=Role.ANNOTATOR, active=True).select_related("user").order_by("user__username")
    waiting = unread(project)
    loads = {member.pk: Workload(member, unread=waiting[member.pk]) for member in members}
    held = _assignments(project).filter(member__in=loads).exclude(state=Assignment.State.WITHDRAWN)
    this_week = _count_labels(saved_at__gte=timezone.now() - WEEK)
    last_label = Subquery(_log().order_by("-saved_at").values("saved_at")[:1])

    latest = {}
    for pk, member, state, labels, last in held.values_list("pk", "member", "state", this_week, last_label):
        load = loads[member]
        load.last_week += labels
        if state == Assignment.State.OPEN:
            load.open_rounds += 1
        else:
            load.submitted_rounds += 1
        if last and (not load.last_label_at or last > load.last_label_at):
            load.last_label_at, latest[member] = last, pk

    times = _latest_times(list(latest.values()))
    for member, assignment in latest.items():
        loads[member].per_hour = per_hour(times[assignment])
    return list(loads.values())


def per_hour(times: list[datetime.datetime]) -> int | None:
    """Return the rate of events outside breaks, or None if they span too little working time to tell."""
    gaps = [gap for earlier, later in pairwise(sorted(times)) if (gap := later - earlier) <= BREAK]
    seconds = sum(gap.total_seconds() for gap in gaps)
    return round(3600 * len(gaps) / seconds) if seconds >= 30 else None


def _log() -> QuerySet[Label, dict[str, object]]:
    return access.reading_log().filter(assignment=OuterRef("pk"))


def _count_labels(**conditions: object) -> Coalesce:
    """A subquery for each assignment counts along the index three times as fast as one grouping of all labels."""
    counted = _log().filter(**conditions).values("assignment").annotate(labels=Count("*")).values("labels")
    return Coalesce(Subquery(counted), 0)


def _latest_times(assignments: list[int]) -> defaultdict[int, list[datetime.datetime]]:
    age = Window(RowNumber(), partition_by=F("assignment"), order_by="-saved_at")
    log = access.reading_log().filter(assignment__in=assignments).annotate(age=age)
    times = defaultdict(list)
    for assignment, saved_at in log.filter(age__lte=PACE_LABELS).values_list("assignment", "saved_at"):
        times[assignment].append(saved_at)
    return times


def _assignments(project: Project) -> QuerySet[Assignment]:
    return Assignment.objects.filter(round__topic__project=project, round__topic__dropped=False)
