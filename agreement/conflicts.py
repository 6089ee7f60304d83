"""Choose and describe what the consistency view lists: differences first, the worst at the top."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from functools import cache
from itertools import combinations
from typing import Any

from django.db import models
from django.db.models import QuerySet, Sum
from django.utils.translation import gettext_lazy as _

from annotation import access
from annotation.models import Candidate, Decision, Event, Project, Round, Value
from annotation.services import decisions, rounds
from annotation.workbench import reading
from annotation.workbench.refusals import Refusal, Stored, unsettled
from corpus.models import Language

# Negated distance, topic and round: what a list is sorted by first.
Stretch = tuple[float, int, int]


class Show(models.TextChoices):
    WAITING = Candidate.Status.WAITING.value, _("Waiting for a decision")
    DECIDED = Candidate.Status.DECIDED.value, _("Decided")
    AGREED = Candidate.Status.AGREED.value, _("Agreed")
    ALL = "all", _("All")


class Listing:
    """The keys of candidates by their labels' greatest distance, then by topic, so that one scope lasts a while.

    It is for a paginator to slice. The tallies say which rounds a slice lies in, and only those are read and sorted.
    """

    def __init__(
        self, project: Project, *, show: str = Show.WAITING, topic: int | None = None, lang: str = "", pair: str = ""
    ) -> None:
        self._wanted: dict[str, object] = {"status__in": decisions.DECIDABLE if show == Show.ALL else [show]}
        if lang:
            self._wanted["lang"] = lang
        self._distance = cache(lambda votes: _greatest_distance(project, votes, pair))

        in_rounds = access.reviewable_rounds(project)
        tallies = access.tallies(project).filter(round__in=in_rounds.filter(topic=topic) if topic else in_rounds)
        counts = tallies.filter(**self._wanted).values_list("votes", "round__topic", "round").annotate(Sum("items"))
        self._sizes: Counter[Stretch] = Counter()
        for votes, topic_id, round_id, items in counts:
            if stretch := self._stretch(votes, topic_id, round_id):
                self._sizes[stretch] += items

    def __len__(self) -> int:
        return self._sizes.total()

    def __getitem__(self, part: slice) -> list[int]:
        start, stop, _ = part.indices(len(self))
        touched, skipped, reached = set(), 0, 0
        for stretch, size in sorted(self._sizes.items()):
            if reached + size <= start:
                skipped += size
            elif reached < stop:
                touched.add(stretch)
            reached += size

        in_rounds = Candidate.objects.filter(round__in={round_id for *_, round_id in touched}, **self._wanted)
        ordered = [
            (place, lang != Language.CHINESE, pk)  # Keys rise with the position in a round.
            for votes, topic_id, round_id, lang, pk in in_rounds.values_list("votes", "topic", "round", "lang", "pk")
            if (place := self._stretch(votes, topic_id, round_id)) and place in touched
        ]
        return [pk for *_, pk in sorted(ordered)[start - skipped : stop - skipped]]

    def _stretch(self, votes: str, topic_id: int, round_id: int) -> Stretch | None:
        distance = self._distance(votes)
        return None if distance is None else (-distance, topic_id, round_id)


def _greatest_distance(project: Project, votes: str, pair: str) -> float | None:
    """Return None if a pair of labels is asked for that no two annotators gave."""
    if not Counter(pair) <= Counter(votes):
        return None
    return max((project.distance(*two) for two in combinations(set(votes), 2)), default=0.0)


def describe(project: Project, pks: Sequence[int]) -> tuple[list[dict[str, Any]], list[Round]]:
    """Return these candidates' rows with each annotator's label under a letter, and the rounds that they are in."""
    candidates = Candidate.objects.filter(pk__in=pks)
    in_rounds = list(
        access.reviewable_rounds(project).filter(pk__in=candidates.values("round")).select_related("topic")
    )
    letters = rounds.letters(in_rounds)
    labels = defaultdict(list)
    given = access.reviewable_labels_on(project, pks).exclude(value="")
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
