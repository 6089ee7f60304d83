"""The paper's two sweeps, as cells that can run in any order on any worker. Cells and results are plain JSON."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from corpus.lexicons import Lexicon
from discovery.evaluation.labelled import LabelledSet
from discovery.evaluation.outcome import SEEDS
from discovery.methods.arrays import Indexes
from discovery.methods.clustering import Clusterer
from discovery.methods.names import METHODS
from discovery.methods.scores import score

PAPER_ARTICLES = range(100, 1001, 100)
PAPER_TOPICS = range(10, 151, 10)
_STEPS_ON_SMALL_SETS = 8


class Cell(TypedDict):
    sweep: str
    """`whole`, `articles` (the most articles in a topic) or `topics` (the number of topics)."""
    size: int
    seed: int


class Result(Cell):
    method: str
    articles: int
    topics: int
    entropy: float
    purity: float
    nmi: float


def plan(labelled: LabelledSet, seeds: Sequence[int] = range(SEEDS), *, sweeps: bool = True) -> list[Cell]:
    """Return the cells for the whole set and, unless they are switched off, for both sweeps."""
    sizes = {"whole": [len(labelled.topics)]}
    if sweeps:
        sizes["articles"] = _steps(PAPER_ARTICLES, max(labelled.sizes))
        sizes["topics"] = _steps(PAPER_TOPICS, len(labelled.sizes))
    return [Cell(sweep=sweep, size=size, seed=seed) for sweep in sizes for size in sizes[sweep] for seed in seeds]


def run_cell(
    labelled: LabelledSet, cell: Cell, methods: Sequence[str] = METHODS, lexicon: Lexicon | None = None
) -> list[Result]:
    """Draw the cell's articles, and have each method make as many clusters as they have topics."""
    rows = draw(labelled, cell)
    topics = labelled.topics[rows]
    clusters = len(np.unique(topics))
    clusterer = Clusterer(labelled.counts.select(rows), cell["seed"], lexicon=lexicon, is_matrix=labelled.is_matrix)
    results = []
    for method in methods:
        entropy, purity, nmi = score(topics.tolist(), clusterer.cluster(clusters, method))
        results.append(
            Result(**cell, method=method, articles=len(rows), topics=clusters, entropy=entropy, purity=purity, nmi=nmi)
        )
    return results


def draw(labelled: LabelledSet, cell: Cell) -> Indexes:
    """Return the cell's articles. Under one seed a larger draw holds the smaller, so a curve shows size, not luck."""
    random = np.random.default_rng(cell["seed"])
    topics, size = labelled.topics, cell["size"]
    if cell["sweep"] == "topics":
        return np.flatnonzero(np.isin(topics, random.permutation(len(labelled.sizes))[:size]))
    shuffled = random.permutation(len(topics))
    drawn = [shuffled[topics[shuffled] == topic][:size] for topic in range(len(labelled.sizes))]
    return np.sort(np.concatenate(drawn))


def _steps(paper: range, available: int) -> list[int]:
    """Return the paper's steps as far as the set goes or, where that would be under three, smaller steps."""
    if available > paper[1]:
        return sorted({min(step, available) for step in paper})
    return sorted(set(np.linspace(min(2, available), available, _STEPS_ON_SMALL_SETS).round().astype(int).tolist()))
