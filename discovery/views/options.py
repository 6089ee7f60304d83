"""A project's options for discovery and expansion, and its lexicon."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation import access
from annotation.views.pages import SignedIn, cleaned, form_page, posted, refusal_on, render_form
from discovery.forms import LexiconForm, OptionsForm
from discovery.models import Options
from discovery.services import lexicon_files, options, starting


@form_page
def edit(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    form = OptionsForm(posted(request), instance=Options.of(project))
    if form.is_valid():
        with refusal_on(form):
            options.update(project, **form.cleaned_data)
            if "discover" in request.POST:
                starting.discovery(project, by=request.user)
                return redirect("discovery:proposals", project_id)
            messages.success(request, _("Saved."))
            return redirect("discovery:options", project_id)
    return render_form(request, "discovery/options.html", form, project=project, lexicon_form=LexiconForm())


@require_POST
def change_lexicon(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    if "remove" in request.POST:
        lexicon_files.remove(project)
    else:
        upload = cleaned(LexiconForm(request.POST, request.FILES))
        lexicon_files.replace(project, **upload, taxonomy=request.FILES.getlist("taxonomy"))
    messages.success(request, _("The lexicon was changed. Discover again to cluster with it."))
    return redirect("discovery:options", project_id)
