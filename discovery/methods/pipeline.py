"""Steps 2 to 4 of the paper: cluster each language, name the clusters, and pair them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from corpus import lexicons
from discovery.methods import diffusion, keywords, pairing
from discovery.methods import encoder as sentence_encoder
from discovery.methods.alignment import Pair, Profile, align
from discovery.methods.arrays import Indexes, Mask, Vectors, cluster_sums, unit
from discovery.methods.counts import LANGUAGES, Counts, count_terms
from discovery.methods.space import Space

MOST_CLUSTERS = 500
TEXTS_READ = 8

Texts = Callable[[list[int]], Iterable[str]]
"""Gives the title and text of the articles at these positions, in that order."""
Progress = Callable[[str, float], None]
"""Is told the stage under way (reading, space, clustering, keywords, alignment) and the share of the work done."""


@dataclass(frozen=True)
class Cluster(Profile):
    members: list[int]
    """Positions in the input, the most central first."""


@dataclass(frozen=True)
class Discovery:
    space: Space
    clusters: dict[str, list[Cluster]]
    """By language, the largest first."""
    pairs: list[Pair]


def default_clusters(articles: int) -> int:
    """Return how many clusters a language gets: the paper's 500 from 180,000 articles, and fewer from fewer."""
    return int(np.clip(round(MOST_CLUSTERS * (articles / 180_000) ** 0.55), 1, MOST_CLUSTERS))


def discover(
    terms: Iterable[str],
    langs: Sequence[str],
    texts: Texts,
    *,
    clusters: int | None = None,
    lexicon: lexicons.Lexicon | None = None,
    alignment: str = "space",
    encoder: bool = False,
    seed: int = 0,
    progress: Progress = lambda stage, done: None,
) -> Discovery:
    """Find topics in articles that are each given as their terms, joined by spaces."""
    lexicon = lexicon or lexicons.load()
    clusters = clusters or default_clusters(len(langs))
    progress("reading", 0.0)
    counts = count_terms(terms, langs)
    progress("space", 0.2)
    space = Space.fit(counts, lexicon, seed)
    vectors = space.project(counts)
    if encoder:
        all_texts = texts(list(range(len(counts))))
        encoded = sentence_encoder.encode(all_texts, lambda done: progress("space", 0.2 + 0.25 * done / len(counts)))
        vectors = sentence_encoder.joined(vectors, encoded, counts)
    progress("clustering", 0.45)
    placed = vectors.any(axis=1)
    labels = np.full(len(counts), -1)
    if placed.any():
        labels[placed] = _cluster_languages(vectors[placed], counts.chinese[placed], clusters, alignment, seed)
    progress("keywords", 0.8)
    found = {
        lang: _describe(np.flatnonzero(side & (labels >= 0)), labels, counts, vectors, texts, lang)
        for lang, side in zip(LANGUAGES, (counts.chinese, ~counts.chinese), strict=True)
    }
    progress("alignment", 0.95)
    return Discovery(space, found, align(found["zh"], found["en"], lexicon, alignment))


def _cluster_languages(vectors: Vectors, chinese: Mask, clusters: int, alignment: str, seed: int) -> Indexes:
    blended = diffusion.blend(vectors, chinese, clusters)
    labels = np.zeros(len(vectors), np.int64)
    for side in (chinese, ~chinese):
        labels[side] = diffusion.group(vectors[side], blended[side], clusters, seed)
    if alignment == "space" and chinese.any() and not chinese.all():
        return pairing.draw_together(vectors, blended, chinese, labels)
    return labels


def _describe(
    rows: Indexes, labels: Indexes, counts: Counts, vectors: Vectors, texts: Texts, lang: str
) -> list[Cluster]:
    """Turn the labels of one language's rows into clusters."""
    if not len(rows):
        return []
    _, labels, sizes = np.unique(labels[rows], return_inverse=True, return_counts=True)
    centroids = unit(cluster_sums(vectors[rows], labels, len(sizes)))
    centrality = np.einsum("ij,ij->i", vectors[rows], centroids[labels])
    members = [part.tolist() for part in np.split(rows[np.lexsort((-centrality, labels))], sizes.cumsum()[:-1])]
    typical = keywords.typical_terms(counts.select(rows), labels, len(sizes))
    read = [_spread(positions) for positions in members]
    all_texts = iter(texts([position for positions in read for position in positions]))
    described = []
    for centroid, weights, positions, some in zip(centroids, typical, members, read, strict=True):
        words = keywords.readable(weights, islice(all_texts, len(some)), lang)
        described.append(Cluster(list(words)[: keywords.KEYWORDS], centroid, words, positions))
    return sorted(described, key=lambda cluster: -len(cluster.members))


def _spread(members: list[int]) -> list[int]:
    """Pick from the whole central half, since the most central articles are often versions of one story."""
    return members[:: max(1, len(members) // (2 * TEXTS_READ))][:TEXTS_READ]
