"""Count what goes into a release, for its manifest and its data card."""

from collections import Counter
from typing import Any

from releases.contents import FinalLabel, ReleasedArticle, ReleasedTopic
from releases.writers.base import Writer

LANGUAGES = ("zh", "en")


class Tally(Writer):
    def __init__(self) -> None:
        self.topics: list[tuple[ReleasedTopic, Counter[tuple[str, str]]]] = []
        self._origins: Counter[tuple[str, str]] = Counter()
        self._related: set[str] = set()
        self._articles: Counter[str] = Counter()
        self._related_articles: Counter[str] = Counter()
        self._sources: Counter[str] = Counter()
        self._dates: set[str] = set()
        self._copies = 0

    def topic(self, topic: ReleasedTopic, labels: list[FinalLabel]) -> None:
        self.topics.append((topic, Counter((label.lang, label.label) for label in labels)))
        self._origins.update((label.origin, label.label) for label in labels)
        self._related.update(label.article_id for label in labels if label.label == "Y")

    def article(self, article: ReleasedArticle, terms: str) -> None:
        self._articles[article.lang] += 1
        self._related_articles[article.lang] += article.id in self._related
        self._sources[article.source] += 1
        if article.date:
            self._dates.add(article.date)

    def copy(self, article: ReleasedArticle) -> None:
        self._copies += 1

    def counts(self) -> dict[str, Any]:
        labels = sum((counts for _, counts in self.topics), Counter())
        return {
            "topics": len(self.topics),
            "cross_lingual_topics": sum(all(counts[lang, "Y"] for lang in LANGUAGES) for _, counts in self.topics),
            "articles": self._articles.total(),
            "copies": self._copies,
            "labels": {label: sum(labels[lang, label] for lang in LANGUAGES) for label in "YNI"},
            "languages": {
                lang: {
                    "topics": sum(counts[lang, "Y"] > 0 for _, counts in self.topics),
                    "articles": self._articles[lang],
                    "related_articles": self._related_articles[lang],
                    "labels": {label: labels[lang, label] for label in "YNI"},
                }
                for lang in LANGUAGES
            },
            "origins": {
                origin: {label: self._origins[origin, label] for label in "YNI"}
                for origin in sorted({origin for origin, _ in self._origins})
            },
            "sources": dict(sorted(self._sources.items())),
            "first_date": min(self._dates, default=None),
            "last_date": max(self._dates, default=None),
        }
