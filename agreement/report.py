"""A project's agreement, overall and broken down. The page, the API, the command and the data card all start here."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from itertools import combinations
from operator import attrgetter
from typing import Any

from django.utils.translation import gettext as _

from agreement.stats.figures import BREAKDOWNS, DRAWS, MIN_TOPICS_TO_RESAMPLE, SUBSETS, UNMEASURED, Figures, Row
from agreement.stats.ratings import Distances, Pattern, Ratings, Scale, restricted_to
from agreement.tallies import by_topic, tally
from annotation.models import Candidate, Project, Topic, Value
from corpus.models import Language

YES_NO = ("Y", "N")
Group = dict[int, dict[Pattern, int]]  # by topic
_FIELDS = {"language": "lang", "origin": "origin", "round": "round_number", "topic": "topic_id"}


class Report:
    """Agreement on the annotators' labels in reviewable rounds, in all topics or some. Decisions never change it."""

    def __init__(
        self,
        project: Project,
        topic_ids: Collection[int] | None = None,
        *,
        distances: Distances | None = None,
        draws: int = DRAWS,
        seed: int = 0,
    ) -> None:
        self.project = project
        self._detailed = tally(project, topic_ids)
        self.tallies = by_topic(self._detailed)
        self.masked_rounds = len({(each.topic_id, each.round_number) for each in self._detailed if each.masked})
        self.distances = distances or {a: {b: project.distance(a, b) for b in Value.values} for a in Value.values}
        self._draws, self._seed = draws, seed

    @cached_property
    def topics(self) -> dict[int, Topic]:
        return {topic.pk: topic for topic in self.project.topics.filter(dropped=False)}

    def rows(self, breakdowns: Iterable[str] = BREAKDOWNS, subsets: Collection[str] = SUBSETS) -> list[Row]:
        return [
            Row(by, key, name, subset, self._measure(group, subset))
            for by in breakdowns
            for key, name, group in self._named_groups(by)
            for subset in subsets
        ]

    def _measure(self, group: Group, subset: str) -> Figures:
        topics: list[Ratings] = [group[pk] for pk in sorted(group)]
        labels = tuple(Value.values)
        if subset == "yes_no":
            topics, labels = [restricted_to(topic, YES_NO) for topic in topics], YES_NO
        # Of the many lines on a few topics each, most are as they were when the report was last opened.
        measure = _remembered if len(topics) < MIN_TOPICS_TO_RESAMPLE else _measured
        counts = tuple(frozenset(topic.items()) for topic in topics)
        distances = tuple(tuple(self.distances[a][b] for b in labels) for a in labels)
        return measure(counts, labels, distances, self._draws, self._seed)

    def _named_groups(self, by: str) -> list[tuple[str, str, Group]]:
        groups: defaultdict[Any, Group] = defaultdict(lambda: defaultdict(lambda: defaultdict(int)))
        for key, topic, pattern, items in self._members(by):
            groups[key][topic][pattern] += items
        if by == "overall":
            return [("", _("Overall"), groups[""])]
        if by == "pair":
            return [(" ".join(pair), " + ".join(pair), groups[pair]) for pair in sorted(groups)]
        if by == "round":
            return [(str(n), _("Round %(number)s") % {"number": n}, groups[n]) for n in sorted(groups)]
        if by == "topic":
            return [
                (str(pk), f"{topic.number}. {topic}", groups[pk]) for pk, topic in self.topics.items() if pk in groups
            ]
        choices = Language.choices if by == "language" else Candidate.Origin.choices
        return [(key, str(name), groups[key]) for key, name in choices if key in groups]

    def _members(self, by: str) -> Iterable[tuple[object, int, Pattern, int]]:
        """Return the key of a group, a topic, a pattern and its number of items, for all that the groups hold."""
        if by == "overall":
            return (("", each.topic_id, each.pattern, each.items) for each in self.tallies)
        if by == "pair":
            # Two annotators' figures are the same whichever is A. Among three, they would show the odd one out.
            return (
                ((first[0], second[0]), each.topic_id, (first, second), each.items)
                for each in self.tallies
                if each.seats == 2 or not each.masked
                for first, second in combinations(each.pattern, 2)
            )
        tallies = self.tallies if by == "topic" else self._detailed
        return map(attrgetter(_FIELDS[by], "topic_id", "pattern", "items"), tallies)


def _measured(
    counts: tuple[frozenset[tuple[Pattern, int]], ...],
    labels: tuple[str, ...],
    distances: tuple[tuple[float, ...], ...],
    draws: int,
    seed: int,
) -> Figures:
    """Measure from arguments that can be hashed and that decide the result, so that a remembered one is never stale."""
    from agreement.stats.measuring import measure  # NumPy and SciPy

    table = {a: dict(zip(labels, row, strict=True)) for a, row in zip(labels, distances, strict=True)}
    return measure(list(map(dict, counts)), Scale(labels, table), draws=draws, seed=seed)


_remembered = lru_cache(maxsize=2048)(_measured)


def summary(project: Project, topic_ids: Collection[int] | None = None) -> dict[str, Figures]:
    """Return the figures that a release reports, under "overall", "zh", "en" and "yes_no"."""
    report = Report(project, topic_ids)
    overall, yes_no = report.rows(["overall"])
    languages = {row.key: row.figures for row in report.rows(["language"], ["all"])}
    return {
        "overall": overall.figures,
        **{lang: languages.get(lang, UNMEASURED) for lang in Language.values},
        "yes_no": yes_no.figures,
    }
