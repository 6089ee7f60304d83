"""Candidates as a reader sees them: list rows, texts and search hits. None tells an origin, a score or a label."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import Any, TypedDict

from django.db.models import Case, QuerySet, TextField, Value, When
from django.db.models.functions import Cast, Left

from annotation.models import Candidate, Topic
from corpus.models import Article
from corpus.text.marking import Span, spans
from corpus.text.showing import shown

# A letter that no keyword has, so that no phrase is matched across two titles.
BETWEEN_TITLES = "\nǂ\n"


class Row(TypedDict):
    id: int
    lang: str
    title: str
    marks: list[Span]
    date: str | None
    copies: int
    similar: int | None


class Marks(TypedDict):
    title: list[Span]
    text: list[Span]


class Text(TypedDict):
    id: int
    uid: str
    source: str
    title: str
    text: str
    marks: Marks
    links: list[dict[str, Any]]


def rows(candidates: QuerySet[Candidate], topics: Iterable[Topic]) -> list[Row]:
    """Return candidates of these topics for a list, in the order given. No titled article's text is read."""
    opening = Case(
        When(article__title="", then=Left("article__text", 200)), default=Value(""), output_field=TextField()
    )
    # As text, dates and lists skip a conversion that would cost more than the query.
    date, others = Cast("article__date", TextField()), Cast("copies", TextField())
    found = list(
        candidates.values_list("pk", "article", "topic", "lang", "article__title", opening, date, others, "similar_id")
    )
    candidate_of = {(topic, article): pk for pk, article, topic, *_ in found}

    listed, by_topic = [], defaultdict(list)
    for pk, _, topic_id, lang, title, text, day, copies, similar in found:
        row = Row(
            id=pk,
            lang=lang,
            title=title or Article(lang=lang, text=text).headline,
            marks=[],
            date=day,
            copies=0 if copies == "[]" else len(json.loads(copies)),
            similar=candidate_of.get((topic_id, similar)),
        )
        listed.append(row)
        by_topic[topic_id].append(row)
    for topic in topics:
        _mark_titles(by_topic[topic.pk], topic.keywords)
    return listed


def texts(candidates: QuerySet[Candidate]) -> list[Text]:
    found = candidates.values_list(
        "pk",
        "links",
        "article__uid",
        "article__source",
        "article__title",
        "article__text",
        "topic__keywords_zh",
        "topic__keywords_en",
    )
    return [
        Text(
            id=pk,
            uid=uid,
            source=source,
            title=title,
            text=shown(text),
            marks=_marks(title, text, zh + en),
            links=links,
        )
        for pk, links, uid, source, title, text, zh, en in found
    ]


def search(candidates: QuerySet[Candidate], words: Sequence[str]) -> dict[int, Marks]:
    """Return, for each candidate that has all the words or whose id they are, where they occur."""
    hits = {}
    for pk, uid, title, text in candidates.values_list("pk", "article__uid", "article__title", "article__text"):
        # Marking finds out for a single word, in one scan of the text instead of two.
        if uid in words or len(words) == 1 or all(spans(f"{title}{BETWEEN_TITLES}{text}", [word]) for word in words):
            marks = _marks(title, text, words)
            if uid in words or marks["title"] or marks["text"]:
                hits[pk] = marks
    return hits


def _marks(title: str, text: str, keywords: Sequence[str]) -> Marks:
    return Marks(title=spans(title, keywords), text=spans(text, keywords))


def _mark_titles(listed: Sequence[Row], keywords: Sequence[str]) -> None:
    """One scan of all the titles together is several times faster than one scan each."""
    titles = [row["title"] for row in listed]
    starts = list(accumulate((len(title) + len(BETWEEN_TITLES) for title in titles), initial=0))
    for start, end in spans(BETWEEN_TITLES.join(titles), keywords):
        index = bisect_right(starts, start) - 1
        listed[index]["marks"].append((start - starts[index], end - starts[index]))
