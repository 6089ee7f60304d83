"""Find this site's articles for the ids in a release or a file of judgments."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from more_itertools import chunked

from corpus.identity import distinct_uid
from corpus.models import Article, Batch
from releases.collecting import PAGE
from releases.contents import ReleasedArticle


class Match(NamedTuple):
    pk: int
    batch_id: int
    lang: str
    text_hash: str


def by_id(ids: Sequence[str]) -> dict[str, Match]:
    here = _by_uid([*ids, *(unquote(id) for id in ids if "%" in id)])  # Qrels cannot hold an id's spaces.
    return {id: found for id in ids if (found := here.get(id) or here.get(unquote(id)))}


def by_content(articles: Iterable[ReleasedArticle]) -> Iterator[tuple[ReleasedArticle, Match | None]]:
    """Match by original id and text hash. Which of two texts with one id got the plain id differs from site to site."""
    for page in chunked(articles, PAGE):
        here = _by_uid([uid for article in page for uid in _possible_uids(article)])
        for article in page:
            namesakes = (here[uid] for uid in _possible_uids(article) if uid in here)
            yield article, next((found for found in namesakes if found.text_hash == article.text_hash), None)


def _possible_uids(article: ReleasedArticle) -> tuple[str, str]:
    return article.original_id, distinct_uid(article.original_id, article.text_hash)


def _by_uid(uids: Sequence[str]) -> dict[str, Match]:
    unfinished = set(Batch.objects.filter(ready=False).values_list("pk", flat=True))
    found = {}
    for page in chunked((uid for uid in uids if "\0" not in uid), PAGE):
        rows = Article.objects.filter(uid__in=page).values_list("uid", "pk", "batch", "lang", "text_hash")
        found.update({row[0]: Match(*row[1:]) for row in rows if row[2] not in unfinished})
    return found
