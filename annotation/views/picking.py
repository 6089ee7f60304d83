"""Start a round by hand."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from annotation.forms.topics import ArticleSearchForm, ChosenArticlesForm, KeywordRoundForm
from annotation.services import picking, rounds
from annotation.views.pages import SignedIn, cleaned, form_page, refusal_on
from annotation.views.topics import supervised_topic, to_topic

HITS_PER_PAGE = 50


@require_POST
def keyword_round(request: SignedIn, project_id: int, topic_id: int) -> HttpResponse:
    topic = supervised_topic(request, project_id, topic_id)
    picking.from_keywords(topic, **cleaned(KeywordRoundForm(request.POST)), by=request.user)
    return to_topic(topic)


@form_page
def pick_articles(request: SignedIn, project_id: int, topic_id: int) -> HttpResponse:
    """Search the selection, and make a round of the ticked hits."""
    from corpus.search.searching import search

    topic = supervised_topic(request, project_id, topic_id)
    if request.method == "POST":
        picking.from_articles(topic, cleaned(ChosenArticlesForm(request.POST))["articles"], by=request.user)
        return to_topic(topic)

    form = ArticleSearchForm(request.GET)
    context = {"project": topic.project, "topic": topic, "form": form}
    if form.is_valid() and form.cleaned_data["q"]:
        query, lang, number = form.cleaned_data["q"], form.cleaned_data["lang"] or None, form.cleaned_data["page"] or 1
        with refusal_on(form):
            offset = (number - 1) * HITS_PER_PAGE
            results = search(query, topic.project.selection, lang=lang, limit=HITS_PER_PAGE, offset=offset)
            taken = rounds.taken(topic)
            context |= {
                "hits": [(hit, not taken.isdisjoint((hit.article.pk, hit.article.group))) for hit in results.hits],
                "page": Paginator(range(results.total), HITS_PER_PAGE).get_page(number),
            }
    return render(request, "annotation/topics/pick.html", context)
