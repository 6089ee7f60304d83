"""A supervisor chooses the project's index."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from annotation import access
from annotation.views.pages import SignedIn, form_page, posted, render_form
from jobs.models import Job
from linking import services
from linking.forms import ChoiceForm


@form_page
def choose(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    choice, names = services.choice_of(project), services.shelf().names()
    form = ChoiceForm(posted(request), initial=model_to_dict(choice) if choice else None)
    if form.is_valid():
        services.choose(project, **form.cleaned_data, by=request.user)
        messages.success(request, _("Saved."))
        return redirect("linking:project", project_id=project.pk)
    job = access.jobs_for(request.user).filter(kind=services.RELINK_JOB, project_id=project.pk).order_by("pk").last()
    context = {
        "project": project,
        "choice": choice,
        "names": names,
        "job": job if job and job.state != Job.State.DONE else None,
    }
    return render_form(request, "linking/project.html", form, **context)
