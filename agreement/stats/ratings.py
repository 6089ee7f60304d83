"""What agreement is measured on: who gave which label, and how far apart two labels are.

Items labelled alike by the same people are interchangeable, so they are kept as one pattern with a count. Two
annotators and four labels make at most sixteen patterns however many items there are, which is why everything
built on them is fast.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

# One item's (annotator, label) pairs, sorted by annotator.
Pattern = tuple[tuple[str, str], ...]
Ratings = Mapping[Pattern, int]
Distances = Mapping[str, Mapping[str, float]]


@dataclass(frozen=True)
class Scale:
    """The labels that could be given, used or not, and the distances between them (nominal if None)."""

    labels: tuple[str, ...]
    distances: Distances | None = None


def count_patterns(items: Iterable[Mapping[str, str]]) -> Ratings:
    """Count the items, each given as a mapping from annotator to label."""
    as_written = Counter(map(tuple, (labels.items() for labels in items if labels)))
    ratings: Counter[Pattern] = Counter()
    for pattern, count in as_written.items():
        ratings[tuple(sorted(pattern))] += count
    return ratings


def restricted_to(ratings: Ratings, labels: Iterable[str]) -> Ratings:
    """Keep the items on which every label is one of these."""
    allowed = frozenset(labels)
    return {pattern: n for pattern, n in ratings.items() if allowed.issuperset(dict(pattern).values())}
