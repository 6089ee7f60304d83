"""Derive from the labels and decisions what is final, what waits and what is unfinished."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from django.db.models import Count, QuerySet
from django.utils import timezone
from more_itertools import chunked

from annotation import signals
from annotation.models import Assignment, Candidate, Decision, Label, Round, Tally, Topic, Value
from corpus import bulk

Status = Candidate.Status
_UPDATED_AT_ONCE = 5000


def lock(topic_id: int) -> Topic:
    """Take turns on a topic. Whatever changes a round, an assignment or a decision calls this first."""
    # Without `no_key`, PostgreSQL would hold up every insert that refers to the topic.
    return Topic.objects.select_for_update(no_key=True).get(pk=topic_id)


def basis(labels: Mapping[int, str]) -> str:
    """Write one candidate's labels, by member, so that any change to them shows."""
    return " ".join(f"{member}{value}" for member, value in sorted(labels.items()))


def labels_in(basis: str) -> Iterator[tuple[int, str]]:
    """Read the members and their labels back."""
    return ((int(label[:-1]), label[-1]) for label in basis.split())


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
        round.candidates.exclude(status=Status.SUPERSEDED).update(status=Status.OPEN, votes="", basis="", final="")
        Tally.unblinded.filter(round=round).delete()
    round.save(update_fields=["reviewable", "first_reviewable_at"])
    if reviewable and not was_reviewable:
        signals.round_reviewable.send(Round, round=round)
    return round


def settle(round: Round, only: Collection[int] | None = None) -> None:
    """Store the outcome of a reviewable round's candidates, or of `only` some."""
    candidates = round.candidates.all() if only is None else Candidate.objects.filter(pk__in=only)
    labels = _labels_by_candidate(round, only)
    decisions = Decision.unblinded.filter(candidate__in=candidates).exclude(value="")

    decided, stale = {}, set()
    for pk, value, decided_on in decisions.values_list("pk", "value", "basis"):
        if decided_on == basis(labels[pk]):
            decided[pk] = value
        else:
            stale.add(pk)
    decisions.filter(stale=True).update(stale=False)
    decisions.filter(pk__in=stale).update(stale=True)

    alike = defaultdict(list)
    for pk, status in candidates.values_list("pk", "status"):
        votes, final = "".join(sorted(labels[pk].values())), ""
        if status != Status.SUPERSEDED:
            status, final = _outcome(votes, round.seats, decided.get(pk, ""), pk in stale)
        alike[votes, basis(labels[pk]), status, final].append(pk)
    for (votes, given, status, final), pks in alike.items():
        for some in chunked(pks, _UPDATED_AT_ONCE):
            Candidate.objects.filter(pk__in=some).update(votes=votes, basis=given, status=status, final=final)
    _recount(round)


def supersede(topic: Topic, articles: Collection[int]) -> None:
    """Mark these articles' unfinished candidates as moved to a later round."""
    unfinished = Candidate.objects.filter(topic=topic, status=Status.UNFINISHED).values_list("pk", "round", "article")
    moved = {pk: round_id for pk, round_id, article in unfinished if article in articles}
    Candidate.objects.filter(pk__in=moved).update(status=Status.SUPERSEDED)
    for round in Round.objects.filter(pk__in=set(moved.values())):
        _recount(round)


def _labels_by_candidate(round: Round, only: Collection[int] | None) -> defaultdict[int, dict[int, str]]:
    """Return the labels that count, by candidate and member."""
    labels = Label.unblinded.filter(assignment__in=_seated(round)).exclude(value="")
    if only is not None:
        labels = labels.filter(candidate__in=only)
    found: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for candidate, member, value in labels.values_list("candidate", "assignment__member", "value"):
        found[candidate][member] = value
    return found


def _recount(round: Round) -> None:
    # Naming the topic lets the database count from an index alone.
    alike = Candidate.objects.filter(topic=round.topic_id, round=round).values_list("round", *Tally.ALIKE_IN)
    Tally.unblinded.filter(round=round).delete()
    bulk.insert(Tally, ["round_id", *Tally.ALIKE_IN, "items"], list(alike.annotate(Count("lang"))))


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
