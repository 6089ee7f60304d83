"""Create a project, and change its settings."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation import access
from annotation.forms.projects import AddBatchesForm, ProjectForm, SelectionForm, SettingsForm
from annotation.overview import selections
from annotation.services import projects
from annotation.views.pages import SignedIn, cleaned, form_page, posted, refusal_on, render_form


@form_page
def new_project(request: SignedIn) -> HttpResponse:
    access.require_project_creator(request.user)
    form = ProjectForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            project = projects.create(supervisor=request.user, **form.cleaned_data)
            return redirect("annotation:dashboard", project.pk)
    return render_form(request, "annotation/projects/new.html", form)


@require_GET
def selection_size(request: SignedIn) -> HttpResponse:
    """Answer the new project's form as it is filled in."""
    access.require_project_creator(request.user)
    form = SelectionForm(request.GET)
    size = selections.size(form.selection()) if form.is_valid() else None
    return render(request, "annotation/projects/_size.html", {"size": size})


@form_page
def settings(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    form = SettingsForm(posted(request), project)
    if form.is_valid():
        with refusal_on(form):
            projects.update(project, **form.settings())
            messages.success(request, _("The settings are saved."))
            return redirect("annotation:settings", project.pk)
        project.refresh_from_db()
    context = {"size": selections.size(project.selection), "batches_form": AddBatchesForm(None, project)}
    return render_form(request, "annotation/projects/settings.html", form, project=project, **context)


@require_POST
def add_batches(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    batches = cleaned(AddBatchesForm(request.POST, project))["batches"]
    before = project.selection.articles().count()
    projects.add_batches(project, batches)
    gained = project.selection.articles().count() - before
    messages.success(request, _("Articles added to the selection: %(count)s.") % {"count": f"{gained:,}"})
    return redirect("annotation:settings", project.pk)
