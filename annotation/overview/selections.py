"""What a selection holds, and what there is to select from."""

from typing import NamedTuple

from django.db.models import Count

from corpus.models import Batch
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


def on_offer(facet: str) -> list[str]:
    """Return the "sources" or the "types" that imported articles have."""
    tallies = Batch.objects.filter(ready=True).values_list("tally", flat=True)
    return sorted({name for tally in tallies for name in tally.get(facet, ())})
