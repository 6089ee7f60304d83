"""The evaluation page: start one, follow it, and read its table and figures."""

from django import forms
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe

from annotation import access
from discovery.evaluation.outcome import MOST_SEEDS, SEEDS, Outcome, shown
from discovery.evaluation.report import FIGURES, MEASURES, summarise
from discovery.services import evaluating
from jobs.models import Job

METHOD_NAMES = {"default": _("CLTC default"), "bisecting": _("Bisecting k-means"), "graph": _("Graph min-cut")}
CAPTIONS = {
    5: _("Entropy by the most articles in a topic"),
    6: _("Purity by the most articles in a topic"),
    7: _("Entropy by the number of topics"),
    8: _("Purity by the number of topics"),
}


class EvaluationForm(forms.Form):
    seeds = forms.IntegerField(label=_("Seeds"), min_value=1, max_value=MOST_SEEDS, initial=SEEDS)
    sweeps = forms.BooleanField(label=_("Also vary the number of articles and of topics"), required=False, initial=True)


@require_http_methods(["GET", "HEAD", "POST"])
def show(request: HttpRequest, project_id: int, job_id: int | None = None) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    form = EvaluationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        evaluating.start(project, by=request.user, **form.cleaned_data)  # type: ignore[arg-type]
        return redirect("discovery:evaluation", project_id=project.pk)

    jobs = evaluating.evaluations(project)
    finished = jobs.filter(state=Job.State.DONE)
    chosen = finished.first() if job_id is None else get_object_or_404(finished, pk=job_id)
    context = {
        "project": project,
        "form": form,
        "can_evaluate": evaluating.can_evaluate(project),
        "latest": jobs.first(),
        "finished": finished.only("created_at")[:20],
        "chosen": chosen,
        **(_results(chosen.result) if chosen and chosen.result else {}),
    }
    return render(request, "discovery/evaluation.html", context, status=422 if form.errors else 200)


def _results(outcome: Outcome) -> dict[str, object]:
    points = summarise(outcome["results"])
    whole = [point for point in points if point.sweep == "whole"]
    sweeps = {point.sweep for point in points}
    return {
        "outcome": outcome,
        "whole": [(METHOD_NAMES[point.method], [shown(point, measure) for measure in MEASURES]) for point in whole],
        "figures": [(figure, CAPTIONS[figure.number]) for figure in FIGURES if figure.sweep in sweeps],
    }


@require_safe
def download(request: HttpRequest, project_id: int, job_id: int, name: str) -> FileResponse:
    project = access.supervised_project(request.user, project_id)
    files = evaluating.files(get_object_or_404(evaluating.evaluations(project), pk=job_id))
    if name not in files:
        raise Http404
    return FileResponse(files[name].open("rb"), as_attachment=True)


urlpatterns = [
    path("projects/<int:project_id>/evaluation/", show, name="evaluation"),
    path("projects/<int:project_id>/evaluation/<int:job_id>/", show, name="evaluation_result"),
    path("projects/<int:project_id>/evaluation/<int:job_id>/<str:name>", download, name="evaluation_file"),
]
