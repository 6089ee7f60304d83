"""Save an annotator's labels. A repeated or late write never adds a label or overwrites a newer one."""

from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from annotation.models import Assignment, Candidate, Event, Label
from jobs.errors import UserError


class Write(NamedTuple):
    id: UUID
    candidate: int
    value: str
    note: str = ""
    replaces: UUID | None = None


@transaction.atomic
def save(assignment: Assignment, writes: Sequence[Write]) -> list[str]:
    """Apply writes in order, and return for each why it was refused, or "" if it was saved."""
    state = Assignment.objects.select_for_update(no_key=True).values_list("state", flat=True).get(pk=assignment.pk)
    wanted = {write.candidate for write in writes}
    if Candidate.objects.filter(round=assignment.round_id, pk__in=wanted).count() < len(wanted):
        raise UserError("That article is not in this round.")
    actor = assignment.member.user_id
    earlier = Event.unblinded.filter(actor=actor, write_id__in=[write.id for write in writes])
    answers = dict(earlier.values_list("write_id", "refusal"))
    versions = dict(
        Label.unblinded.filter(assignment=assignment, candidate__in=wanted).values_list("candidate", "version")
    )

    now, events, labels = timezone.now(), [], {}
    for write in writes:
        if write.id in answers:
            continue
        overtaken = versions.get(write.candidate) != write.replaces
        answers[write.id] = refusal = state if state != Assignment.State.OPEN else "overtaken" if overtaken else ""
        given = {"assignment": assignment, "candidate_id": write.candidate, "value": write.value, "note": write.note}
        events.append(
            Event(
                kind=Event.Kind.LABEL,
                actor_id=actor,
                round_id=assignment.round_id,
                write_id=write.id,
                replaces=write.replaces,
                refusal=refusal,
                **given,
            )
        )
        if not refusal:
            versions[write.candidate] = write.id
            labels[write.candidate] = Label(version=write.id, saved_at=now, **given)
    Event.unblinded.bulk_create(events)
    Label.unblinded.bulk_create(
        labels.values(),
        update_conflicts=True,
        unique_fields=["assignment", "candidate"],
        update_fields=["value", "note", "version", "saved_at"],
    )
    return [answers[write.id] for write in writes]
