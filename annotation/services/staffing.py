"""Fill the free seats of many rounds at once."""

from collections import defaultdict
from collections.abc import Collection

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, F, Q, QuerySet

from annotation import balancing
from annotation.models import Assignment, Event, Member, Project, Role, Round
from annotation.overview import people
from annotation.services import assignments

HELD = [Assignment.State.OPEN, Assignment.State.SUBMITTED]


def annotators(project: Project) -> QuerySet[Member]:
    """Return the members who can be given work."""
    working = project.members.filter(role=Role.ANNOTATOR, active=True, user__is_active=True)
    return working.select_related("user").order_by("user__username")


def understaffed(project: Project) -> QuerySet[Round]:
    rounds = Round.objects.filter(topic__project=project, topic__dropped=False, reviewable=False)
    counted = rounds.alias(held=Count("assignments", filter=Q(assignments__state__in=HELD)))
    return counted.filter(held__lt=F("seats")).select_related("topic").order_by("topic__number", "number")


def unheld(rounds: QuerySet[Round]) -> QuerySet[Round]:
    """Return the rounds that wait for their first annotator, whose terms can therefore still change."""
    return rounds.filter(first_reviewable_at=None, assignments=None)


def lock_topics(project: Project) -> None:
    """Take the lock of `finals.lock` on every topic, in one order so that two callers cannot deadlock."""
    list(project.topics.select_for_update(no_key=True).order_by("pk").values_list("pk"))


def plan(
    project: Project, rounds: QuerySet[Round] | None = None, among: Collection[Member] | None = None
) -> list[Assignment]:
    """Return unsaved assignments for the free seats of `rounds`. None stands for all rounds, or all annotators."""
    vacant = understaffed(project) if rounds is None else understaffed(project).filter(pk__in=rounds)
    members = {member.pk: member for member in annotators(project) if among is None or member in among}
    teams, leavers = defaultdict(list), set()
    given = Assignment.objects.filter(round__topic__project=project, round__topic__dropped=False)
    for round_id, member_id, state in given.values_list("round", "member", "state"):
        if state in HELD:
            teams[round_id].append(member_id)
        else:
            leavers.add((round_id, member_id))

    def vacancy(round: Round) -> balancing.Vacancy:
        able = [pk for pk, member in members.items() if assignments.can_take(member, round)]
        eligible = [pk for pk in able if (round.pk, pk) not in leavers]
        return balancing.Vacancy(round.pk, round.size, round.seats - len(teams[round.pk]), teams[round.pk], eligible)

    by_id = {round.pk: round for round in vacant}
    seats = balancing.share([vacancy(round) for round in vacant], people.unread(project), teams.values())
    planned = [Assignment(round=by_id[round_id], member=members[member_id]) for round_id, member_id in seats]
    return sorted(planned, key=lambda assignment: (assignment.round.topic.number, assignment.round.number))


@transaction.atomic
def fill(
    project: Project, rounds: QuerySet[Round] | None = None, among: Collection[Member] | None = None, *, by: User | None
) -> list[Assignment]:
    """Carry out `plan`. A new assignment is open, so no round becomes reviewable and all can be saved together."""
    lock_topics(project)
    list(project.members.select_for_update(no_key=True).order_by("pk").values_list("pk"))
    made = Assignment.objects.bulk_create(plan(project, rounds, among))
    Event.unblinded.bulk_create(
        Event(kind=Event.Kind.ASSIGNED, round=assignment.round, assignment=assignment, actor=by) for assignment in made
    )
    return made
