"""Where the disagreement lies: between which labels, with whom, and in which topics."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, permutations

from agreement.counting import Alike
from annotation.models import Value

LABELS: list[str] = Value.values
# Every pair of labels once, as "YN". Which annotator gave which would tell A from B.
PAIRS = [first + second for index, first in enumerate(LABELS) for second in LABELS[index:]]
_PAIR = {order: pair for pair in PAIRS for order in permutations(pair)}
UNCLEAR_TOPICS = 5


@dataclass(frozen=True)
class Annotator:
    name: str
    labels: int
    shares: dict[str, float]
    finals: int  # how many of their items have a final label
    agreement_with_final: float | None


@dataclass(frozen=True)
class UnclearTopic:
    topic: int
    items: int
    disputed: float  # the share of items whose labels differ or include U
    commonest_pair: str


def confusion(alike: Iterable[Alike]) -> dict[str, int]:
    """Count each pair of labels that two annotators gave one item."""
    counts = dict.fromkeys(PAIRS, 0)
    for each in alike:
        for (_, first), (_, second) in combinations(each.pattern, 2):
            counts[_PAIR[first, second]] += each.items
    return counts


def annotators(alike: Iterable[Alike]) -> list[Annotator]:
    """Describe each annotator from the rounds in which nothing waits.

    In any other round, one decision would move one name's figures, and so tell a supervisor who is A there.
    """
    given: defaultdict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for each in alike:
        if not each.masked:
            for name, label in each.pattern:
                given[name][label, each.final] += each.items
    return [_annotator(name, given[name]) for name in sorted(given)]


def _annotator(name: str, given: Counter[tuple[str, str]]) -> Annotator:
    labels = given.total()
    finals = sum(count for (_, final), count in given.items() if final)
    shares = {value: sum(count for (label, _), count in given.items() if label == value) / labels for value in LABELS}
    upheld = sum(given[value, value] for value in LABELS)
    return Annotator(name, labels, shares, finals, upheld / finals if finals else None)


def unclear_topics(alike: Iterable[Alike]) -> list[UnclearTopic]:
    """Return the topics whose items are most often disputed, worst first."""
    paired = defaultdict(list)
    for each in alike:
        if len(each.pattern) > 1:
            paired[each.topic_id].append(each)
    found = []
    for topic, its_items in sorted(paired.items()):
        disputed = [each for each in its_items if _is_disputed({label for _, label in each.pattern})]
        if disputed:
            items = sum(each.items for each in its_items)
            pairs = confusion(disputed)
            commonest = max((pair for pair in PAIRS if _is_disputed(set(pair))), key=pairs.__getitem__)
            found.append(UnclearTopic(topic, items, sum(each.items for each in disputed) / items, commonest))
    return sorted(found, key=_least_plausible_share, reverse=True)[:UNCLEAR_TOPICS]


def _is_disputed(labels: set[str]) -> bool:
    return len(labels) > 1 or Value.UNCERTAIN in labels


def _least_plausible_share(topic: UnclearTopic) -> float:
    """Return the lower end of Wilson's 95% interval, so that one dispute in three items does not head the list."""
    share, spread = topic.disputed, 1.96**2 / topic.items
    return (share + spread / 2 - math.sqrt(spread * (share * (1 - share) + spread / 4))) / (1 + spread)
