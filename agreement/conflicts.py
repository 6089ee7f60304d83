"""Choose and describe what the consistency view lists: differences first, the worst at the top."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations
from typing import Any

from django.db import models
from django.db.models import Case, Q, QuerySet, When
from django.utils.translation import gettext_lazy as _

from annotation import access
from annotation.models import Candidate, Decision, Event, Project, Round, Value
from annotation.services import decisions, rounds
from annotation.workbench import reading
from annotation.workbench.refusals import Refusal, Stored, unsettled


class Show(models.TextChoices):
    WAITING = Candidate.Status.WAITING.value, _("Waiting for a decision")
    DECIDED = Candidate.Status.DECIDED.value, _("Decided")
    AGREED = Candidate.Status.AGREED.value, _("Agreed")
    ALL = "all", _("All")


def decidable(project: Project) -> QuerySet[Candidate]:
    return access.reviewable_candidates(project).filter(status__in=decisions.DECIDABLE)


def select(
    project: Project, *, show: str = Show.WAITING, topic: int | None = None, lang: str = "", pair: str = ""
) -> QuerySet[Candidate]:
    """Return candidates by their labels' greatest distance, then by topic, so that one scope lasts a while."""
    found = decidable(project) if show == Show.ALL else decidable(project).filter(status=show)
    if topic is not None:
        found = found.filter(topic=topic)
    if lang:
        found = found.filter(lang=lang)
    if pair:
        found = found.filter(_has(*pair))
    pairs = sorted(combinations(Value.values, 2), key=lambda pair: -project.distance(*pair))
    distance = Case(*(When(_has(*pair), then=float(project.distance(*pair))) for pair in pairs), default=0.0)
    return found.order_by(distance.desc(), "topic_id", "round_id", "-lang", "position")


def describe(project: Project, pks: Sequence[int]) -> tuple[list[dict[str, Any]], list[Round]]:
    """Return these candidates' rows with each annotator's label under a letter, and the rounds that they are in."""
    candidates = Candidate.objects.filter(pk__in=pks)
    in_rounds = list(
        access.reviewable_rounds(project).filter(pk__in=candidates.values("round")).select_related("topic")
    )
    letters = rounds.letters(in_rounds)
    labels = defaultdict(list)
    given = access.reviewable_labels(project).filter(candidate__in=pks).exclude(value="")
    for pk, assignment, value, note in given.values_list("candidate", "assignment", "value", "note"):
        labels[pk].append({"letter": letters.get(assignment, "?"), "value": value, "note": note})

    rows: dict[int, dict[str, Any]] = {
        row["id"]: dict(row) for row in reading.rows(candidates, {round.topic for round in in_rounds})
    }
    for pk, round_id, votes in candidates.values_list("pk", "round", "votes"):
        unanimous = votes[0] if len(set(votes)) == 1 and votes[0] != Value.UNCERTAIN else ""
        by_letter = sorted(labels[pk], key=lambda label: label["letter"])
        rows[pk] |= {"round": round_id, "votes": votes, "unanimous": unanimous, "labels": by_letter}
    return [rows[pk] for pk in pks], in_rounds


def states(found: QuerySet[Decision]) -> dict[int, dict[str, Any]]:
    """Return decisions by candidate. A stale one has no value: `stale` holds the value that it had."""
    return {
        pk: {
            "candidate": pk,
            "value": "" if stale else value,
            "note": reason,
            "version": version,
            "stale": value if stale else "",
            "by": by or "",
        }
        for pk, value, reason, version, stale, by in found.order_by("pk").values_list(
            "pk", "value", "reason", "version", "stale", "by__username"
        )
    }


def states_of(project: Project, pks: Collection[int]) -> dict[int, dict[str, Any]]:
    return states(access.reviewable_decisions(project).filter(candidate__in=pks))


def refusals(project: Project, user: access.Visitor) -> list[Refusal]:
    """Return the user's refused decisions that they could still apply."""
    own = access.history(project).filter(kind=Event.Kind.DECISION, actor=user.pk or 0).exclude(refusal="")
    refused = list(own.filter(candidate__status__in=decisions.DECIDABLE))
    stored = access.reviewable_decisions(project).filter(candidate__in=[event.candidate_id for event in refused])
    return unsettled(refused, {d.pk: Stored(d.value, d.reason, d.version, d.saved_at) for d in stored})


def _has(one: str, other: str) -> Q:
    """Match candidates on which some two annotators gave these labels. `votes` is sorted, so equal ones adjoin."""
    return Q(votes__contains=one + other) if one == other else Q(votes__contains=one) & Q(votes__contains=other)
