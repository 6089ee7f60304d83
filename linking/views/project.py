"""A supervisor chooses the project's index."""

from typing import cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from annotation import access
from jobs.models import Job
from linking import services
from linking.forms import ChoiceForm


def choose(request: HttpRequest, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    choice, names = services.choice_of(project), services.shelf().names()
    form = ChoiceForm(request.POST or None, initial=model_to_dict(choice) if choice else None)
    if form.is_valid():
        services.choose(project, **form.cleaned_data, by=cast(User, request.user))
        messages.success(request, _("Saved."))
        return redirect("linking:project", project_id=project.pk)
    job = access.jobs_for(request.user).filter(kind=services.RELINK_JOB, project_id=project.pk).order_by("pk").last()
    context = {
        "project": project,
        "form": form,
        "choice": choice,
        "names": names,
        "job": job if job and job.state != Job.State.DONE else None,
    }
    return render(request, "linking/project.html", context, status=422 if form.errors else 200)
