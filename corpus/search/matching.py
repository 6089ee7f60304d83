"""Turn parsed queries and selections into tantivy's queries."""

from collections.abc import Iterable

from tantivy import FieldType, Occur, Query

from corpus.models import Batch
from corpus.search.index import SCHEMA
from corpus.search.query import AnyOf, Node, Not, Phrase
from corpus.search.tokens import tokens
from corpus.selection import Selection
from corpus.text.folding import fold


def matching(node: Node) -> Query:
    """Return the query for a node. The `text` field holds the title too, and `title` makes a match there count more."""
    if isinstance(node, Phrase):
        return any_of(phrase(field, node.text) for field in ("text", "title"))
    if isinstance(node, AnyOf):
        return any_of(map(matching, node.parts))
    parts = [node] if isinstance(node, Not) else node.parts
    clauses = [(Occur.MustNot, matching(p.part)) if isinstance(p, Not) else (Occur.Must, matching(p)) for p in parts]
    if all(isinstance(part, Not) for part in parts):
        clauses.append((Occur.Must, Query.const_score_query(Query.all_query(), 0)))
    return Query.boolean_query(clauses)


def phrase(field: str, text: str) -> Query:
    words = tokens(fold(text)).split()
    if len(words) > 1:
        return Query.phrase_query(SCHEMA, field, list(words))
    return Query.term_query(SCHEMA, field, words[0], "freq") if words else Query.empty_query()


def any_of(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def within(query: Query, selection: Selection, lang: str | None) -> Query:
    """Keep the matches of `query` that are selected, with their scores unchanged."""
    batches = list(selection.batches().values_list("pk", flat=True))
    filters = [_one_of("batch", batches)] if len(batches) < Batch.objects.count() else []
    for field, values in (("lang", [lang] if lang else []), ("source", selection.sources), ("type", selection.types)):
        if values:
            filters.append(_one_of(field, values))
    if selection.date_from or selection.date_to:
        first, last = (date.toordinal() if date else None for date in (selection.date_from, selection.date_to))
        filters.append(Query.range_query(SCHEMA, "day", FieldType.Integer, first, last))
    if not filters:
        return query
    return Query.boolean_query([(Occur.Must, query), *((Occur.Must, Query.const_score_query(f, 0)) for f in filters)])


def _one_of(field: str, values: Iterable[int | str]) -> Query:
    return any_of(Query.term_query(SCHEMA, field, value, "basic") for value in values)
