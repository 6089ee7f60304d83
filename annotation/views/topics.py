"""List, create, show, reword and drop topics."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation import access
from annotation.forms.topics import KeywordRoundForm, NewTopicForm, TopicFilterForm, TopicForm
from annotation.models import Topic
from annotation.overview import rounds
from annotation.overview.topics import progress
from annotation.services import picking, topics
from annotation.views.pages import SignedIn, cleaned, form_page, posted, refusal_on, render_form
from corpus.text.folding import fold

TOPICS_PER_PAGE = 200


def supervised_topic(request: SignedIn, project_id: int, topic_id: int) -> Topic:
    return get_object_or_404(access.supervised_project(request.user, project_id).topics, pk=topic_id)


@require_GET
def topic_list(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    form = TopicFilterForm(request.GET)
    wanted = cleaned(form)
    found = [topic for topic in project.topics.order_by("dropped", "number") if fold(wanted["q"]) in _wording(topic)]
    rows = [row for row in progress(project, found) if wanted["stage"] in ("", row.stage)]
    if wanted["annotator"]:
        rows = [row for row in rows if wanted["annotator"] in row.readers]
    page = Paginator(rows, TOPICS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "annotation/topics/list.html", {"project": project, "form": form, "page": page})


@form_page
def new_topic(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    form = NewTopicForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            return _to_topic(picking.new_topic(project, by=request.user, **form.cleaned_data))
    return render_form(request, "annotation/topics/new.html", form, project=project)


@require_GET
def topic_page(request: SignedIn, project_id: int, topic_id: int) -> HttpResponse:
    topic = supervised_topic(request, project_id, topic_id)
    context = {
        "project": topic.project,
        "topic": topic,
        "progress": progress(topic.project, [topic])[0],
        "rounds": rounds.rows(topic, topic.rounds.all()),
        "has_suggestions": bool(rounds.suggestions(topic)),
        "job": picking.job_to_show(topic),
        "round_form": KeywordRoundForm(),
        "previous": topic.project.topics.filter(number__lt=topic.number, dropped=False).last(),
        "next": topic.project.topics.filter(number__gt=topic.number, dropped=False).first(),
    }
    return render(request, "annotation/topics/topic.html", context)


@form_page
def edit_topic(request: SignedIn, project_id: int, topic_id: int) -> HttpResponse:
    topic = supervised_topic(request, project_id, topic_id)
    form = TopicForm(posted(request), initial=model_to_dict(topic))
    if form.is_valid():
        topics.update(topic, **form.cleaned_data)
        messages.success(request, _("The topic is saved."))
        return _to_topic(topic)
    context = {"project": topic.project, "topic": topic, "suggestions": rounds.suggestions(topic)}
    return render_form(request, "annotation/topics/edit.html", form, **context)


@require_POST
def set_dropped(request: SignedIn, project_id: int, topic_id: int, dropped: bool) -> HttpResponse:
    topic = supervised_topic(request, project_id, topic_id)
    topics.update(topic, dropped=dropped)
    return _to_topic(topic)


@require_POST
def keyword_round(request: SignedIn, project_id: int, topic_id: int) -> HttpResponse:
    topic = supervised_topic(request, project_id, topic_id)
    picking.from_keywords(topic, **cleaned(KeywordRoundForm(request.POST)), by=request.user)
    return _to_topic(topic)


def _to_topic(topic: Topic) -> HttpResponse:
    return redirect("annotation:topic", topic.project_id, topic.pk)


def _wording(topic: Topic) -> str:
    return fold(" ".join([str(topic.number), topic.name_zh, topic.name_en, topic.scope, *topic.keywords]))
