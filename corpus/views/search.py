"""Search every article as an admin, or a project's selection as its supervisor, who may add hits to a topic."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_GET, require_POST

from annotation import access
from annotation.services import picking, rounds
from corpus.forms import SearchForm
from corpus.search import searching
from corpus.selection import Selection
from jobs.errors import UserError
from jobs.templatetags.said import said

HITS_PER_PAGE = 25


@require_GET
def everything(request: HttpRequest) -> HttpResponse:
    access.require_admin(request.user)
    return render(request, "corpus/search.html", _results(request, Selection()) | {"frame": "base.html"})


@require_GET
def in_project(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    topics = list(project.topics.filter(dropped=False))
    topic = next((topic for topic in topics if str(topic.pk) == request.GET.get("topic")), None)
    context = _results(request, project.selection) | {
        "frame": "project.html",
        "project": project,
        "topics": topics,
        "topic": topic,
        "taken": rounds.taken(topic) if topic else set(),
    }
    return render(request, "corpus/search.html", context)


@require_POST
def add_to_topic(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    topic = project.topics.filter(pk__in=_numbers(request.POST.get("topic", ""))).first()
    ticked = dict.fromkeys(_numbers(" ".join(request.POST.getlist("article"))))
    if not (topic and ticked):
        raise UserError("Tick at least one article, and choose a topic.")
    picking.from_articles(topic, list(ticked), by=request.user)  # type: ignore[arg-type]
    return redirect("annotation:topic", project_id=project.pk, topic_id=topic.pk)


def _numbers(text: str) -> list[int]:
    return [int(word) for word in text.split() if word.isdecimal() and len(word) < 19]


def _results(request: HttpRequest, selection: Selection) -> dict[str, Any]:
    form = SearchForm(request.GET, selection)
    context: dict[str, Any] = {"form": form, "has_articles": selection.batches().exists()}
    if not form.is_valid() or not (data := form.cleaned_data)["q"]:
        return context
    number = data["page"] or 1
    try:
        results = searching.search(
            data["q"],
            form.narrowed(),
            lang=data["lang"],
            limit=HITS_PER_PAGE,
            offset=(number - 1) * HITS_PER_PAGE,
            translate=data["translate"],
        )
    except UserError as error:
        return context | {"fault": said(error.message)}
    page = Paginator(range(results.total), HITS_PER_PAGE).get_page(number)
    return context | {"results": results, "page": page, "marks": urlencode({"mark": results.keywords}, doseq=True)}
