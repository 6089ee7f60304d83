"""Derive from the labels and decisions what is final, what waits and what is unfinished."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from django.db.models import QuerySet
from django.utils import timezone

from annotation import signals
from annotation.models import Assignment, Candidate, Decision, Label, Round, Topic, Value

Status = Candidate.Status


def lock(topic_id: int) -> Topic:
    """Take turns on a topic. Whatever changes a round, an assignment or a decision calls this first."""
    # Without `no_key`, PostgreSQL would hold up every insert that refers to the topic.
    return Topic.objects.select_for_update(no_key=True).get(pk=topic_id)


def basis(labels: Mapping[int, str]) -> str:
    """Write one candidate's labels, by assignment, so that any change to them shows."""
    return " ".join(f"{assignment}{value}" for assignment, value in sorted(labels.items()))


def labels_by_candidate(round: Round, only: Collection[int] | None = None) -> defaultdict[int, dict[int, str]]:
    """Return the labels that count, by candidate and assignment."""
    labels = Label.unblinded.filter(assignment__in=_seated(round)).exclude(value="")
    if only is not None:
        labels = labels.filter(candidate__in=only)
    found: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for candidate, assignment, value in labels.values_list("candidate", "assignment", "value"):
        found[candidate][assignment] = value
    return found


def review(round_id: int) -> Round:
    """Bring a round up to date after a change to its assignments."""
    round = Round.objects.get(pk=round_id)
    states = list(_seated(round).values_list("state", flat=True))
    reviewable = len(states) >= round.seats and all(state == Assignment.State.SUBMITTED for state in states)
    was_reviewable, round.reviewable = round.reviewable, reviewable
    if reviewable:
        round.first_reviewable_at = round.first_reviewable_at or timezone.now()
        settle(round)
    elif was_reviewable:
        _standing(round).update(status=Status.OPEN, votes="", final="")
    round.save(update_fields=["reviewable", "first_reviewable_at"])
    if reviewable and not was_reviewable:
        signals.round_reviewable.send(Round, round=round)
    return round


def settle(round: Round, only: Collection[int] | None = None) -> None:
    """Store the outcome of a reviewable round's candidates, or of `only` some."""
    candidates = _standing(round) if only is None else _standing(round).filter(pk__in=only)
    labels = labels_by_candidate(round, only)
    decisions = Decision.unblinded.filter(candidate__in=candidates).exclude(value="")

    decided, stale = {}, []
    for pk, value, decided_on in decisions.values_list("pk", "value", "basis"):
        if decided_on == basis(labels[pk]):
            decided[pk] = value
        else:
            stale.append(pk)
    decisions.filter(stale=True).update(stale=False)
    decisions.filter(pk__in=stale).update(stale=True)

    alike = defaultdict(list)
    for pk in candidates.values_list("pk", flat=True):
        votes = "".join(sorted(labels[pk].values()))
        alike[votes, *_outcome(votes, round.seats, decided.get(pk, ""), pk in stale)].append(pk)
    for (votes, status, final), pks in alike.items():
        for start in range(0, len(pks), 5000):
            Candidate.objects.filter(pk__in=pks[start : start + 5000]).update(votes=votes, status=status, final=final)


def _outcome(votes: str, seats: int, decision: str, stale: bool) -> tuple[Status, str]:
    if len(votes) < seats:
        return Status.UNFINISHED, ""
    if decision:
        return Status.DECIDED, decision
    if len(set(votes)) == 1 and votes[0] != Value.UNCERTAIN and not stale:
        return Status.AGREED, votes[0]
    return Status.WAITING, ""


def _seated(round: Round) -> QuerySet[Assignment]:
    return round.assignments.exclude(state=Assignment.State.WITHDRAWN)


def _standing(round: Round) -> QuerySet[Candidate]:
    return round.candidates.exclude(status=Status.SUPERSEDED)
