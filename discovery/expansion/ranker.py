"""Fill a round from keyword search and from what a topic's labels teach. The cost does not grow with the store."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Protocol

import numpy as np

from corpus.text.words import terms
from discovery.expansion import quotas
from discovery.expansion.atlas import Atlas, Placed
from discovery.methods.arrays import Mask, Vectors

HITS_RERANKED = 1000
QUERY_TERMS = 30
TRANSLATED_TERMS = 8
MOST_EXAMPLES = 200
"""Of each label. The newest are kept, which lie nearest to what is still to be found."""
UNRELATED_WEIGHT = 0.4
MEAN_WEIGHT = 0.3
SMOOTHING = 2.0
PRESUMED_UNRELATED = slice(500, None, 5)
"""Weak hits stand in for the near misses that nobody has labelled yet."""

Hits = list[tuple[int, float]]


class Index(Protocol):
    """The articles to choose from. Hits are ids with scores, best first."""

    def by_keywords(self, keywords: Sequence[str], lang: str, limit: int) -> Hits: ...
    def by_terms(self, weights: dict[str, float], lang: str, limit: int) -> Hits: ...
    def terms(self, ids: Sequence[int]) -> Iterable[str]: ...


class Example(NamedTuple):
    id: int
    lang: str
    related: bool


class Choice(NamedTuple):
    id: int
    origin: str
    score: float


@dataclass(frozen=True)
class Evidence:
    """What is known of a topic."""

    keywords: Mapping[str, Sequence[str]]
    examples: Sequence[Example] = ()
    """Oldest first."""
    taken: Collection[int] = frozenset()
    """Articles that may not be chosen."""
    clustered: Collection[int] = frozenset()
    """Articles of the topic's own clusters, which keyword search leaves out."""


def choose(
    evidence: Evidence, index: Index, atlas: Atlas, sizes: Mapping[str, int], keyword_share: float
) -> list[Choice]:
    """Return a round of `sizes` articles by language. Where one language or source runs short, the other fills in."""
    total = sum(sizes.values())
    searched = {lang: _search(evidence, index, atlas, lang, total) for lang in sizes}
    learned = _learn(evidence, index, atlas, list(sizes)) if keyword_share < 1 else {}
    supply = {lang: len(searched[lang].keys() | learned.get(lang, {}).keys()) for lang in sizes}
    chosen: list[Choice] = []
    for lang, size in quotas.within(sizes, supply).items():
        by_keywords = [Choice(id, "keywords", score) for id, score in searched[lang].items()]
        by_feedback = [Choice(id, "feedback", score) for id, score in learned.get(lang, {}).items()]
        first_of_each: dict[int, Choice] = {}
        for choice in chain(by_keywords[: round(size * keyword_share)], by_feedback, by_keywords):
            first_of_each.setdefault(choice.id, choice)
        chosen += list(first_of_each.values())[:size]
    return chosen


def _search(evidence: Evidence, index: Index, atlas: Atlas, lang: str, size: int) -> dict[int, float]:
    """The paper's step 7. A language without keywords borrows the other's, translated."""
    barred = {*evidence.taken, *evidence.clustered}
    if keywords := evidence.keywords.get(lang):
        hits = index.by_keywords(keywords, lang, size + len(barred))
    else:
        placed = atlas.place([_keyword_terms(evidence)], [lang])
        hits = index.by_terms(atlas.query(placed, np.ones(1), lang, TRANSLATED_TERMS), lang, size + len(barred))
    return dict([hit for hit in hits if hit[0] not in barred][:size])


def _learn(evidence: Evidence, index: Index, atlas: Atlas, langs: list[str]) -> dict[str, dict[int, float]]:
    """Fetch hits for the terms that set the related articles apart, and rerank them."""
    related = [example for example in evidence.examples if example.related][-MOST_EXAMPLES:]
    if not related:
        return {}
    examples = related + [example for example in evidence.examples if not example.related][-MOST_EXAMPLES:]
    is_related = np.arange(len(examples)) < len(related)
    teachers = atlas.place(index.terms([one.id for one in examples]), [one.lang for one in examples])

    hits, placed = {}, {}
    for lang in langs:
        query = atlas.query(teachers, _rocchio(is_related), lang, QUERY_TERMS)
        found = index.by_terms(query, lang, HITS_RERANKED + len(evidence.taken))
        hits[lang] = [id for id, _ in found if id not in evidence.taken][:HITS_RERANKED]
        placed[lang] = atlas.place(index.terms(hits[lang]), [lang] * len(hits[lang]))
    teachers = sum((placed[lang][PRESUMED_UNRELATED] for lang in langs), start=teachers)
    weights = _weights(teachers, is_related)
    return {lang: _best_first(hits[lang], placed[lang].weighted_similarity(teachers, weights)) for lang in langs}


def _best_first(ids: list[int], scores: Vectors) -> dict[int, float]:
    return {ids[at]: float(scores[at]) for at in np.argsort(-scores, kind="stable")}


def _weights(teachers: Placed, is_related: Mask) -> Vectors:
    """Weigh each teacher by ridge regression, and steady that with the labelled ones' mean, which few labels need."""
    unlabelled = (0, len(teachers) - len(is_related))
    table = teachers.similarities(teachers) + SMOOTHING * np.eye(len(teachers))
    by_regression = np.linalg.solve(table, np.pad(is_related, unlabelled).astype(float))
    return (by_regression + MEAN_WEIGHT * np.pad(_rocchio(is_related), unlabelled)).astype(np.float32)


def _rocchio(is_related: Mask) -> Vectors:
    related, unrelated = is_related.sum(), max(1, (~is_related).sum())
    return np.where(is_related, 1 / related, -UNRELATED_WEIGHT / unrelated).astype(np.float32)


def _keyword_terms(evidence: Evidence) -> str:
    return " ".join(term for lang, keywords in evidence.keywords.items() for term in terms("\n".join(keywords), lang))
