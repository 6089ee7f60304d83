"""What our ranker knows about a candidate link, in groups whose contribution the benchmark measures."""

from typing import NamedTuple

import numpy as np

from linking.index import arrays
from linking.index.arrays import Array
from linking.index.documents import Document
from linking.index.mentions import Name
from linking.index.tables import Tables
from linking.methods.candidates import Candidates, own_and_other
from linking.methods.relatedness import Neighbourhood
from linking.methods.surroundings import Surroundings

MOST_CANDIDATES = 600
MOST_SENSES = 8
LEAST_PROMISE = 0.002


class Described(NamedTuple):
    """An article's candidates, each at the occurrence of its mention that looks most like a link."""

    starts: Array
    ends: Array
    targets: Array
    senses: Array
    features: dict[str, Array]
    """A column for each `group.name`."""

    def matrix(self) -> Array:
        return np.array(list(self.features.values()), np.float32)


def describe(tables: Tables, document: Document) -> Described | None:
    found = Candidates(tables, document)
    if not found.eligible.any():
        return None
    around = Surroundings(tables, found)
    near = Neighbourhood(tables, found, around.weights)
    chosen = _most_promising(found, near, around)
    if not len(chosen):
        return None
    owner, target = found.owner[chosen], found.target[chosen]
    groups = {
        "keyness": _keyness(tables, found, owner),
        "commonness": _commonness(found, chosen),
        "target": _target(tables, found, target),
        "position": around.position(owner),
        "context": around.context(owner, target),
        "neighbours": near.votes(chosen),
        "relatedness": near.relatedness(chosen),
    }
    groups["rivals"] = _rivals(found, chosen, around, groups["neighbours"]["estimate"])
    features = {f"{group}.{name}": column for group, columns in groups.items() for name, column in columns.items()}
    return Described(*found.spans(around.best[owner]), target, found.sense[chosen], features)


def _most_promising(found: Candidates, near: Neighbourhood, around: Surroundings) -> Array:
    """Keep the candidates worth describing: a phrase such as `length` may name hundreds of pages."""
    likeness = near.likeness(found.target)
    promise = found.prior * (1 + 20 * likeness) + 0.1 * likeness * (found.names > 0)
    chosen = (found.eligible & (promise * (1.05 - around.least_covered[found.owner]) >= LEAST_PROMISE)).nonzero()[0]
    chosen = chosen[np.lexsort((-promise[chosen], found.owner[chosen]))]
    chosen = chosen[arrays.places(found.owner[chosen]) < MOST_SENSES]
    return np.sort(chosen[np.argsort(-promise[chosen], kind="stable")[:MOST_CANDIDATES]])


def _keyness(tables: Tables, found: Candidates, owner: Array) -> dict[str, Array]:
    mentions = found.mentions[owner]
    pages_own, pages_other = found.pages_own[owner], found.pages_other[owner]
    return {
        "language": np.full(len(owner), found.lang),
        "smoothed": found.keyness[owner],
        "own": found.linked_own[owner] / (pages_own + 0.5),
        "other": found.linked_other[owner] / (pages_other + 0.5),
        "by_occurrence": tables.counts.anchored[mentions].sum(axis=1) / (tables.counts.shown[mentions].sum(axis=1) + 1),
        "pages_own": pages_own,
        "pages_other": pages_other,
    }


def _commonness(found: Candidates, chosen: Array) -> dict[str, Array]:
    owner, names = found.owner[chosen], found.names[chosen]
    own, other = found.links_own[chosen], found.links_other[chosen]
    return {
        "prior": found.prior[chosen],
        "share": found.prior[chosen] / found.keyness[owner],
        "share_own": own / (found.linked_own[owner] + 0.5),
        "links_own": own,
        "links_other": other,
        "senses": np.bincount(found.owner)[owner],
        "is_title": (names & int(Name.ENGLISH_TITLE | Name.TITLE | Name.REDIRECT)) > 0,
        "other_names": names // int(Name.BARE_TITLE),  # that flag and the ones above it
    }


def _target(tables: Tables, found: Candidates, target: Array) -> dict[str, Array]:
    own, other = own_and_other(tables.counts.citing[target], found.lang)
    return {
        "cited_own": own,
        "cited_other": other,
        "translated": tables.versions[target, found.lang] >= 0,
        "category": tables.graph.category_shares[target],
    }


def _rivals(found: Candidates, chosen: Array, around: Surroundings, estimate: Array) -> dict[str, Array]:
    """Compare a candidate with the other senses of its mention, and with the other mentions of its concept."""
    owner, target = found.owner[chosen], found.target[chosen]
    concept = arrays.distinct(target).searchsorted(target)
    estimate = estimate * (1.05 - around.least_covered[owner]) + 1e-6
    return {
        "estimate": estimate,
        "among_senses": estimate / np.bincount(owner, estimate)[owner],
        "among_mentions": estimate / arrays.group_max(concept, estimate, len(chosen))[concept],
        "other_mentions": np.bincount(concept, estimate)[concept] - estimate,
        "mentions": np.bincount(concept)[concept],
    }
