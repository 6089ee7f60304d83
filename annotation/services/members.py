"""Add people to a project and remove them."""

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from annotation.models import Assignment, Member, Project, Role
from annotation.services import assignments
from jobs.errors import Conflict


@transaction.atomic
def add(project: Project, user: User, role: str) -> Member:
    """Add a member, take a former one back, or change a role where blindness allows it."""
    member, is_new = Member.objects.select_for_update(no_key=True).get_or_create(
        project=project, user=user, defaults={"role": role}
    )
    if role == Role.SUPERVISOR and member.assignments.exists():
        raise Conflict(
            "%(name)s has annotated here, and as a supervisor would see their partners' labels.", name=member
        )
    if role == Role.ANNOTATOR and (member.role == Role.SUPERVISOR or (is_new and user.is_superuser)):
        member.oversaw_until = timezone.now()
    member.role, member.active = role, True
    member.save()
    return member


@transaction.atomic
def remove(member: Member, *, by: User | None) -> None:
    """Shut a member out. Their submitted work stands; their open assignments are withdrawn, for others to take."""
    for assignment in member.assignments.filter(state=Assignment.State.OPEN).order_by("round__topic"):
        assignments.withdraw(assignment, by=by)
    member.active = False
    member.save(update_fields=["active"])
