"""A project's members and invitations, and the page that an invitation opens."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from annotation import access
from annotation.forms.accounts import JoinForm
from annotation.forms.members import AddMembersForm, InvitationForm, RoleForm
from annotation.models import Assignment, Project
from annotation.services import invitations, members
from annotation.views.pages import SignedIn, cleaned, form_page, posted, refusal_on, render_form


@form_page
def members_page(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    if "invite" in request.POST:
        return _invite(request, project)
    form = AddMembersForm(posted(request), project)
    if form.is_valid():
        with refusal_on(form), transaction.atomic():
            for user in form.cleaned_data["users"]:
                members.add(project, user, form.cleaned_data["role"], by=request.user)
            return _back(request, project)
    return _page(request, project, form)


@require_POST
def change_role(request: SignedIn, project_id: int, member_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    member = get_object_or_404(project.members, pk=member_id)
    members.add(project, member.user, cleaned(RoleForm(request.POST))["role"], by=request.user)
    return _back(request, project)


@require_POST
def remove_member(request: SignedIn, project_id: int, member_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    member = get_object_or_404(project.members, pk=member_id)
    unfinished = member.assignments.filter(state=Assignment.State.OPEN).count()
    fresh = members.remove(member, by=request.user, hand_over="hand_over" in request.POST)
    messages.success(request, _("%(name)s is no longer a member.") % {"name": member})
    if unfinished:
        counts = {"withdrawn": unfinished, "given": len(fresh)}
        messages.info(request, _("Open rounds withdrawn: %(withdrawn)s. Given to others: %(given)s.") % counts)
    return _back(request, project)


@require_POST
def revoke_invitation(request: SignedIn, project_id: int, invitation_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    get_object_or_404(invitations.pending(), project=project, pk=invitation_id).delete()
    messages.success(request, _("The invitation is revoked."))
    return _back(request, project)


@login_not_required
@form_page
def join(request: HttpRequest, secret: str) -> HttpResponse:
    if not (invitation := invitations.find(secret)):
        return render(request, "annotation/members/join.html", status=404)
    form = JoinForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            member = invitations.accept(invitation, form.cleaned_data["username"], form.cleaned_data["password"])
            login(request, member.user, backend="django.contrib.auth.backends.ModelBackend")
            return redirect("annotation:home")
    return render_form(request, "annotation/members/join.html", form, invitation=invitation)


def _invite(request: SignedIn, project: Project) -> HttpResponse:
    """Show the link in this reply alone, at an address that can be reloaded and returned to."""
    secret = invitations.invite(project, **cleaned(InvitationForm(request.POST)), by=request.user)[1]
    link = request.build_absolute_uri(reverse("annotation:join", args=[secret]))
    return _page(request, project, AddMembersForm(None, project), link)


def _page(request: SignedIn, project: Project, form: AddMembersForm, link: str = "") -> HttpResponse:
    everyone = project.members.select_related("user").annotate(
        rounds=Count("assignments"),
        open_rounds=Count("assignments", filter=Q(assignments__state=Assignment.State.OPEN)),
    )
    context = {
        "project": project,
        "members": everyone.order_by("-active", "-role", "user__username"),
        "invitations": invitations.pending().filter(project=project),
        "invitation_form": InvitationForm(),
        "link": link,
    }
    return render_form(request, "annotation/members/list.html", form, **context)


def _back(request: SignedIn, project: Project) -> HttpResponse:
    """Return to the members, unless the change ended the user's own place as a supervisor."""
    if access.supervised_projects(request.user).filter(pk=project.pk).exists():
        return redirect("annotation:members", project.pk)
    return redirect("annotation:home")
