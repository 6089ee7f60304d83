"""Give rounds to annotators, many at once or one by one, and take them back."""

from collections import Counter, defaultdict

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from annotation import access
from annotation.forms.assignments import AnnotatorForm, SeatsForm, StaffingForm
from annotation.models import Assignment, Project, Round
from annotation.overview import people, rounds
from annotation.services import assignments, staffing
from annotation.views.pages import SignedIn, cleaned, form_page, posted, render_form, running_jobs

# Django refuses a form of more than 1,000 fields. The rest of the rounds show once these are assigned.
MOST_ROUNDS_AT_ONCE = 500


@form_page
def assign_many(request: SignedIn, project_id: int) -> HttpResponse:
    project = access.supervised_project(request.user, project_id)
    form = StaffingForm(posted(request), project)
    planned = []
    if form.is_valid():
        chosen = form.cleaned_data["rounds"], list(form.cleaned_data["annotators"])
        if "preview" in request.POST:
            planned = staffing.plan(project, *chosen)
        else:
            made = staffing.fill(project, *chosen, by=request.user)
            messages.success(request, _("Assignments made: %(count)s.") % {"count": len(made)})
            if left := staffing.understaffed(project).filter(pk__in=chosen[0]).count():
                lack = _("Rounds that still lack an annotator: %(count)s. Tick more annotators, or add members.")
                messages.warning(request, lack % {"count": left})
            return redirect("annotation:assign", project.pk)
    tables = _staffing_tables(project, form, planned)
    return render_form(request, "annotation/rounds/assign.html", form, jobs=running_jobs(request, project), **tables)


def _staffing_tables(project: Project, form: StaffingForm, planned: list[Assignment]) -> dict[str, object]:
    vacant = list(staffing.understaffed(project)[:MOST_ROUNDS_AT_ONCE])
    seated, joining = defaultdict(list), defaultdict(list)
    held = Assignment.objects.filter(round__in=vacant, state__in=staffing.HELD)
    for round_id, name in held.values_list("round", "member__user__username"):
        seated[round_id].append(name)
    unread, gained = people.unread(project), Counter[int]()
    for assignment in planned:
        joining[assignment.round_id].append(assignment.member)
        gained[assignment.member_id] += assignment.round.size

    def ticked(name: str, pk: int) -> bool:
        return not form.is_bound or str(pk) in form[name].data

    return {
        "project": project,
        "rounds": [(round, seated[round.pk], joining[round.pk], ticked("rounds", round.pk)) for round in vacant],
        "annotators": [
            (member, unread[member.pk], gained[member.pk], ticked("annotators", member.pk))
            for member in staffing.annotators(project)
        ],
    }


@require_GET
def round_page(request: SignedIn, project_id: int, round_id: int) -> HttpResponse:
    round = _round(request, project_id, round_id)
    topic = round.topic
    row = rounds.row_of(round)
    seated = {seat.assignment.member_id for seat in row.held}
    unread = people.unread(topic.project)
    free = [m for m in staffing.annotators(topic.project) if m.pk not in seated and assignments.can_take(m, round)]
    context = {
        "project": topic.project,
        "topic": topic,
        "round": round,
        "row": row,
        "free": sorted(((member, unread[member.pk]) for member in free), key=lambda pair: pair[1]),
        "most_seats": assignments.MOST_SEATS,
    }
    return render(request, "annotation/rounds/round.html", context)


@require_POST
def assign_one(request: SignedIn, project_id: int, round_id: int) -> HttpResponse:
    round = _round(request, project_id, round_id)
    assignments.assign(round, cleaned(AnnotatorForm(request.POST, round.topic.project))["member"], by=request.user)
    return _to_round(round)


@require_POST
def set_seats(request: SignedIn, project_id: int, round_id: int) -> HttpResponse:
    round = _round(request, project_id, round_id)
    assignments.set_seats(round, cleaned(SeatsForm(request.POST))["seats"], by=request.user)
    return _to_round(round)


@require_POST
def reopen(request: SignedIn, project_id: int, assignment_id: int) -> HttpResponse:
    assignment = _assignment(request, project_id, assignment_id)
    assignments.reopen(assignment, by=request.user)
    return _to_round(assignment.round)


@require_POST
def withdraw(request: SignedIn, project_id: int, assignment_id: int) -> HttpResponse:
    assignment = _assignment(request, project_id, assignment_id)
    replacement = cleaned(AnnotatorForm(request.POST, assignment.round.topic.project, required=False))["member"]
    assignments.withdraw(assignment, by=request.user, replacement=replacement)
    return _to_round(assignment.round)


def _round(request: SignedIn, project_id: int, round_id: int) -> Round:
    project = access.supervised_project(request.user, project_id)
    return get_object_or_404(Round.objects.select_related("topic__project"), topic__project=project, pk=round_id)


def _assignment(request: SignedIn, project_id: int, assignment_id: int) -> Assignment:
    project = access.supervised_project(request.user, project_id)
    return get_object_or_404(Assignment, round__topic__project=project, pk=assignment_id)


def _to_round(round: Round) -> HttpResponse:
    return redirect("annotation:round", round.topic.project_id, round.pk)
