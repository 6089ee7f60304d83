"""Count the articles read to find 80% of a topic, by the shipped expansion and by the paper's keyword search.

python -m benchmarks.reading [--seeds 3] [--sets reuters newsletter]

Each topic starts from ten related articles, and from the five keywords that discovery's extractor gives them. Both
methods are counted in whole rounds. If the keyword hits run out, keyword search is charged only the fewest rounds that
could hold the rest. On `newsletter` the known articles are English and the sought ones Chinese.
"""

import argparse
import json
import math
import os
import random
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from benchmarks import labelled_sets
from benchmarks.support import record
from discovery.methods import keywords
from discovery.methods.counts import Counts, count_terms
from jobs.console import open_site

if TYPE_CHECKING:
    from annotation.models import Project
    from corpus.models import Article

KNOWN = 10
RECALL = 0.8


class Collection(NamedTuple):
    path: Path
    topics: dict[str, set[str]]
    sought_lang: str
    round_size: int


def reuters(scratch: Path) -> Collection:
    """The articles that have a text and one label; the topics with 50 to 1,000 of them."""
    articles = [one for one in labelled_sets.read("news/reuters.jsonl.gz") if one.extra.get("topic") and one.text]
    path = scratch / "reuters.jsonl"
    path.write_text(
        "\n".join(json.dumps({"id": a.id, "lang": "en", "title": a.title, "text": a.text}) for a in articles)
    )
    sizes = Counter(article.extra["topic"] for article in articles)
    topics = {
        name: {a.id for a in articles if a.extra["topic"] == name} for name, n in sizes.items() if 50 <= n <= 1000
    }
    return Collection(path, topics, "en", 100)


def newsletter(scratch: Path) -> Collection:
    """The topics with at least ten items in each language. They are small, so the rounds are too."""
    members = defaultdict(set)
    for article, names in labelled_sets.newsletter_topics().items():
        for name in names:
            members[name].add(article)
    topics = {
        name: ids
        for name, ids in members.items()
        if all(sum(side in id for id in ids) >= KNOWN for side in ("_CMN", "_ENG"))
    }
    return Collection(labelled_sets.DATA / "gigaword/data", topics, "zh", 20)


def by_keywords(project: "Project", words: list[str], known: set[int], sought: set[int], of: Collection) -> int:
    from corpus.models import Article
    from corpus.search import ranking

    hits = [pk for pk, _ in ranking.by_keywords(words, of.sought_lang, project.selection, 10_000)]
    groups = {pk: article.group for pk, article in Article.objects.only("copy_of").in_bulk(hits).items()}
    needed, read = math.ceil(RECALL * len(sought)), 0
    for group in (groups[pk] for pk in hits if groups[pk] not in known):
        if needed:
            read, needed = read + 1, needed - (group in sought)
    return whole_rounds(read + needed, of.round_size)


def by_expansion(project: "Project", words: list[str], known: list["Article"], sought: set[int], lang: str) -> int:
    from annotation.models import Candidate
    from annotation.services import rounds, topics
    from corpus.models import Article
    from discovery.expansion import ranker
    from discovery.services import atlases, expanding
    from discovery.services.outlook import Outlook

    topic = topics.create(project, scope="A benchmark's topic.", keywords_en=words)
    options, index = Outlook(topic).options, expanding.SelectionIndex(project.selection)
    related = sought | {article.group for article in known}
    offered, found, read = known, set(), 0
    while True:
        labels = [(Candidate(article=a, lang=a.lang, origin="imported"), "NY"[a.group in related]) for a in offered]
        rounds.create_imported(topic, labels)
        found |= sought & {article.group for article in offered}
        if len(found) >= RECALL * len(sought):
            return read
        evidence, sizes = expanding.evidence(topic), {lang: options.round_size}
        chosen = ranker.choose(evidence, index, atlases.of(project), sizes, options.keyword_percent / 100)
        picks = [rounds.Pick(*choice) for choice in chosen]
        offered = [candidate.article for candidate in rounds.prepare(project, picks, leave_out=evidence.taken)]
        if not offered:  # Charged as if everything had to be read.
            return Article.objects.filter(lang=lang).count()
        read += options.round_size


def whole_rounds(articles: int, size: int) -> int:
    return math.ceil(articles / size) * size


def five_keywords(counts: Counts, articles: list["Article"], known: list["Article"]) -> list[str]:
    weights = keywords.typical_terms(counts, np.array([article in known for article in articles], int), 2)[1]
    return list(keywords.readable(weights, (f"{a.title}\n{a.text}" for a in known), "en"))[: keywords.KEYWORDS]


def measure(name: str, collection: Collection, seeds: int) -> dict[str, object]:
    from annotation.services import projects
    from corpus.importing.services import import_paths
    from corpus.lexicons import lookup
    from corpus.terms import stored_terms
    from discovery.services import options

    project = projects.create(name, batches=[import_paths([collection.path], name=name)])
    options.update(project, round_size=collection.round_size)
    articles = list(project.selection.articles().order_by("pk"))
    english = [article for article in articles if article.lang == "en"]
    counts = count_terms(stored_terms([article.pk for article in english]), ["en"] * len(english))

    read: dict[str, Counter[str]] = defaultdict(Counter)
    for topic, ids in sorted(collection.topics.items()):
        for seed in range(seeds):
            stories = list({a.group: a for a in english if a.uid in ids}.values())
            known = random.Random(seed).sample(stories, min(KNOWN, len(stories)))
            groups = {article.group for article in known}
            sought = {a.group for a in articles if a.uid in ids and a.lang == collection.sought_lang} - groups
            words = five_keywords(counts, english, known)
            translated = [chinese for word in words for chinese in lookup.chinese_for(word)[:3]]
            query = words + translated if collection.sought_lang == "zh" else words
            read["keywords"][topic] += by_keywords(project, query, groups, sought, collection)
            read["expansion"][topic] += by_expansion(project, words, known, sought, collection.sought_lang)
            read["least_possible"][topic] += whole_rounds(math.ceil(RECALL * len(sought)), collection.round_size)
    return {
        "topics": len(collection.topics),
        **{method: round(tally.total() / seeds) for method, tally in read.items()},
        "ratio": round(read["expansion"].total() / read["keywords"].total(), 3),
        "median_topic_ratio": round(
            np.median([read["expansion"][t] / read["keywords"][t] for t in read["keywords"]]), 3
        ),
    }


SETS = {"reuters": reuters, "newsletter": newsletter}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(CLTC_HOME=home, DATABASE_URL="", REDIS_URL="", DJANGO_SETTINGS_MODULE="cltc.settings")
        open_site()
        record("reading", {name: measure(name, SETS[name](Path(home)), args.seeds) for name in args.sets})
