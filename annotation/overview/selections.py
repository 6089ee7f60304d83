"""What a selection holds, and what there is to select from."""

from typing import NamedTuple

from django.db.models import Count

from corpus.models import Article
from corpus.selection import Selection


class Size(NamedTuple):
    zh: int
    en: int
    undated_left_out: int


def size(selection: Selection) -> Size:
    # Grouping in the order of the covering index spares the database a sort of every article.
    counts = list(selection.articles().values_list("batch", "lang").annotate(Count("pk")))
    zh, en = (sum(count for _, lang, count in counts if lang == wanted) for wanted in ("zh", "en"))
    return Size(zh, en, selection.undated_left_out())


def sources_and_types() -> tuple[list[str], list[str]]:
    kinds = list(Article.objects.values_list("batch", "lang", "source", "type").distinct())
    return sorted({source for _, _, source, _ in kinds}), sorted({type for _, _, _, type in kinds})
