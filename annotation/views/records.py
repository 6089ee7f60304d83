"""Read what a topic has come to: its articles, and its history."""

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from annotation import access
from annotation.forms.topics import BrowseForm, HistoryFilterForm
from annotation.models import Value
from annotation.overview import history
from annotation.views.pages import SignedIn, cleaned
from annotation.views.topics import supervised_topic
from corpus.models import Article, Language

ARTICLES_PER_PAGE = 20
EVENTS_PER_PAGE = 100


@require_GET
def browse(request: SignedIn, project_id: int, topic_id: int) -> HttpResponse:
    """Show the articles with one final label, the two languages side by side (the paper's Figure 4)."""
    from corpus.search.snippets import marked
    from corpus.text.showing import shown

    topic = supervised_topic(request, project_id, topic_id)
    label = cleaned(BrowseForm(request.GET))["label"] or Value.RELATED
    finals = access.final_candidates(topic.project).filter(topic=topic)
    counts = {(lang, final): count for lang, final, count in finals.values_list("lang", "final").annotate(Count("pk"))}
    longest = max(counts.get((lang, label), 0) for lang in Language.values)
    page = Paginator(range(longest), ARTICLES_PER_PAGE).get_page(request.GET.get("page"))
    start = (page.number - 1) * ARTICLES_PER_PAGE

    columns = []
    for lang in Language:
        chosen = Article.objects.filter(pk__in=finals.filter(lang=lang, final=label).values("article"))
        articles = [
            (article, marked(article.headline, topic.keywords), marked(shown(article.text), topic.keywords))
            for article in chosen.order_by("date", "pk")[start : start + ARTICLES_PER_PAGE]
        ]
        columns.append({"lang": lang, "count": counts.get((lang, label), 0), "articles": articles})
    labels = [
        (value, sum(counts.get((lang, value), 0) for lang in Language.values))
        for value in Value
        if value != Value.UNCERTAIN
    ]
    context = {"project": topic.project, "topic": topic, "page": page, "columns": columns, "labels": labels}
    return render(request, "annotation/topics/browse.html", {**context, "label": label})


@require_GET
def topic_history(request: SignedIn, project_id: int, topic_id: int) -> HttpResponse:
    topic = supervised_topic(request, project_id, topic_id)
    form = HistoryFilterForm(request.GET)
    events = history.events(topic, **cleaned(form))
    # Fetched apart, so that the database sorts bare events rather than rows with whole articles in them.
    events = events.prefetch_related("round", "actor", "assignment__member__user", "candidate__article")
    page = Paginator(events, EVENTS_PER_PAGE).get_page(request.GET.get("page"))
    context = {"project": topic.project, "topic": topic, "form": form, "page": page}
    return render(request, "annotation/topics/history.html", context)
