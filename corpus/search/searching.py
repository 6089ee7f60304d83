"""Answer a person's query."""

from dataclasses import dataclass, field
from functools import partial

from more_itertools import chunked
from tantivy import Searcher

from corpus.models import Article
from corpus.search import index, snippets
from corpus.search.matching import matching, phrase, within
from corpus.search.query import parse, wanted, widened
from corpus.selection import Selection
from corpus.text.showing import shown
from corpus.text.words import has_han
from jobs.errors import UserError

MOST_HITS = 1_000_000
MOST_TRANSLATIONS = 4
_ROWS_AT_ONCE = 900


@dataclass(frozen=True)
class Hit:
    article: Article
    score: float
    keywords: list[str]

    @property
    def headline(self) -> list[snippets.Piece]:
        return snippets.marked(self.article.headline, self.keywords)

    @property
    def snippet(self) -> list[snippets.Piece]:
        return snippets.snippet(shown(self.article.text), self.keywords, self.article.lang)


@dataclass(frozen=True)
class Results:
    total: int
    hits: list[Hit]
    keywords: list[str]
    """What the hits are marked with."""
    translations: dict[str, list[str]] = field(default_factory=dict)


def search(
    query: str,
    selection: Selection,
    *,
    lang: str | None = None,
    limit: int = 20,
    offset: int = 0,
    translate: bool = False,
    with_text: bool = True,
) -> Results:
    """Count every match, copies included, and return one page of them by BM25."""
    if offset + limit > MOST_HITS:
        raise UserError("Only the first %(limit)s hits can be listed. Narrow the search.", limit=f"{MOST_HITS:,}")
    node = parse(query)
    translations: dict[str, list[str]] = {}
    with index.reading() as searcher:
        if translate:
            node = widened(node, partial(_translate, searcher, translations))
        found = searcher.search(within(matching(node), selection, lang), max(limit, 1), offset=offset)
        ranked = found.hits[:limit]
        pks = searcher.fast_field_values("pk", [address for _, address in ranked])
    rows = Article.objects.all() if with_text else Article.objects.defer("text", "extra")
    articles: dict[object, Article] = {}
    for some in chunked(pks, _ROWS_AT_ONCE):
        articles |= rows.in_bulk(some)
    keywords = list(dict.fromkeys(wanted(node)))
    hits = [Hit(articles[pk], score, keywords) for pk, (score, _) in zip(pks, ranked, strict=True) if pk in articles]
    return Results(found.count, hits, keywords, translations)  # type: ignore[attr-defined]


def _translate(searcher: Searcher, translations: dict[str, list[str]], text: str) -> list[str]:
    """Return the lexicon's closest translations that some article uses, and note them in `translations`."""
    from corpus.lexicons import lookup

    offered = lookup.english_for(text) if has_han(text) else lookup.chinese_for(text)
    used = [word for word in offered[: 3 * MOST_TRANSLATIONS] if searcher.search(phrase("text", word), 1, False).hits]
    # One Han character is a substring of too many unrelated words, so it serves only where nothing longer does.
    translations[text] = ([word for word in used if len(word) > 1] or used)[:MOST_TRANSLATIONS]
    return translations[text]
