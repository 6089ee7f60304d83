from django.core.paginator import Paginator
from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST
from django_htmx.http import HttpResponseClientRefresh

from annotation import access
from annotation.models import Project
from jobs import queueing


@require_GET
def job_list(request: HttpRequest) -> HttpResponse:
    project_name = Subquery(Project.objects.filter(pk=OuterRef("project_id")).values("name"))
    jobs = access.jobs_for(request.user).select_related("created_by").annotate(project_name=project_name)
    jobs = jobs.order_by("-pk")
    return render(request, "jobs/list.html", {"page": Paginator(jobs, 50).get_page(request.GET.get("page"))})


@require_GET
def status(request: HttpRequest, job_id: int) -> HttpResponse:
    """Answer the poll of `jobs/_status.html`. When the job ends, the page that shows it reloads."""
    job = get_object_or_404(access.jobs_for(request.user), pk=job_id)
    if job.finished and "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    return render(request, "jobs/_status.html", {"job": job})


@require_POST
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    queueing.cancel(get_object_or_404(access.jobs_for(request.user), pk=job_id))
    return HttpResponseClientRefresh() if "HX-Request" in request.headers else redirect("jobs:list")
