"""The evaluation page: start one, follow it, and read its table and figures."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from annotation import access
from annotation.views.pages import SignedIn, form_page, posted, render_form
from discovery.evaluation.outcome import Outcome
from discovery.evaluation.report import FIGURES, MEASURES, METHOD_NAMES, shown, summarise
from discovery.forms import EvaluationForm
from discovery.services import evaluating
from jobs.models import Job

CAPTIONS = {
    5: _("Entropy by the most articles in a topic"),
    6: _("Purity by the most articles in a topic"),
    7: _("Entropy by the number of topics"),
    8: _("Purity by the number of topics"),
}


@form_page
def show(request: SignedIn, project_id: int, job_id: int | None = None) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    form = EvaluationForm(posted(request))
    if form.is_valid():
        evaluating.start(project, by=request.user, **form.cleaned_data)
        return redirect("discovery:evaluation", project_id=project.pk)

    jobs = evaluating.evaluations(project)
    finished = jobs.filter(state=Job.State.DONE)
    chosen = finished.first() if job_id is None else get_object_or_404(finished, pk=job_id)
    context = {
        "project": project,
        "can_evaluate": evaluating.can_evaluate(project),
        "latest": jobs.first(),
        "finished": finished.only("created_at")[:20],
        "chosen": chosen,
        **(_results(chosen.result) if chosen and chosen.result else {}),
    }
    return render_form(request, "discovery/evaluation.html", form, **context)


def _results(outcome: Outcome) -> dict[str, object]:
    points = summarise(outcome["results"])
    whole = [point for point in points if point.sweep == "whole"]
    sweeps = {point.sweep for point in points}
    return {
        "outcome": outcome,
        "whole": [(_(METHOD_NAMES[point.method]), [shown(point, measure) for measure in MEASURES]) for point in whole],
        "svg": f"{evaluating.CHINESE}.svg" if get_language() == evaluating.CHINESE else "svg",
        "figures": [(figure, CAPTIONS[figure.number]) for figure in FIGURES if figure.sweep in sweeps],
    }


@require_safe
def download(request: HttpRequest, project_id: int, job_id: int, name: str) -> FileResponse:
    project = access.supervised_project(request.user, project_id)
    files = evaluating.files(get_object_or_404(evaluating.evaluations(project), pk=job_id))
    if name not in files:
        raise Http404
    return FileResponse(files[name].open("rb"), as_attachment=True)
