from typing import cast

from django.contrib.auth.models import User
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from annotation import access
from jobs.errors import UserError
from jobs.templatetags.said import said
from releases import collecting
from releases.forms import ImportForm, ReleaseForm
from releases.services import archives, uploads


@require_http_methods(["GET", "POST"])
def release_list(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    form = ReleaseForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            archives.start(project, form.options(), by=cast(User, request.user))
            return redirect("releases:list", project_id)
        except UserError as error:  # shown on the form, which keeps what was chosen
            form.add_error(None, said(error.message))
    context = {
        "project": project,
        "form": form,
        "releases": archives.visible_to(request.user).filter(project=project),
        "final_labels": collecting.count_final_labels(project),
        "left_out": collecting.left_out(project),
    }
    return render(request, "releases/list.html", context, status=422 if form.errors else 200)


@require_GET
def download(request: HttpRequest, release_id: int) -> FileResponse:
    release = get_object_or_404(archives.visible_to(request.user), pk=release_id)
    return FileResponse(archives.opened(release), as_attachment=True, filename=release.file_name)


@require_POST
def delete(request: HttpRequest, release_id: int) -> HttpResponse:
    release = get_object_or_404(archives.visible_to(request.user), pk=release_id)
    archives.delete(release)
    return redirect("releases:list", release.project_id)


@require_http_methods(["GET", "POST"])
def project_import(request: HttpRequest) -> HttpResponse:
    access.require_admin(request.user)
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        given = form.cleaned_data
        uploads.start(given.pop("file"), **given, by=cast(User, request.user))
        return redirect("releases:import")
    context = {"form": form, "jobs": access.jobs_for(request.user).filter(kind=uploads.KIND).order_by("-pk")[:10]}
    return render(request, "releases/import.html", context, status=422 if form.errors else 200)
