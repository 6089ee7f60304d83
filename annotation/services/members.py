"""Add people to a project and remove them."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation import access
from annotation.models import Assignment, Member, Project, Role, Round
from annotation.services import assignments, staffing
from jobs.errors import Conflict


@transaction.atomic
def add(project: Project, user: User, role: str, *, by: User | None = None) -> Member:
    """Add a member, take a former one back, or change a role where blindness allows it."""
    if not user.is_active:
        raise Conflict("The account %(name)s is deactivated.", name=user)
    locked = Member.objects.select_for_update(no_key=True)
    member, is_new = locked.get_or_create(project=project, user=user, defaults={"role": role})
    if role == Role.SUPERVISOR and member.assignments.exists():
        raise Conflict(
            "%(name)s has annotated here, and as a supervisor would see their partners' labels.", name=member
        )
    if role == Role.ANNOTATOR and (member.role == Role.SUPERVISOR or (is_new and user.is_superuser)):
        _check_not_last_supervisor(member, by)
        member.oversaw_until = timezone.now()
    member.role, member.active = role, True
    member.save()
    return member


@transaction.atomic
def remove(member: Member, *, by: User | None, hand_over: bool = False) -> list[Assignment]:
    """Shut a member out. Their submitted work stands, and their open assignments are withdrawn.

    With `hand_over` the other annotators share those rounds, and their fresh assignments are returned.
    """
    _check_not_last_supervisor(member, by)
    staffing.lock_topics(member.project)
    member.active = False
    member.save(update_fields=["active"])
    unfinished = list(member.assignments.filter(state=Assignment.State.OPEN).select_related("round"))
    for assignment in unfinished:
        assignments.withdraw(assignment, by=by)
    rounds = Round.objects.filter(pk__in=[assignment.round_id for assignment in unfinished])
    return staffing.fill(member.project, rounds, by=by) if hand_over else []


def _check_not_last_supervisor(member: Member, by: User | None) -> None:
    """Only an admin, who can still reach the project afterwards, may leave it without a supervisor."""
    if member.role != Role.SUPERVISOR or by is None or (access.is_admin(by) and by != member.user):
        return
    supervisors = member.project.members.filter(role=Role.SUPERVISOR, active=True, user__is_active=True)
    if not supervisors.exclude(pk=member.pk).exists():
        raise Conflict("%(name)s is the only supervisor. Add another first.", name=member)
