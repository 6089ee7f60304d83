"""A choice of articles by batch, date, source and type."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from corpus.models import Article, Batch


@dataclass(frozen=True)
class Selection:
    """`batch_ids=None` takes every batch, and an empty list none. Empty `sources` or `types` take all of them."""

    batch_ids: Sequence[int] | None = None
    date_from: datetime.date | None = None
    date_to: datetime.date | None = None
    sources: Sequence[str] = ()
    types: Sequence[str] = ()

    def batches(self) -> QuerySet[Batch]:
        """Return the selected batches, less any that is still being imported or is being deleted."""
        ready = Batch.objects.filter(ready=True)
        return ready if self.batch_ids is None else ready.filter(pk__in=self.batch_ids)

    def articles(self) -> QuerySet[Article]:
        """Return the selected articles, copies included. Both dates are inclusive and leave out undated articles."""
        articles = Article.objects.filter(batch__in=self.batches())
        if self.date_from:
            articles = articles.filter(date__gte=self.date_from)
        if self.date_to:
            articles = articles.filter(date__lte=self.date_to)
        if self.sources:
            articles = articles.filter(source__in=self.sources)
        if self.types:
            articles = articles.filter(type__in=self.types)
        return articles

    def undated_left_out(self) -> int:
        """Count the articles that only the lack of a date keeps out."""
        if not (self.date_from or self.date_to):
            return 0
        return replace(self, date_from=None, date_to=None).articles().filter(date=None).count()
