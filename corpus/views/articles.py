from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from annotation import access
from corpus.search.snippets import marked
from corpus.text.showing import shown

COPIES_SHOWN = 50
MOST_MARKS = 100


@require_GET
def article(request: HttpRequest, article_id: int) -> HttpResponse:
    readable = access.readable_articles(request.user)
    article = get_object_or_404(readable.select_related("batch"), pk=article_id)
    keywords = request.GET.getlist("mark")[:MOST_MARKS]
    context = {
        "article": article,
        "headline": marked(article.headline, keywords),
        "paragraphs": [marked(line.strip(), keywords) for line in shown(article.text).split("\n") if line.strip()],
        "copies": readable.filter(pk__in=article.copy_ids(COPIES_SHOWN)).order_by("pk"),
    }
    return render(request, "corpus/article.html", context)
