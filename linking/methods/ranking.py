"""From scored candidates to an article's links."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from linking.index.arrays import Array
from linking.scoring import MOST_ANCHORS, MOST_TARGETS


class Link(NamedTuple):
    start: int
    end: int
    target: int
    """The English page's number in the index."""
    score: float


def probability(log_odds: Array) -> Array:
    """Return SciPy's `expit`, without the import that would double the time to link one article."""
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def best_links(starts: Array, ends: Array, targets: Array, scores: Array) -> list[Link]:
    """Return the links best first, within NTCIR's limits."""
    order = np.argsort(-scores, kind="stable")
    links = []
    anchors: Counter[tuple[int, int]] = Counter()
    for link in map(Link, *(column[order].tolist() for column in (starts, ends, targets, scores))):
        anchor = link.start, link.end
        count = anchors[anchor]
        if count < MOST_TARGETS and (count or len(anchors) < MOST_ANCHORS):
            anchors[anchor] = count + 1
            links.append(link)
    return links


def apart(links: list[Link]) -> list[Link]:
    """Keep the best of links that overlap, as a page can underline only one. Return them in reading order."""
    kept: list[Link] = []
    for link in links:
        if all(link.end <= other.start or other.end <= link.start for other in kept):
            kept.append(link)
    return sorted(kept)
