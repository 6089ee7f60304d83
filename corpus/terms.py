"""Read the terms that the import stored for each article."""

from collections.abc import Iterator, Sequence

from more_itertools import chunked

from corpus.models import Analysis, Article
from corpus.text.words import terms

_PAGE = 900


def stored_terms(article_ids: Sequence[int]) -> Iterator[str]:
    """Yield each article's terms, joined by spaces, in the order of `article_ids`."""
    for page in chunked(map(int, article_ids), _PAGE):
        found = dict(Analysis.objects.filter(pk__in=page).values_list("pk", "terms"))
        if unanalysed := [pk for pk in page if pk not in found]:
            rows = Article.objects.filter(pk__in=unanalysed).values_list("pk", "title", "text", "lang")
            found |= {pk: " ".join(terms(f"{title}\n{text}", lang)) for pk, title, text, lang in rows}
        yield from (found[pk] for pk in page)
