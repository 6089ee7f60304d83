"""Create projects and change what they select."""

import datetime
from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User
from django.db import transaction

from annotation.models import Project, Role
from annotation.services import members
from corpus.models import Batch
from jobs.errors import Conflict, UserError


@transaction.atomic
def create(
    name: str,
    *,
    supervisor: User | None = None,
    batches: Iterable[Batch] | None = None,
    date_from: datetime.date | None = None,
    date_to: datetime.date | None = None,
    sources: Sequence[str] = (),
    types: Sequence[str] = (),
) -> Project:
    """Create a project over the given batches, or over all that are ready now."""
    if date_from and date_to and date_from > date_to:
        raise UserError("The first date is after the last.")
    fields = {"date_from": date_from, "date_to": date_to, "sources": list(sources), "types": list(types)}
    project, is_new = Project.objects.get_or_create(name=name, defaults=fields)
    if not is_new:
        raise Conflict("There is already a project called %(name)s.", name=name)
    project.batches.set(Batch.objects.filter(ready=True) if batches is None else batches)
    if supervisor:
        members.add(project, supervisor, Role.SUPERVISOR)
    return project


def named(name: str) -> Project:
    """Find the project that a command names."""
    if project := Project.objects.filter(name=name).first():
        return project
    known = ", ".join(Project.objects.order_by("name").values_list("name", flat=True)) or "none yet"
    raise UserError("There is no project called %(name)s. Projects: %(known)s.", name=name, known=known)
