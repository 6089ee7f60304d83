"""What the pages most like an article link to, and how a candidate is tied to the article's other concepts."""

import numpy as np

from linking.index import arrays
from linking.index.arrays import Array
from linking.index.tables import Tables
from linking.methods.candidates import Candidates

NEIGHBOURS = 12
"""Taken from the article's language, and as many again from the others."""
MOST_POSTINGS = 6000
CONTEXT_CONCEPTS = 20
TITLE_WEIGHT = 2


def _top(values: Array, count: int) -> Array:
    return np.arange(len(values)) if len(values) <= count else np.argpartition(-values, count)[:count]


class Neighbourhood:
    def __init__(self, tables: Tables, found: Candidates, weights: Array) -> None:
        self._tables, self._found, self._weights = tables, found, weights
        graph = tables.graph
        rarity = graph.rarity[found.mentions] * (1 + TITLE_WEIGHT * found.in_title + 0.3 * np.log1p(found.occurrences))
        rarest = np.argsort(-graph.rarity[found.mentions], kind="stable")
        starts = graph.mention_pages.starts
        sizes = (starts[found.mentions + 1] - starts[found.mentions])[rarest]
        rarest = rarest[: sizes.cumsum().searchsorted(MOST_POSTINGS) + 1]
        owners, pages = graph.mention_pages.take(found.mentions[rarest])
        self._similarity = tables.similarities(pages.astype(np.intp), rarity[rarest][owners])
        pages = arrays.distinct(pages).astype(np.intp)
        self._rarity = rarity / np.sqrt(rarity.sum())
        self._similarity[pages] *= tables.present[pages] / (graph.page_norms[pages] * np.sqrt(rarity.sum()))
        self._pages = pages[self._similarity[pages] > 0]

    def likeness(self, targets: Array) -> Array:
        """Return the cosine between the article's mentions and those of each concept's most similar page."""
        similar = self._similarity[self._tables.versions[targets]]
        return np.maximum(np.maximum(similar[:, 0], similar[:, 1]), similar[:, 2])

    def votes(self, chosen: Array) -> dict[str, Array]:
        tables, found = self._tables, self._found
        is_own = tables.langs[self._pages] == found.lang
        own, other = (
            side[_top(self._similarity[side], NEIGHBOURS)] for side in (self._pages[is_own], self._pages[~is_own])
        )
        pages = np.concatenate((own, other))
        owner, target = found.owner[chosen], found.target[chosen]

        # Each table has a row per neighbour, and a last column for whatever the article lacks.
        def table(rows: Array, keys: Array, values: Array) -> Array:
            cells = np.zeros((len(pages), len(keys) + 1))
            cells[rows, arrays.find(keys, values)] = 1
            return cells[:, :-1]

        rows, mentions = tables.graph.page_mentions.take(pages)
        shows = table(rows, found.mentions, mentions)
        rows, senses = tables.graph.page_senses.take(pages)
        anchors, concepts = arrays.unpack(tables.mentions.senses[senses])
        targets = arrays.distinct(target)
        cites = table(rows, targets, concepts)[:, targets.searchsorted(target)]
        links = table(rows, found.sense[chosen], senses)
        anchored = table(rows, found.mentions, anchors)

        cosine = shows @ self._rarity / tables.graph.page_norms[pages]
        weights = np.zeros((2, len(pages)))
        weights[0, : len(own)], weights[1, len(own) :] = cosine[: len(own)] ** 3, cosine[len(own) :] ** 3
        weights /= weights.sum(axis=1, keepdims=True) + 1e-9
        shown, cited, linked = (weights @ shows)[:, owner], weights @ cites, weights @ links
        cited_where_shown = weights @ (cites * shows[:, owner])
        prior = found.prior[chosen]
        usual = weights @ (shows @ found.keyness)
        return {
            "estimate": (linked[0] + 0.7 * linked[1] + 0.15 * prior) / (shown[0] + 0.7 * shown[1] + 0.15),
            "shown_own": shown[0],
            "shown_other": shown[1],
            "cited_own": cited[0],
            "cited_other": cited[1],
            "linked_own": (linked[0] + 0.02 * prior) / (shown[0] + 0.02),
            "linked_other": (linked[1] + 0.02 * prior) / (shown[1] + 0.02),
            "cited_where_shown": cited_where_shown.sum(axis=0) / (shown.sum(axis=0) + 0.02),
            "anchored": (weights.sum(axis=0) @ anchored)[owner] / (shown.sum(axis=0) + 0.02),
            "closest_citing": (cites * cosine[:, None]).max(axis=0, initial=0),
            "closest": np.full(len(chosen), cosine.max(initial=0)),
            "eagerness": np.full(len(chosen), (weights @ anchored.sum(axis=1)).sum() / (usual.sum() + 1)),
        }

    def relatedness(self, chosen: Array) -> dict[str, Array]:
        tables, found = self._tables, self._found
        target = found.target[chosen]
        concepts = arrays.distinct(target)
        at = concepts.searchsorted(target)
        weights = arrays.group_max(at, self._weights[chosen], len(concepts))
        weights[np.argsort(-weights, kind="stable")[CONTEXT_CONCEPTS:]] = 0

        cited, pages = tables.graph.target_pages.take(concepts)
        present = tables.present[pages]
        cited, pages = cited[present], pages[present].astype(np.intp)
        size = len(concepts)
        degree = np.bincount(cited, minlength=size) + 1
        # Two concepts are related as far as the same pages link to both: the cosine of their in-links.
        share = (weights / np.sqrt(degree))[cited]
        shared = tables.co_citations(pages, share)[pages] - share
        co_cited = np.bincount(cited, shared, size) / np.sqrt(degree) / (weights.sum() + 0.1)
        citing = arrays.find(concepts, tables.concepts[pages])
        direct = (citing >= 0).nonzero()[0]
        likeness = self.likeness(target)
        owner = found.owner[chosen]
        return {
            "likeness": likeness,
            "likeness_among_senses": likeness / (arrays.group_max(owner, likeness, len(found.mentions))[owner] + 1e-3),
            "co_cited": co_cited[at],
            "citers_alike": (np.bincount(cited, self._similarity[pages], size) / degree)[at],
            "cited_by_context": np.bincount(cited[direct], weights[citing[direct]], size)[at],
            "cites_context": np.bincount(citing[direct], weights[cited[direct]], size)[at],
        }
