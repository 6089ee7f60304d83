"""The annotator's pages."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from annotation import access
from annotation.models import Assignment, Project, Round, Value
from annotation.workbench import page, progress, reading


@require_safe
def resume(request: HttpRequest, project_id: int) -> HttpResponse:
    """Lead to where the annotator left off."""
    project = get_object_or_404(access.annotated_projects(request.user), pk=project_id)
    own = access.own_assignments(request.user).filter(member__project=project)
    if assignment := progress.left_off(request.user, own):
        return redirect("annotation:workbench_round", assignment_id=assignment.pk)
    context = page.context(request, {"writes": reverse("my-writes")}) | {"project": project}
    return render(request, "workbench/idle.html", context | _topic_list(request, project))


@require_safe
def workbench(request: HttpRequest, assignment_id: int) -> HttpResponse:
    own = access.own_assignments(request.user).select_related("round__topic__project")
    assignment = get_object_or_404(own, pk=assignment_id)
    topic = assignment.round.topic
    urls = {
        "writes": reverse("my-writes"),
        "states": reverse("my-labels", args=[assignment.pk]),
        "texts": reverse("my-texts", args=[assignment.pk]),
        "search": reverse("my-search", args=[assignment.pk]),
        "submit": reverse("my-submit", args=[assignment.pk]),
        "after": reverse("annotation:workbench", args=[topic.project_id]),
    }
    context = page.context(
        request,
        urls,
        rows=reading.rows(access.own_candidates(assignment), [topic]),
        last=progress.last_labelled(request.user, assignment),
        **progress.labels(request.user, assignment),
    )
    context |= {
        "assignment": assignment,
        "topic": topic,
        "project": topic.project,
        "values": Value.choices,
        "asks_for_name": _asks_for_name(assignment.round),
        "suggestion": assignment.suggestion or topic,
    }
    return render(request, "workbench/workbench.html", context | _topic_list(request, topic.project))


def _asks_for_name(round: Round) -> bool:
    return round.kind == Round.Kind.FIRST or (round.number == 1 and round.kind != Round.Kind.PILOT)


def _topic_list(request: HttpRequest, project: Project) -> dict[str, Any]:
    own = access.own_assignments(request.user).filter(member__project=project)
    own = own.select_related("round__topic").order_by("round__topic__number", "round__number")
    own = own.only("state", "round__number", "round__size", "round__topic")
    waiting = list(progress.with_read_counts(request.user, own.filter(state=Assignment.State.OPEN)))
    submitted = list(own.filter(state=Assignment.State.SUBMITTED))
    refusals = progress.refusals(request.user, waiting + submitted)
    return {"waiting": waiting, "submitted": submitted, "refused": {pk for pk, found in refusals.items() if found}}
