"""Browse proposals, and reject, merge or re-pair them."""

from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_GET, require_POST

from annotation import access
from annotation.models import Project
from annotation.views.pages import SignedIn, cleaned, form_page
from discovery.forms import BrowseForm
from discovery.models import Proposal
from discovery.services import listing, proposals, starting
from discovery.views.cards import cards
from jobs.errors import UserError
from jobs.models import Job

PER_PAGE = 50
SHELF_NAMES = {
    "paired": gettext_lazy("Open"),
    "unpaired": gettext_lazy("Without a partner"),
    "accepted": gettext_lazy("Accepted"),
    "rejected": gettext_lazy("Rejected"),
}


@form_page
def browse(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    if request.method == "POST":
        return _act(request, project)
    asked = cleaned(BrowseForm(request.GET))
    counts = project.proposals.aggregate(**{name: Count("pk", filter=on) for name, on in listing.SHELVES.items()})
    shelf = asked["shelf"] or ("unpaired" if counts["unpaired"] and not counts["paired"] else "paired")
    found = listing.find(project, shelf, asked["q"])
    if asked["order"] == "size":
        found = found.order_by("-size", "code")
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "project": project,
        "survey": project.surveys.order_by("pk").last(),
        "jobs": _jobs_to_show(project),
        "shelves": [(name, label, counts[name]) for name, label in SHELF_NAMES.items()],
        "shelf": shelf,
        "asked": asked,
        "page": page,
        "cards": cards(list(page), headlines=3),
    }
    return render(request, "discovery/proposals.html", context)


@require_GET
def detail(request: SignedIn, project_id: int, code: str) -> HttpResponse:
    from discovery.services import regrouping

    project = access.supervised_project(request.user, project_id)
    proposal = get_object_or_404(project.proposals.prefetch_related("clusters"), code=code)
    changeable = proposal.state != Proposal.State.ACCEPTED
    partners = [(cluster, regrouping.partners(cluster)) for cluster in proposal.sides.values() if changeable]
    context = {"project": project, "card": cards([proposal], proposals.HEADLINES)[0], "partners": partners}
    return render(request, "discovery/proposal.html", context)


@require_POST
def discover(request: SignedIn, project_id: int) -> HttpResponse:
    starting.discovery(access.supervised_project(request.user, project_id), by=request.user)
    return redirect("discovery:proposals", project_id)


@require_POST
def pair(request: SignedIn, project_id: int) -> HttpResponse:
    from discovery.services import regrouping

    project = access.supervised_project(request.user, project_id)
    paired = regrouping.pair(project, request.POST.get("zh", ""), request.POST.get("en", ""))[0]
    messages.success(request, _("Paired. Any cluster that lost its partner is listed under “Without a partner”."))
    return redirect(paired)


def _act(request: SignedIn, project: Project) -> HttpResponse:
    """A row's button names its proposal, as in `reject 3fa4…`. The others act on the ticked rows."""
    action, _space, code = request.POST.get("action", "").partition(" ")
    codes = [code] if code else request.POST.getlist("proposal")
    if action == "accept":
        query = urlencode({"proposals": ",".join(one.code for one in proposals.changeable(project, codes))})
        return redirect(f"{reverse('discovery:accept', args=[project.pk])}?{query}")
    if action == "reject":
        messages.success(request, _("Rejected: %(count)s.") % {"count": len(proposals.reject(project, codes))})
    elif action == "restore":
        messages.success(request, _("Open again: %(count)s.") % {"count": len(proposals.restore(project, codes))})
    elif action == "merge":
        from discovery.services import regrouping

        return redirect(regrouping.merge(project, codes)[0])
    elif action == "unpair":
        from discovery.services import regrouping

        regrouping.unpair(project, codes)
        messages.success(request, _("The clusters are now listed under “Without a partner”."))
    else:
        raise UserError("Choose what to do with the proposals.")
    return redirect(request.get_full_path())


def _jobs_to_show(project: Project) -> list[Job]:
    """Return what is under way, and the latest job if it failed."""
    jobs = Job.objects.filter(project_id=project.pk, kind__in=["discover", "first_rounds"]).order_by("-pk")
    failed = [job for job in jobs[:1] if job.state == Job.State.FAILED]
    return failed + list(jobs.filter(state__in=Job.UNFINISHED))
