"""Where each topic stands: its stage, its yield against its targets, and what it waits for."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Count, Q, Sum, TextChoices
from django.utils.translation import gettext_lazy as _

from annotation import access
from annotation.models import Assignment, Candidate, Project, Round, Topic, Value
from corpus.models import Language


class Stage(TextChoices):
    EMPTY = "empty", _("No round yet")
    UNASSIGNED = "unassigned", _("Needs annotators")
    LABELLING = "labelling", _("Being labelled")
    DECIDING = "deciding", _("Needs decisions")
    SHORT = "short", _("Judged, below target")
    FINISHED = "finished", _("Target met")
    DROPPED = "dropped", _("Dropped")


@dataclass
class Yield:
    """One language's articles whose final label is Y."""

    lang: str
    cluster_target: int
    expansion_target: int
    from_clusters: int = 0
    from_expansion: int = 0
    """From every other origin."""

    @property
    def related(self) -> int:
        return self.from_clusters + self.from_expansion

    @property
    def target(self) -> int:
        return self.cluster_target + self.expansion_target

    @property
    def lacking(self) -> int:
        """Expansion makes up for a small cluster, but a large one does not stand in for expansion."""
        return max(0, self.target - min(self.from_clusters, self.cluster_target) - self.from_expansion)


@dataclass
class Progress:
    topic: Topic
    zh: Yield
    en: Yield
    rounds: int = 0
    free_seats: int = 0
    waiting: int = 0
    """Candidates that wait for a decision."""
    unfinished: int = 0
    readers: list[str] = field(default_factory=list)
    """Who holds an open assignment."""

    @property
    def yields(self) -> tuple[Yield, Yield]:
        return self.zh, self.en

    @property
    def stage(self) -> Stage:
        """Return the first stage that applies, with what the supervisor can act on ahead of what they wait for."""
        if self.topic.dropped:
            return Stage.DROPPED
        if not self.rounds:
            return Stage.EMPTY
        if self.free_seats:
            return Stage.UNASSIGNED
        if self.waiting:
            return Stage.DECIDING
        if self.readers:
            return Stage.LABELLING
        return Stage.SHORT if self.zh.lacking or self.en.lacking else Stage.FINISHED


def progress(project: Project, topics: Iterable[Topic]) -> list[Progress]:
    """Return the progress of each topic, in three queries however many there are."""
    targets = project.cluster_target, project.expansion_target
    by_topic = {topic.pk: Progress(topic, Yield("zh", *targets), Yield("en", *targets)) for topic in topics}
    _add_rounds(by_topic)
    _add_outcomes(project, by_topic)
    return list(by_topic.values())


def outcomes(topic: Topic) -> dict[int, Counter[str]]:
    """Count each round's candidates by status, and its related ones by language."""
    counts: dict[int, Counter[str]] = {}
    rows = Candidate.objects.filter(topic=topic).values_list("round", "lang", "status", "final").annotate(n=Count("*"))
    for round_id, lang, status, final, n in rows:
        counts.setdefault(round_id, Counter()).update({status: n, lang: n if final == Value.RELATED else 0})
    return counts


def _add_rounds(by_topic: dict[int, Progress]) -> None:
    rounds = Round.objects.filter(topic__in=by_topic).order_by()
    for topic, seats, reviewable in rounds.values_list("topic", "seats", "reviewable"):
        row = by_topic[topic]
        row.rounds += 1
        row.free_seats += 0 if reviewable else seats

    held = Assignment.objects.filter(round__in=rounds.filter(reviewable=False)).exclude(
        state=Assignment.State.WITHDRAWN
    )
    for topic, state, name in held.order_by("pk").values_list("round__topic", "state", "member__user__username"):
        row = by_topic[topic]
        row.free_seats -= 1
        if state == Assignment.State.OPEN and name not in row.readers:
            row.readers.append(name)


def _add_outcomes(project: Project, by_topic: dict[int, Progress]) -> None:
    related = Q(final=Value.RELATED)
    groups = access.tallies(project).filter(round__topic__in=by_topic).values_list("round__topic", "lang")
    tallies = groups.annotate(
        related=Sum("items", filter=related, default=0),
        clustered=Sum("items", filter=related & Q(origin=Candidate.Origin.CLUSTER), default=0),
        waiting=Sum("items", filter=Q(status=Candidate.Status.WAITING), default=0),
        unfinished=Sum("items", filter=Q(status=Candidate.Status.UNFINISHED), default=0),
    )
    for topic, lang, found, clustered, waiting, unfinished in tallies:
        row = by_topic[topic]
        side = row.zh if lang == Language.CHINESE else row.en
        side.from_clusters += clustered
        side.from_expansion += found - clustered
        row.waiting += waiting
        row.unfinished += unfinished
