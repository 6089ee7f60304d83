"""Draw a test set. A draw depends on the seed and the ids alone, so it is the same on every site."""

import hashlib
from collections.abc import Iterable
from itertools import zip_longest

from jobs.errors import UserError
from releases.contents import FinalLabel


def _lot(seed: int, *ids: str) -> bytes:
    return hashlib.sha256("\n".join([str(seed), *ids]).encode()).digest()


def draw_topics(topic_ids: Iterable[str], count: int, seed: int) -> set[str]:
    drawn = sorted(topic_ids, key=lambda topic_id: _lot(seed, topic_id))
    if len(drawn) < count:
        raise UserError(
            "You asked for %(count)s topics, but the number with related articles is %(found)s.",
            count=count,
            found=len(drawn),
        )
    return set(drawn[:count])


def draw_articles(labels: list[FinalLabel], most: int, seed: int) -> list[FinalLabel]:
    """Keep at most so many of a topic's related articles, taking Chinese and English by turns while both last."""
    related = sorted(
        (label for label in labels if label.label == "Y"),
        key=lambda label: _lot(seed, label.topic_id, label.article_id),
    )
    turns = zip_longest(*([label for label in related if label.lang == lang] for lang in ("zh", "en")))
    drawn = [label for turn in turns for label in turn if label]
    return sorted(drawn[:most], key=lambda label: label.article_id)
