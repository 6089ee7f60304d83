"""Put each new article into the group of the earliest article that it copies."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from django.db import transaction
from tantivy import Order, Query, Searcher

from corpus.models import Analysis, Article, Chunk
from corpus.search.index import SCHEMA
from corpus.text.copies import Sketch, Wording, are_copies

if TYPE_CHECKING:
    from corpus.search.indexer import Entry

# Thousands of notices from one template may share a key. These keep the work for a chunk bounded even then.
MOST_FETCHED = 5000
MOST_PER_KEY = 20
WORDINGS_KEPT = 512


class Grouper:
    """Finds earlier articles by their keys: in the index, and in memory for those not yet committed to it.

    An article is compared only with the first of a group, so a chain of small edits never joins two stories.
    """

    def __init__(self, searcher: Searcher) -> None:
        self.searcher = searcher
        self.uncommitted: dict[int, tuple[int, ...]] = {}

    def group(self, chunk: Chunk, entries: Sequence["Entry"]) -> None:
        """Set `copy_of` on a chunk's entries and rows. A chunk is grouped once, so no later import changes a group."""
        if chunk.grouped:
            for entry in entries:
                self._remember(entry)
            return
        committed, terms = self._earlier([entry.sketch for entry in entries])
        wording = lru_cache(WORDINGS_KEPT)(Wording)
        for entry in entries:
            own = terms[entry.pk] = entry.terms[entry.text_start :]
            likely = {
                pk for key in entry.sketch.keys for pk in (*committed.get(key, ()), *self.uncommitted.get(key, ()))
            }
            same = (pk for pk in sorted(likely & terms.keys()) if are_copies(wording(terms[pk]), wording(own)))
            entry.copy_of = next(same, None)
            self._remember(entry)
        copies = [Article(pk=entry.pk, copy_of=entry.copy_of) for entry in entries if entry.copy_of]
        with transaction.atomic():
            Article.objects.bulk_update(copies, ["copy_of"])
            Chunk.objects.filter(pk=chunk.pk).update(grouped=True)

    def _remember(self, entry: "Entry") -> None:
        if not entry.copy_of:
            own = (entry.pk,)
            for key in entry.sketch.keys:
                self.uncommitted[key] = (self.uncommitted.get(key, ()) + own)[:MOST_PER_KEY]

    def _earlier(self, sketches: list[Sketch]) -> tuple[dict[int, list[int]], dict[int, str]]:
        """Return the groups that share a key with any of `sketches`, by key, and their first articles' terms."""
        # Single look-ups are the cheapest, and most articles need only one: no earlier article has their figures.
        known = partial(self.searcher.doc_freq, "copy_key")
        indexed = [key for sketch in sketches if known(sketch.figures) for key in sketch.keys if known(key)]
        keys = [key for sketch in sketches for key in sketch.keys]
        query = Query.term_set_query(SCHEMA, "copy_key", indexed)
        hits = self.searcher.search(query, MOST_FETCHED, count=False, order_by_field="pk", order=Order.Asc).hits
        pks = {pk for pk, _ in hits}.union(*(self.uncommitted[key] for key in self.uncommitted.keys() & keys))
        by_key: dict[int, list[int]] = defaultdict(list)
        terms = {}
        analyses = Analysis.objects.filter(pk__in=sorted(pks)[:MOST_FETCHED]).order_by("pk")
        for pk, sketch, joined, text_start in analyses.values_list("pk", "sketch", "terms", "text_start"):
            terms[pk] = joined[text_start:]
            for key in Sketch.unpack(sketch).keys:
                if len(by_key[key]) < MOST_PER_KEY:
                    by_key[key].append(pk)
        return by_key, terms
