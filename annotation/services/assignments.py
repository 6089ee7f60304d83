"""Give a round to annotators, take it back, and reopen it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.models import Assignment, Event, Member, Role, Round
from annotation.services import finals
from jobs.errors import Conflict, UserError

State = Assignment.State
MOST_SEATS = 10


def could_have_seen(member: Member, round: Round) -> bool:
    """Return whether the round's labels were open to this member while they were an admin or a supervisor."""
    return bool(
        member.oversaw_until and round.first_reviewable_at and round.first_reviewable_at <= member.oversaw_until
    )


def can_take(member: Member, round: Round) -> bool:
    annotates = member.role == Role.ANNOTATOR and member.active and member.user.is_active
    return annotates and member.project_id == round.topic.project_id and not could_have_seen(member, round)


def assign(round: Round, member: Member, *, by: User | None) -> Assignment:
    """Seat an annotator in a round that has a place free."""
    with _changing(round):
        # The lock keeps the member from becoming a supervisor or leaving meanwhile.
        member = Member.objects.select_for_update(no_key=True).get(pk=member.pk)
        _check_eligible(member, round)
        seated = round.assignments.exclude(state=State.WITHDRAWN)
        if seated.filter(member=member).exists():
            raise Conflict("%(name)s already has this round.", name=member)
        if seated.count() >= round.seats:
            raise Conflict("This round has all its annotators. Withdraw one first.")
        assignment = Assignment.objects.create(round=round, member=member)
        _record(Event.Kind.ASSIGNED, assignment, by)
    return assignment


def submit(assignment: Assignment, suggestion: dict[str, Any] | None = None) -> None:
    """Freeze an assignment's labels. Submitting twice is submitting once."""
    with _changing(assignment.round, assignment):
        if assignment.state == State.WITHDRAWN:
            raise Conflict("This assignment was withdrawn.")
        if assignment.state == State.OPEN:
            assignment.submitted_at = timezone.now()
            assignment.suggestion = suggestion or assignment.suggestion
            _move(assignment, State.SUBMITTED, Event.Kind.SUBMITTED, assignment.member.user)


def reopen(assignment: Assignment, *, by: User | None) -> None:
    with _changing(assignment.round, assignment):
        if assignment.state != State.SUBMITTED:
            raise Conflict("Only a submitted assignment can be reopened.")
        _check_eligible(assignment.member, assignment.round)
        assignment.submitted_at = None
        _move(assignment, State.OPEN, Event.Kind.REOPENED, by)


def withdraw(assignment: Assignment, *, by: User | None, replacement: Member | None = None) -> Assignment | None:
    """Set an assignment's labels aside, and return the fresh assignment of the replacement if there is one."""
    with _changing(assignment.round, assignment):
        if assignment.state == State.WITHDRAWN:
            raise Conflict("This assignment was withdrawn.")
        _move(assignment, State.WITHDRAWN, Event.Kind.WITHDRAWN, by)
        return assign(assignment.round, replacement, by=by) if replacement else None


def set_seats(round: Round, seats: int, *, by: User | None) -> None:
    """Ask for another opinion, or let a round finish with those that it has when nobody can replace a leaver."""
    with _changing(round):
        if round.kind == Round.Kind.IMPORTED:
            raise Conflict("An imported round has no annotators.")
        fewest = max(1, round.assignments.exclude(state=State.WITHDRAWN).count())
        if not fewest <= seats <= MOST_SEATS:
            raise UserError("This round can have %(fewest)s to %(most)s annotators.", fewest=fewest, most=MOST_SEATS)
        round.seats = seats
        round.save(update_fields=["seats"])
        Event.unblinded.create(kind=Event.Kind.SEATS, round=round, actor=by, note=str(seats))


@contextmanager
def _changing(round: Round, assignment: Assignment | None = None) -> Iterator[None]:
    """Lock, read the present state, and afterwards bring the round's final labels up to date."""
    with transaction.atomic():
        finals.lock(round.topic_id)
        if assignment:  # Labelling takes this lock too, so no label slips in behind a submission.
            assignment.refresh_from_db(from_queryset=Assignment.objects.select_for_update(no_key=True))
        round.refresh_from_db()
        yield
        round.reviewable = finals.review(round.pk).reviewable


def _check_eligible(member: Member, round: Round) -> None:
    if could_have_seen(member, round):
        raise Conflict("%(name)s could have seen this round's labels as an admin or a supervisor.", name=member)
    if not can_take(member, round):
        raise Conflict("%(name)s is not an active annotator of this project.", name=member)


def _move(assignment: Assignment, state: State, kind: Event.Kind, by: User | None) -> None:
    assignment.state = state
    assignment.save(update_fields=["state", "submitted_at", "suggestion"])
    _record(kind, assignment, by)


def _record(kind: Event.Kind, assignment: Assignment, by: User | None) -> None:
    Event.unblinded.create(kind=kind, round_id=assignment.round_id, assignment=assignment, actor=by)
