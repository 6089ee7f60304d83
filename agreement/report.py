"""A project's agreement, overall and broken down. The page, the API, the command and the data card all start here."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext as _

from agreement.counting import Counts, Group
from agreement.stats.figures import BREAKDOWNS, DRAWS, SUBSETS, UNMEASURED, Figures, Row
from agreement.stats.ratings import Distances, Ratings, Scale, restricted_to
from annotation.models import Candidate, Project, Topic, Value
from corpus.models import Language

YES_NO = ("Y", "N")


class Line(NamedTuple):
    """A row that is yet to be measured. Its interval takes milliseconds, so measure only the lines that are shown."""

    by: str
    key: str
    name: str
    subset: str
    group: Group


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
        self._counts = Counts(project, topic_ids)
        self.alike = self._counts.alike()
        self.masked_rounds = len(self._counts.masked_rounds)
        self.distances = distances or {a: {b: project.distance(a, b) for b in Value.values} for a in Value.values}
        self._draws, self._seed = draws, seed
        self._measured: dict[tuple[str, str, str], Figures] = {}

    @cached_property
    def topics(self) -> dict[int, Topic]:
        return {topic.pk: topic for topic in self.project.topics.filter(dropped=False)}

    def rows(self, breakdowns: Iterable[str] = BREAKDOWNS, subsets: Collection[str] = SUBSETS) -> list[Row]:
        return self.measure(self.lines(breakdowns, subsets))

    def lines(self, breakdowns: Iterable[str], subsets: Collection[str]) -> list[Line]:
        return [
            Line(by, key, name, subset, group)
            for by in breakdowns
            for key, name, group in self._named_groups(by)
            for subset in subsets
        ]

    def measure(self, lines: Iterable[Line]) -> list[Row]:
        return [Row(line.by, line.key, line.name, line.subset, self._figures(line)) for line in lines]

    def _figures(self, line: Line) -> Figures:
        from agreement.stats.measuring import measure  # NumPy

        if (name := (line.by, line.key, line.subset)) not in self._measured:
            topics: list[Ratings] = [line.group[pk] for pk in sorted(line.group)]
            labels = tuple(Value.values)
            if line.subset == "yes_no":
                topics, labels = [restricted_to(topic, YES_NO) for topic in topics], YES_NO
            self._measured[name] = measure(topics, Scale(labels, self.distances), draws=self._draws, seed=self._seed)
        return self._measured[name]

    def _named_groups(self, by: str) -> list[tuple[str, str, Group]]:
        """Return the key, the name and the items of each group of a breakdown."""
        match by:
            case "overall":
                return [("", _("Overall"), self._by_topic)]
            case "topic":
                topics = [(pk, topic) for pk, topic in self.topics.items() if pk in self._by_topic]
                return [(str(pk), f"{topic.number}. {topic}", {pk: self._by_topic[pk]}) for pk, topic in topics]
            case "pair":
                return [(" ".join(pair), " + ".join(pair), group) for pair, group in sorted(self._by_pair().items())]
            case "round":
                rounds = sorted(self._counts.by_round_number().items())
                return [(str(number), _("Round %(number)s") % {"number": number}, group) for number, group in rounds]
            case "language":
                groups, choices = self._counts.by_language(), Language.choices
            case _:
                groups, choices = self._counts.by_origin(), Candidate.Origin.choices
        return [(key, str(name), groups[key]) for key, name in choices if key in groups]

    @cached_property
    def _by_topic(self) -> Group:
        group = _empty_group()
        for each in self.alike:
            group[each.topic_id][each.pattern] += each.items
        return group

    def _by_pair(self) -> dict[tuple[str, str], Group]:
        groups: defaultdict[tuple[str, str], Group] = defaultdict(_empty_group)
        for each in self.alike:
            # Two annotators' figures are the same whichever is A. Among three, they would show the odd one out.
            if each.seats == 2 or not each.masked:
                for first, second in combinations(each.pattern, 2):
                    groups[first[0], second[0]][each.topic_id][first, second] += each.items
        return groups


def _empty_group() -> Group:
    return defaultdict(lambda: defaultdict(int))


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
