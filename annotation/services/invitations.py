"""One-time links with which a new person makes an account and joins a project."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from annotation import access
from annotation.models import Invitation, Member, Project
from annotation.services import accounts, members
from jobs.errors import Conflict

LIFETIME = timedelta(days=7)


def invite(project: Project, role: str, note: str = "", *, by: User) -> tuple[Invitation, str]:
    """Return a new invitation and the secret for its link, which cannot be had again."""
    secret = secrets.token_urlsafe(32)
    invitation = project.invitations.create(
        role=role, note=note, digest=accounts.digest(secret), created_by=by, expires_at=timezone.now() + LIFETIME
    )
    return invitation, secret


def pending() -> QuerySet[Invitation]:
    return Invitation.objects.filter(used_at=None, expires_at__gt=timezone.now()).order_by("-pk")


def find(secret: str) -> Invitation | None:
    """Return the invitation if it still works. It lapses when its author stops supervising the project."""
    invitation = pending().filter(digest=accounts.digest(secret), created_by__is_active=True).first()
    if invitation and access.supervised_projects(invitation.created_by).filter(pk=invitation.project_id).exists():
        return invitation
    return None


@transaction.atomic
def accept(invitation: Invitation, username: str, password: str) -> Member:
    """Make a new account a member. A name that is taken is refused, so a link never opens an existing account."""
    user = accounts.add(username, password)
    if not pending().filter(pk=invitation.pk).update(used_at=timezone.now(), used_by=user):
        raise Conflict("This invitation no longer works.")
    return members.add(invitation.project, user, invitation.role)
