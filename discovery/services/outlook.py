"""What a topic's rounds have yielded, what it still lacks, and whether another round is due."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db import models
from django.db.models import Q, Sum
from django.utils.translation import gettext_lazy as _

from annotation import access
from annotation.models import Candidate, Round, Topic, Value
from annotation.overview import topics as overview
from corpus.models import Language
from discovery.models import Options, Proposal

YIELD_WINDOW = 40
"""A language's yield is judged on its latest rounds, taken whole until they hold this many articles."""


class Stage(models.TextChoices):
    DROPPED = "dropped", _("The topic was dropped.")
    UNBUILT = "unbuilt", _("The round from its clusters has not been built yet.")
    LABELLING = "labelling", _("A round is still being labelled.")
    MET = "met", _("The target is met in both languages.")
    SEARCHED = "searched", _("Its one round of keyword hits is done.")
    DRY = "dry", _("The yield has dried up.")
    DUE = "due", _("Ready for another round.")


class Yield(NamedTuple):
    read: int
    related: int

    @property
    def percent(self) -> int | None:
        return round(100 * self.related / self.read) if self.read else None


class Standing(NamedTuple):
    related: int
    lacking: int
    dry: bool

    @property
    def target(self) -> int:
        return self.related + self.lacking


class _Tally(NamedTuple):
    round: int
    lang: str
    origin: str
    read: int
    related: int


@dataclass
class Outlook:
    """It counts reviewable rounds only, so it tells nothing of work in progress."""

    topic: Topic

    @cached_property
    def options(self) -> Options:
        return Options.of(self.topic.project)

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.topic.rounds.all())

    @property
    def last_number(self) -> int:
        return self.rounds[-1].number if self.rounds else 0

    @cached_property
    def stage(self) -> Stage:
        kinds = {round.kind for round in self.rounds}
        if self.topic.dropped:
            return Stage.DROPPED
        if not self.rounds and Proposal.objects.filter(topic=self.topic).exists():
            return Stage.UNBUILT
        if not all(round.reviewable for round in self.rounds):
            return Stage.LABELLING
        if not any(map(self.lacking, Language.values)):
            return Stage.MET
        if self.options.expansion == Options.Expansion.KEYWORDS and Round.Kind.EXPANSION in kinds:
            return Stage.SEARCHED
        return Stage.DUE if self.wanted else Stage.DRY

    @property
    def goes_on_by_itself(self) -> bool:
        """A pilot alone starts nothing: its supervisor may want to reword the scope first."""
        under_way = any(round.kind not in (Round.Kind.PILOT, Round.Kind.IMPORTED) for round in self.rounds)
        return self.options.automatic and under_way and self.stage == Stage.DUE

    @property
    def wanted(self) -> dict[str, int]:
        """What each language lacks, for those that are still worth searching."""
        return {lang: self.lacking(lang) for lang in Language.values if self.lacking(lang) and not self.is_dry(lang)}

    def standing(self, lang: str) -> Standing:
        return Standing(self.yield_of(lang=lang).related, self.lacking(lang), self.is_dry(lang))

    def lacking(self, lang: str) -> int:
        project, related = self.topic.project, self.yield_of(lang=lang).related
        clustered = self.yield_of(lang=lang, origin=Candidate.Origin.CLUSTER).related
        return overview.Yield(
            lang, project.cluster_target, project.expansion_target, clustered, related - clustered
        ).lacking

    def is_dry(self, lang: str) -> bool:
        done = [round for round in self.rounds if round.kind == Round.Kind.EXPANSION and round.reviewable]
        if done and not self.yield_of(round=done[-1].pk).read:
            return True  # The next round would only offer the unread articles again.
        latest: list[Yield] = []
        while done and _sum(latest).read < min(YIELD_WINDOW, self.options.round_size // 2):
            latest.append(self.yield_of(round=done.pop().pk, lang=lang))
        return 100 * _sum(latest).related < self.options.least_yield_percent * _sum(latest).read

    def yield_of(self, **wanted: object) -> Yield:
        """Add up the candidates of a `round`, `lang` or `origin`. A difference that waits is read but not related."""
        return _sum(one for one in self._tallies if all(getattr(one, name) == value for name, value in wanted.items()))

    @cached_property
    def _tallies(self) -> list[_Tally]:
        tallies = access.tallies(self.topic.project).filter(round__topic=self.topic)
        read = tallies.exclude(status__in=[Candidate.Status.UNFINISHED, Candidate.Status.SUPERSEDED])
        related = Sum("items", filter=Q(final=Value.RELATED), default=0)
        groups = read.values_list("round", "lang", "origin").annotate(read=Sum("items"), related=related)
        return list(map(_Tally._make, groups))


def _sum(parts: Iterable[Yield | _Tally]) -> Yield:
    parts = list(parts)
    return Yield(sum(part.read for part in parts), sum(part.related for part in parts))
