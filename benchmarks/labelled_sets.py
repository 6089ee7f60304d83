"""Labelled article sets: those that the methods were developed on, and those kept for reporting."""

import os
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from corpus.formats import Record, read_articles
from corpus.text.folding import HAN

DATA = Path(os.environ.get("CLTC_DATA", ""))
REPORTED = ("xquad", "optech", "sogou-bbc", "sib200")


@cache
def read(name: str) -> list[Record]:
    return [record for record in read_articles(DATA / name, any_language=True) if isinstance(record, Record)]


def reported(name: str) -> list[Record]:
    return read(f"topics/{name}.jsonl.gz")


def newsletter_topics() -> dict[str, list[str]]:
    """Return the topics of each labelled item in `gigaword/`."""
    topics = defaultdict(list)
    for line in (DATA / "gigaword/topics.qrels").read_text().splitlines():
        topic, _, article, _ = line.split()
        topics[article].append(topic)
    return topics


def newsletter(memberships: int) -> list[Record]:
    """Return the items that are in so many topics, under the rarest of them, less those of the reported set."""
    topics = newsletter_topics()
    sizes = Counter(topic for names in topics.values() for topic in names)
    taken = {_opening(record) for record in reported("optech")}
    items = [
        _labelled(record, min(topics[record.id], key=sizes.__getitem__))
        for record in read("gigaword/data")
        if len(topics[record.id]) == memberships and _opening(record) not in taken
    ]
    kept = Counter(item.extra["topic"] for item in items)
    return [item for item in items if kept[item.extra["topic"]] >= 4]


def guide_paragraphs(pages: int) -> list[Record]:
    """Take Chinese paragraphs from the first half of MDN's guides and English ones from the second half."""
    everything = {record.id: record for record in read("links/mdn/pages.jsonl.gz")}
    guides = []
    for page in everything.values():
        if page.lang == "zh" and (english := everything.get(page.extra.get("english") or "")):
            zh = [line for line in page.text.split("\n") if len(re.findall(f"[{HAN}]", line)) > 90]
            en = [line for line in english.text.split("\n") if len(line.split()) > 60]
            if min(len(zh), len(en)) >= 6:
                guides.append((page.id, {"zh": zh[:3], "en": en[-3:]}))
    return [
        Record(f"{topic}-{lang}-{number}", lang, "", text, extra={"topic": topic})
        for topic, texts in random.Random(0).sample(guides, pages)
        for lang in texts
        for number, text in enumerate(texts[lang])
    ]


def story_parts(sentences: int, half: int) -> list[Record]:
    """Cut half of NTREX's stories into passages, each in one language. A passage's topic is its story."""
    stories: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for record in read("news/ntrex.jsonl.gz"):
        stories[record.extra["story"]].setdefault(record.lang, record.text.split("\n"))
    parts = []
    for number, (story, texts) in enumerate(sorted(stories.items())[half::2]):
        starts = range(0, min(map(len, texts.values())) - sentences + 1, sentences)
        for position, start in enumerate(starts if len(starts) >= 3 else ()):
            lang = ("zh", "en")[(number + position) % 2]
            text = "\n".join(texts[lang][start : start + sentences])
            parts.append(Record(f"{story}-{start}", lang, "", text, extra={"topic": story}))
    return parts


def sections(size: int, seed: int, **topics: tuple[str, ...]) -> list[Record]:
    """Draw articles from sections named as `file/section`, leaving out those of the reported set."""
    taken = {_opening(record) for record in reported("sogou-bbc")}
    drawn = []
    for topic, sources in topics.items():
        for file, section in (source.split("/") for source in sources):
            pool = [
                record
                for record in read(f"news/{file}.jsonl.gz")
                if record.extra.get("topic") == section and _opening(record) not in taken
            ]
            drawn += [_labelled(record, topic) for record in random.Random(seed).sample(pool, min(size, len(pool)))]
    return drawn


def _opening(record: Record) -> str:
    return "".join(record.text.split())[:80]


def _labelled(record: Record, topic: str) -> Record:
    return replace(record, extra={"topic": topic})


_SHARED = {"sport": ("sogou/sports", "bbc/sport"), "tech": ("sogou/it", "bbc/tech")}
DEVELOPMENT: dict[str, Callable[[], list[Record]]] = {
    "newsletter-1": partial(newsletter, 1),
    "newsletter-2": partial(newsletter, 2),
    "guides": partial(guide_paragraphs, 50),
    "stories-a": partial(story_parts, 3, 0),
    "stories-b": partial(story_parts, 4, 1),
    "sections-3": partial(sections, 160, 0, **_SHARED, business=("sogou/finance", "bbc/business")),
    "sections-7": partial(
        sections,
        100,
        1,
        **_SHARED,
        business=("sogou/finance", "bbc/business"),
        arts=("sogou/culture", "bbc/entertainment"),
        politics=("bbc/politics",),
        health=("sogou/health",),
        military=("sogou/military",),
    ),
    "chinese-only": partial(
        sections,
        120,
        2,
        **{
            section: (f"sogou/{section}",)
            for section in ("it", "military", "recruitment", "culture", "sports", "finance", "education", "travel")
        },
    ),
    "english-only": partial(
        sections,
        60,
        3,
        **{
            section: (f"reuters/{section}",)
            for section in ("earn", "acq", "crude", "trade", "money-fx", "interest", "ship", "sugar", "coffee", "gold")
        },
    ),
}
