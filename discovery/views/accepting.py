"""Accept one proposal or many, each with a scope."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext

from annotation import access
from annotation.views.pages import SignedIn, form_page, posted, refusal_on, render_form
from discovery.forms import AnnotatorsForm, WordingForm
from discovery.services import listing, proposals
from discovery.views.cards import cards


@form_page
def accept(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    chosen = list(listing.find(project).filter(code__in=request.GET.get("proposals", "").split(","), topic=None))
    if not chosen:
        messages.info(request, gettext("These proposals were accepted or replaced meanwhile."))
        return redirect("discovery:proposals", project_id)
    form = AnnotatorsForm(project, posted(request))
    wordings = [WordingForm(proposal, posted(request)) for proposal in chosen]
    if form.is_valid() and all(wording.is_valid() for wording in wordings):
        with refusal_on(form):
            acceptances = [wording.acceptance for wording in wordings]
            made, _ = proposals.accept(project, acceptances, form.cleaned_data["annotators"], by=request.user)
            news = ngettext("%(count)s topic was made.", "%(count)s topics were made.", len(made))
            messages.success(request, news % {"count": len(made)})
            return redirect("discovery:proposals", project_id)
    rows = list(zip(cards(chosen, headlines=3), wordings, strict=True))
    return render_form(request, "discovery/accept.html", form, project=project, rows=rows)
