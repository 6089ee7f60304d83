"""Derive and store each article's terms, and the keys that find its copies."""

from django.db import transaction
from django.db.models import Q

from corpus import bulk
from corpus.models import CHUNK_SIZE, Analysis, Article, Chunk
from corpus.text.copies import sketches
from corpus.text.folding import fold, fold_many
from corpus.text.words import joined_terms


def in_chunk(chunk_id: int) -> Q:
    """Match the articles, or their analyses, of one chunk."""
    return Q(pk__gte=chunk_id * CHUNK_SIZE, pk__lt=(chunk_id + 1) * CHUNK_SIZE)


def analyse(chunk_id: int) -> None:
    """Analyse one chunk, in place of any earlier analysis."""
    inside = in_chunk(chunk_id)
    articles = list(Article.objects.filter(inside).order_by("pk").values_list("pk", "lang", "title", "text"))
    texts = fold_many([text for *_, text in articles])
    terms = [joined_terms(text, lang) for text, (_, lang, *_) in zip(texts, articles, strict=True)]
    rows = []
    for (pk, lang, title, _), text_terms, sketch in zip(articles, terms, sketches(texts, terms), strict=True):
        whole = f"{joined_terms(fold(title), lang)} {text_terms}".strip()
        rows.append((pk, sketch, len(whole) - len(text_terms), whole))
    with transaction.atomic():
        Chunk.objects.filter(pk=chunk_id).update(analysed=True)  # First, because it locks out a second worker.
        Analysis.objects.filter(inside).delete()
        bulk.insert(Analysis, ("article_id", "sketch", "text_start", "terms"), rows)
