"""A choice of articles by batch, date, source and type."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.db.models import F, QuerySet

from corpus.models import Article, Batch
from jobs.errors import UserError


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
        return self._filtered(Article.objects.filter(batch__in=self.batches()))

    def articles_by_key(self) -> QuerySet[Article]:
        """Return the same articles, for `in_bulk` and other look-ups of many primary keys."""
        # Adding 0 hides the batch's index, all of which SQLite would otherwise read in place of a few keys.
        return self._filtered(
            Article.objects.alias(in_batch=F("batch_id") + 0).filter(in_batch__in=self.batches().values("pk"))
        )

    def _filtered(self, articles: QuerySet[Article]) -> QuerySet[Article]:
        if self.date_from:
            articles = articles.filter(date__gte=self.date_from)
        if self.date_to:
            articles = articles.filter(date__lte=self.date_to)
        if self.sources:
            articles = articles.filter(source__in=self.sources)
        if self.types:
            articles = articles.filter(type__in=self.types)
        return articles

    def narrowed(
        self,
        date_from: datetime.date | None = None,
        date_to: datetime.date | None = None,
        sources: Sequence[str] = (),
        types: Sequence[str] = (),
    ) -> "Selection":
        """Return the part of this selection that also meets a search's filters. Their case does not matter."""
        kept_sources, kept_types = self._among("sources", sources), self._among("types", types)
        if date_from and date_to and date_from > date_to:
            raise UserError("The first date is later than the last.")
        return Selection(
            self.batch_ids,
            max(filter(None, (self.date_from, date_from)), default=None),
            min(filter(None, (self.date_to, date_to)), default=None),
            kept_sources or self.sources,
            kept_types or self.types,
        )

    def offered(self, facet: Literal["sources", "types"]) -> list[str]:
        """Return the sources or types that the selected batches have and this selection lets through."""
        found = {name for counts in self.batches().values_list(f"tally__{facet}", flat=True) for name in counts or ()}
        return sorted(found.intersection(getattr(self, facet) or found) - {""})

    def _among(self, facet: Literal["sources", "types"], wanted: Sequence[str]) -> list[str]:
        offered = self.offered(facet) if wanted else []
        kept = []
        for name in wanted:
            if not (same := [name] if name in offered else [one for one in offered if one.lower() == name.lower()]):
                raise UserError("No article here has the source or type %(name)s.", name=name)
            kept += same
        return kept

    def undated_left_out(self) -> int:
        """Count the articles that only the lack of a date keeps out."""
        if not (self.date_from or self.date_to):
            return 0
        return replace(self, date_from=None, date_to=None).articles().filter(date=None).count()
