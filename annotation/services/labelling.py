"""Save an annotator's labels. A repeated or late write never adds a label or overwrites a newer one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict
from uuid import UUID

from django.contrib.auth.models import User
from django.db import connection, transaction
from django.utils import timezone

from annotation import access
from annotation.models import Assignment, Candidate, Event, Label
from annotation.services import assignments
from annotation.services.writes import OVERTAKEN, UNKNOWN, Outcome, Write, content, first_answers, record
from annotation.sql import gaps, select
from jobs.errors import Conflict, UserError

SAVE = """
    INSERT INTO annotation_label (assignment_id, candidate_id, value, note, version, saved_at)
    VALUES (%s, %s, %s, %s, %s, %s)
    ON CONFLICT (assignment_id, candidate_id) DO UPDATE
    SET value = excluded.value, note = excluded.note, version = excluded.version, saved_at = excluded.saved_at
"""


class State(TypedDict):
    candidate: int
    value: str
    note: str
    version: UUID | str | None


class Answer(NamedTuple):
    refusal: str
    """Why the write did not apply, or "" if it did."""
    state: State | None
    """What is stored after the whole batch, if the writer may see it."""


def receive(user: User, writes: Sequence[Write]) -> list[Answer]:
    """Answer writes to any of the user's rounds. One that can never apply must not hold up those behind it."""
    seats = access.seats_ever_held(user, {write.candidate for write in writes})
    groups = defaultdict(list)
    for write in writes:
        if write.candidate in seats:
            groups[seats[write.candidate]].append(write)
    answers: dict[Write, Answer] = {}
    for (assignment_id, round_id), group in groups.items():
        answers.update(zip(group, _apply(user.pk, assignment_id, round_id, group), strict=True))
    return [answers.get(write, Answer(UNKNOWN, None)) for write in writes]


def save(assignment: Assignment, writes: Sequence[Write]) -> list[str]:
    """Apply writes to one assignment in order, and return for each why it was refused, or "" if it was saved."""
    wanted = {write.candidate for write in writes}
    if Candidate.objects.filter(round=assignment.round_id, pk__in=wanted).count() < len(wanted):
        raise UserError("That article is not in this round.")
    return [answer.refusal for answer in _apply(assignment.member.user_id, assignment.pk, assignment.round_id, writes)]


def submit(assignment: Assignment, suggestion: dict[str, Any], *, leave_unread: bool) -> None:
    """Submit, unless that would leave candidates unread without the annotator's consent."""
    read = Label.unblinded.filter(assignment=assignment).exclude(value="").count()
    if assignment.state == Assignment.State.OPEN and read < assignment.round.size and not leave_unread:
        raise Conflict(
            "Articles without a label: %(count)s. Label them, or agree to leave them unread.",
            count=assignment.round.size - read,
        )
    assignments.submit(assignment, suggestion)


@transaction.atomic
def _apply(user_id: int, assignment_id: int, round_id: int, writes: Sequence[Write]) -> list[Answer]:
    # Submitting takes this lock too. SQLite needs none: a transaction there has the whole database.
    lock = "FOR NO KEY UPDATE" if connection.features.has_select_for_no_key_update else ""
    [(state,)] = select(f"SELECT state FROM annotation_assignment WHERE id = %s {lock}", assignment_id)
    closed = "" if state == Assignment.State.OPEN else state
    refusals = first_answers(user_id, writes)
    states = _stored(assignment_id, [write.candidate for write in writes])

    outcomes = []
    for write in writes:
        if write.id not in refusals:
            overtaken = write.replaces != states[write.candidate]["version"]
            refusals[write.id] = closed or (OVERTAKEN if overtaken else "")
            outcomes.append(Outcome(write, refusals[write.id], timezone.now()))
            if not refusals[write.id]:
                states[write.candidate].update({"value": write.value, "note": write.note, "version": write.id})
    record(outcomes, Event.Kind.LABEL.value, user_id, round_id, assignment_id)
    with connection.cursor() as cursor:
        cursor.executemany(
            SAVE, [(assignment_id, *content(write, at)) for write, refused, at in outcomes if not refused]
        )
    return [Answer(refusals[write.id], states[write.candidate]) for write in writes]


def _stored(assignment_id: int, candidates: Sequence[int]) -> dict[int, State]:
    states = {pk: State(candidate=pk, value="", note="", version=None) for pk in candidates}
    wanted = f"assignment_id = %s AND candidate_id IN ({gaps(candidates)})"
    found = select(
        f"SELECT candidate_id, value, note, version FROM annotation_label WHERE {wanted}", assignment_id, *candidates
    )
    for pk, value, note, version in found:
        states[pk] = State(candidate=pk, value=value, note=note, version=UUID(str(version)))
    return states
