"""Count the proposals on `gigaword/` whose two sides have different majority topics, by our method and the paper's.

python -m benchmarks.alignment

A side's majority topic is the commonest among its labelled articles; where several tie, any of them may match. Most
items have no label, so that many majorities rest on one or two articles. Two more figures allow for that: the count
among proposals whose majorities both have three articles, and the count if each proposal's articles were dealt to two
sides at random, which is what a perfect alignment of the same clusters would score.
"""

import random
from collections import Counter
from collections.abc import Iterable
from statistics import fmean
from unittest.mock import patch

from benchmarks import labelled_sets
from benchmarks.support import record
from corpus.text.words import terms
from discovery.methods import diffusion, pipeline

SEEDS = range(5)
FIRM_MAJORITY = 3

Sides = tuple[list[list[str]], list[list[str]]]
"""The topics of each article on a proposal's two sides."""


def majority(side: list[list[str]]) -> tuple[set[str], int]:
    counts = Counter(topic for topics in side for topic in topics)
    most = max(counts.values(), default=0)
    return {topic for topic in counts if counts[topic] == most}, most


def mismatches(proposals: Iterable[Sides], least: int = 1) -> tuple[int, int]:
    """Return how many proposals differ, out of those whose majorities have at least so many articles."""
    majorities = ((majority(zh), majority(en)) for zh, en in proposals)
    judged = [not zh[0] & en[0] for zh, en in majorities if min(zh[1], en[1]) >= least]
    return sum(judged), len(judged)


def dealt_at_random(sides: Sides, chance: random.Random) -> Sides:
    pooled = chance.sample(sides[0] + sides[1], sum(map(len, sides)))
    return pooled[: len(sides[0])], pooled[len(sides[0]) :]


def measure(alignment: str) -> dict[str, float]:
    articles, topics = labelled_sets.read("gigaword/data"), labelled_sets.newsletter_topics()
    texts, langs = [f"{one.title}\n{one.text}" for one in articles], [one.lang for one in articles]
    analysed = [" ".join(terms(text, lang)) for text, lang in zip(texts, langs, strict=True)]
    runs = []
    for seed in SEEDS:
        found = pipeline.discover(analysed, langs, lambda at: [texts[i] for i in at], alignment=alignment, seed=seed)
        zh, en = ([[topics[articles[i].id] for i in one.members] for one in side] for side in found.clusters.values())
        proposals = [(zh[pair.zh], en[pair.en]) for pair in found.pairs]
        by_chance = mismatches(dealt_at_random(sides, random.Random(seed)) for sides in proposals)[0]
        runs.append((len(proposals), *mismatches(proposals), *mismatches(proposals, FIRM_MAJORITY), by_chance))
    names = ("proposals", "different", "judged", "different_firm", "judged_firm", "different_if_dealt_at_random")
    return {name: round(fmean(values), 1) for name, values in zip(names, zip(*runs, strict=True), strict=True)}


def the_papers_method() -> dict[str, float]:
    """Cluster each language with no help from the other, and align by keywords."""
    with patch.object(diffusion, "BLENDS", 0):
        return measure("keywords")


if __name__ == "__main__":
    record("alignment", {"space": measure("space"), "keywords": measure("keywords"), "paper": the_papers_method()})
