"""Save a supervisor's decisions, by the same writes as labels."""

from collections import defaultdict
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.models import Candidate, Decision, Event, Project, Round
from annotation.services import finals
from annotation.services.writes import OVERTAKEN, UNKNOWN, Outcome, Write, first_answers, record
from jobs.errors import UserError

VALUES = ("Y", "N", "I")
DECIDABLE = (Candidate.Status.AGREED, Candidate.Status.WAITING, Candidate.Status.DECIDED)
RELABELLED = "relabelled"


def save(project: Project, writes: Sequence[Write], *, by: User) -> list[str]:
    """Apply writes to any of the project's rounds, and return for each why it was refused, or "" if it was saved."""
    if any(write.value not in (*VALUES, "") for write in writes):
        raise UserError("A decision is Y, N or I.")
    candidates = Candidate.objects.filter(topic__project=project, pk__in={write.candidate for write in writes})
    round_of = dict(candidates.values_list("pk", "round"))
    groups = defaultdict(list)
    for write in writes:
        if write.candidate in round_of:
            groups[round_of[write.candidate]].append(write)
    refusals: dict[Write, str] = {}
    for round in Round.objects.filter(pk__in=groups):
        refusals.update(zip(groups[round.pk], _apply(round, groups[round.pk], by), strict=True))
    return [refusals.get(write, UNKNOWN) for write in writes]


@transaction.atomic
def _apply(round: Round, writes: Sequence[Write], by: User) -> list[str]:
    finals.lock(round.topic_id)
    round.refresh_from_db()
    refusals = first_answers(by.pk, writes)
    candidates = Candidate.objects.only("status", "votes", "basis").in_bulk({write.candidate for write in writes})
    versions = dict(Decision.unblinded.filter(candidate__in=list(candidates)).values_list("candidate", "version"))

    outcomes, decisions = [], {}
    for write in writes:
        if write.id in refusals:
            continue
        refusal = refusals[write.id] = _refusal(write, candidates[write.candidate], versions.get(write.candidate))
        outcomes.append(Outcome(write, refusal, timezone.now()))
        if not refusal:
            versions[write.candidate] = write.id
            decisions[write.candidate] = Decision(
                candidate_id=write.candidate,
                value=write.value,
                reason=write.note,
                by=by,
                version=write.id,
                basis=candidates[write.candidate].basis,
                saved_at=outcomes[-1].at,
            )
    record(outcomes, Event.Kind.DECISION.value, by.pk, round.pk, None)
    if decisions:
        fields = ["value", "reason", "by", "version", "basis", "stale", "saved_at"]
        Decision.unblinded.bulk_create(
            decisions.values(), update_conflicts=True, unique_fields=["candidate"], update_fields=fields
        )
        finals.settle(round, list(decisions))
    return [refusals[write.id] for write in writes]


def _refusal(write: Write, candidate: Candidate, version: object) -> str:
    if candidate.status not in DECIDABLE:
        return candidate.status
    if write.seen is not None and write.seen != candidate.votes:
        return RELABELLED
    return "" if write.replaces == version else OVERTAKEN
