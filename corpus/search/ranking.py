"""Fetch the best few thousand articles for a program to rerank. No article's row is read."""

from collections.abc import Iterable, Mapping
from math import log

from tantivy import Query, Searcher

from corpus.search import index
from corpus.search.matching import any_of, matching, within
from corpus.search.query import Phrase
from corpus.selection import Selection
from corpus.text.words import has_han

Ranking = list[tuple[int, float]]
"""Primary keys with their BM25 scores, best first, one article for each group of copies."""

# Scoring costs time for each occurrence of a term, so this bounds it however large the store is.
MOST_POSTINGS = 2_000_000


def by_keywords(keywords: Iterable[str], lang: str, selection: Selection, limit: int) -> Ranking:
    """Rank the articles that contain any of the words or phrases, as the search page finds them."""
    with index.reading() as searcher:
        return _best(searcher, within(any_of(matching(Phrase(word)) for word in keywords), selection, lang), limit)


def by_terms(weights: Mapping[str, float], lang: str, selection: Selection, limit: int) -> Ranking:
    """Rank by the weighted sum of the terms' scores. In a large store the least telling terms are left out."""
    with index.reading() as searcher:
        counts = {term: searcher.doc_freq(_field(term), term) for term, weight in weights.items() if weight > 0}
        worth = {term: weights[term] * log(1 + searcher.num_docs / count) for term, count in counts.items() if count}
        queries: list[Query] = []
        postings = 0
        for term in sorted(worth, key=lambda term: (-worth[term], term)):
            if not queries or postings + counts[term] <= MOST_POSTINGS:
                postings += counts[term]
                query = Query.term_query(index.SCHEMA, _field(term), term, "freq")
                queries.append(Query.boost_query(query, weights[term]))
        return _best(searcher, within(any_of(queries), selection, lang), limit)


def _field(term: str) -> str:
    """English stems are in `text` already, so `terms` is kept for Chinese words, which `text` holds by character."""
    return "terms" if has_han(term) else "text"


def _best(searcher: Searcher, query: Query, limit: int) -> Ranking:
    fetch = limit + limit // 4 + 10
    while True:
        hits = searcher.search(query, fetch, count=False).hits
        addresses = [address for _, address in hits]
        pks, groups = (searcher.fast_field_values(name, addresses) for name in ("pk", "group"))
        best: dict[object, tuple[int, float]] = {}
        for negated, pk, group in sorted(zip((-score for score, _ in hits), pks, groups, strict=True)):
            best.setdefault(group, (int(pk or 0), -negated))
        if len(best) >= limit or len(hits) < fetch:
            return list(best.values())[:limit]
        fetch *= 4
