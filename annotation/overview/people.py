"""How much each annotator has read and has yet to read. Nothing here depends on which labels they gave."""

import datetime
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from django.db.models import Count, F, OuterRef, QuerySet, Subquery, Window
from django.db.models.functions import RowNumber
from django.utils import timezone

from annotation import access
from annotation.models import Assignment, Member, Project, Role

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


def read(project: Project, assignments: QuerySet[Assignment], **conditions: object) -> Counter[int]:
    """Count the labels of each assignment."""
    # A subquery counts along the index three times as fast as one grouping of all the labels does.
    log = access.reading_log(project).filter(assignment=OuterRef("pk"), **conditions)
    counted = assignments.annotate(
        labels=Subquery(log.values("assignment").annotate(labels=Count("*")).values("labels"))
    )
    return Counter({pk: labels or 0 for pk, labels in counted.values_list("pk", "labels")})


def unread(project: Project) -> Counter[int]:
    """Count, by member, the candidates that wait in open assignments."""
    still_open = _assignments(project).filter(state=Assignment.State.OPEN)
    done = read(project, still_open)
    waiting: Counter[int] = Counter()
    for pk, member, size in still_open.values_list("pk", "member", "round__size"):
        waiting[member] += size - done[pk]
    return waiting


def workloads(project: Project) -> list[Workload]:
    members = project.members.filter(role=Role.ANNOTATOR, active=True).select_related("user")
    loads = {member.pk: Workload(member) for member in members.order_by("user__username")}
    held = _assignments(project).filter(member__in=loads).exclude(state=Assignment.State.WITHDRAWN)
    log = access.reading_log(project).filter(assignment=OuterRef("pk"))
    done = read(project, held.filter(state=Assignment.State.OPEN))
    this_week = read(project, held, saved_at__gte=timezone.now() - WEEK)
    dated = held.annotate(last=Subquery(log.order_by("-saved_at").values("saved_at")[:1]))

    latest = {}
    for pk, member, state, size, last in dated.values_list("pk", "member", "state", "round__size", "last"):
        load = loads[member]
        load.last_week += this_week[pk]
        if state == Assignment.State.OPEN:
            load.open_rounds += 1
            load.unread += size - done[pk]
        else:
            load.submitted_rounds += 1
        if last and (not load.last_label_at or last > load.last_label_at):
            load.last_label_at, latest[member] = last, pk

    times = _latest_times(project, list(latest.values()))
    for member, assignment in latest.items():
        loads[member].per_hour = per_hour(times[assignment])
    return list(loads.values())


def per_hour(times: list[datetime.datetime]) -> int | None:
    """Return the rate of events outside breaks, or None if they span too little working time to tell."""
    gaps = [gap for earlier, later in pairwise(sorted(times)) if (gap := later - earlier) <= BREAK]
    seconds = sum(gap.total_seconds() for gap in gaps)
    return round(3600 * len(gaps) / seconds) if seconds >= 30 else None


def _latest_times(project: Project, assignments: list[int]) -> defaultdict[int, list[datetime.datetime]]:
    age = Window(RowNumber(), partition_by=F("assignment"), order_by="-saved_at")
    log = access.reading_log(project).filter(assignment__in=assignments).annotate(age=age)
    times = defaultdict(list)
    for assignment, saved_at in log.filter(age__lte=PACE_LABELS).values_list("assignment", "saved_at"):
        times[assignment].append(saved_at)
    return times


def _assignments(project: Project) -> QuerySet[Assignment]:
    return Assignment.objects.filter(round__topic__project=project, round__topic__dropped=False)
