"""Save a supervisor's decisions, by the same writes as labels."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.models import Candidate, Decision, Event
from annotation.services import finals
from annotation.services.labelling import Write
from jobs.errors import UserError

DECIDABLE = (Candidate.Status.AGREED, Candidate.Status.WAITING, Candidate.Status.DECIDED)


@transaction.atomic
def decide(candidate: Candidate, write: Write, *, by: User) -> str:
    """Apply one write, and return why it was refused, or "" if it was saved."""
    if write.value not in ("Y", "N", "I", ""):
        raise UserError("A decision is Y, N or I.")
    finals.lock(candidate.topic_id)
    if earlier := Event.unblinded.filter(actor=by, write_id=write.id).first():
        return earlier.refusal
    candidate.refresh_from_db()
    version = Decision.unblinded.filter(candidate=candidate).values_list("version", flat=True).first()
    refusal = (
        candidate.status if candidate.status not in DECIDABLE else "overtaken" if version != write.replaces else ""
    )
    Event.unblinded.create(
        kind=Event.Kind.DECISION,
        actor=by,
        round_id=candidate.round_id,
        candidate=candidate,
        write_id=write.id,
        replaces=write.replaces,
        value=write.value,
        note=write.note,
        refusal=refusal,
    )
    if not refusal:
        labels = finals.labels_by_candidate(candidate.round, [candidate.pk])[candidate.pk]
        Decision(
            candidate=candidate,
            value=write.value,
            reason=write.note,
            by=by,
            version=write.id,
            basis=finals.basis(labels),
            saved_at=timezone.now(),
        ).save()
        finals.settle(candidate.round, [candidate.pk])
    return refusal
