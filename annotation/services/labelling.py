"""Save an annotator's labels. A repeated or late write never adds a label or overwrites a newer one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict
from uuid import UUID

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation import access
from annotation.models import Assignment, Candidate, Event, Label
from annotation.services import assignments
from jobs.errors import Conflict, UserError

LONGEST_NOTE = 1000
OVERTAKEN = "overtaken"
UNKNOWN = "unknown"


class Write(NamedTuple):
    id: UUID
    candidate: int
    value: str
    note: str = ""
    replaces: UUID | None = None
    """The version that the writer saw. A version is the id of the last write that applied."""
    seen: str | None = None
    """For a decision, the labels that the supervisor saw, as in `Candidate.votes`."""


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
    held = access.assignments_ever_held(user).filter(round__candidates__in={write.candidate for write in writes})
    # Someone withdrawn and seated afresh holds two. The later one takes the write.
    seats = {
        candidate: (pk, round)
        for candidate, pk, round in held.order_by("pk").values_list("round__candidates", "pk", "round")
    }
    groups = defaultdict(list)
    for write in writes:
        if write.candidate in seats:
            groups[seats[write.candidate]].append(write)
    answers = {}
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


def first_answers(user_id: int, writes: Sequence[Write]) -> dict[UUID | None, str]:
    """Return, by id, the refusal or "" that each of these writes got if it has been here before."""
    earlier = Event.unblinded.filter(actor=user_id, write_id__in=[write.id for write in writes])
    return dict(earlier.values_list("write_id", "refusal"))


def event_for(write: Write, refusal: str, **fields: Any) -> Event:
    return Event(
        write_id=write.id,
        candidate_id=write.candidate,
        value=write.value,
        note=write.note,
        replaces=write.replaces,
        refusal=refusal,
        at=timezone.now(),
        **fields,
    )


@transaction.atomic
def _apply(user_id: int, assignment_id: int, round_id: int, writes: Sequence[Write]) -> list[Answer]:
    locked = Assignment.objects.select_for_update(no_key=True).values_list("state", flat=True)
    closed = "" if (state := locked.get(pk=assignment_id)) == Assignment.State.OPEN else state
    refusals = first_answers(user_id, writes)
    stored = Label.unblinded.filter(assignment=assignment_id, candidate__in={write.candidate for write in writes})
    states = {write.candidate: State(candidate=write.candidate, value="", note="", version=None) for write in writes}
    states |= {found["candidate"]: found for found in stored.values(*State.__annotations__)}

    events, labels = [], {}
    for write in writes:
        if write.id in refusals:
            continue
        refusal = refusals[write.id] = closed or (
            "" if write.replaces == states[write.candidate]["version"] else OVERTAKEN
        )
        event = event_for(
            write, refusal, kind=Event.Kind.LABEL, actor_id=user_id, round_id=round_id, assignment_id=assignment_id
        )
        events.append(event)
        if not refusal:
            states[write.candidate] = State(
                candidate=write.candidate, value=write.value, note=write.note, version=write.id
            )
            labels[write.candidate] = Label(
                assignment_id=assignment_id,
                candidate_id=write.candidate,
                value=write.value,
                note=write.note,
                version=write.id,
                saved_at=event.at,
            )
    Event.unblinded.bulk_create(events)
    Label.unblinded.bulk_create(
        labels.values(),
        update_conflicts=True,
        unique_fields=["assignment", "candidate"],
        update_fields=["value", "note", "version", "saved_at"],
    )
    return [Answer(refusals[write.id], states[write.candidate]) for write in writes]
