"""NTCIR CrossLink's measures: LMAP, R-Prec and P@N, file-to-file and anchor-to-file."""

from collections.abc import Hashable, Iterable, Sequence, Set
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

MOST_ANCHORS = 250
MOST_TARGETS = 5
CUTOFFS = (5, 10, 20, 30, 50, 250)

Scores = dict[str, float]


class AnchoredLink(NamedTuple):
    anchor: tuple[int, int] | None
    """Start and end; None in gold that names only targets."""
    target: str


def _measures(gains: Sequence[float], relevant: int, depth: int) -> Scores:
    """Score a ranking by each item's gain. LMAP averages over `relevant` items, and R-Prec looks `depth` deep."""
    sums = list(accumulate(gains))
    return {
        "LMAP": sum(sums[rank] / (rank + 1) for rank, gain in enumerate(gains) if gain) / relevant,
        "R-Prec": sum(gains[:depth]) / relevant,
        **{f"P@{cutoff}": sum(gains[:cutoff]) / cutoff for cutoff in CUTOFFS},
    }


def file_to_file(ranked: Iterable[Hashable], gold: Set[Hashable]) -> Scores:
    relevant = min(len(gold), MOST_ANCHORS * MOST_TARGETS)
    return _measures([target in gold for target in dict.fromkeys(ranked)], relevant, relevant)


def anchor_to_file(links: Iterable[AnchoredLink], gold: Set[AnchoredLink]) -> Scores:
    """An anchor's gain is the share of its targets that are right for exactly that span."""
    gains = [
        fmean(AnchoredLink(anchor, target) in gold for target in targets)
        for anchor, targets in by_anchor(links).items()
    ]
    return _measures(gains, min(len({link.anchor for link in gold}), MOST_ANCHORS), len(gold))


def by_anchor(links: Iterable[AnchoredLink]) -> dict[tuple[int, int] | None, list[str]]:
    """Group the targets under their anchors, in order of first appearance, and drop what is past NTCIR's limits."""
    anchors: dict[tuple[int, int] | None, list[str]] = {}
    for anchor, target in links:
        if anchor in anchors or len(anchors) < MOST_ANCHORS:
            targets = anchors.setdefault(anchor, [])
            if target not in targets and (anchor is None or len(targets) < MOST_TARGETS):
                targets.append(target)
    return anchors


def _mean(topics: list[Scores]) -> Scores:
    return {measure: fmean(topic[measure] for topic in topics) for measure in topics[0]}


def mean_file_to_file(run: dict[str, list[AnchoredLink]], gold: dict[str, list[AnchoredLink]]) -> Scores:
    """Average over the topics of `gold`. One that the run lacks scores 0."""
    topics = []
    for topic, wanted in gold.items():
        allowed = by_anchor(links := run.get(topic, []))
        ranked = (link.target for link in links if link.target in allowed.get(link.anchor, ()))
        topics.append(file_to_file(ranked, {link.target for link in wanted}))
    return _mean(topics)


def mean_anchor_to_file(run: dict[str, list[AnchoredLink]], gold: dict[str, list[AnchoredLink]]) -> Scores:
    return _mean([anchor_to_file(run.get(topic, []), set(wanted)) for topic, wanted in gold.items()])
