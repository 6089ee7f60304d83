"""Create projects, and change their settings and what they select."""

import datetime
from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from annotation.models import Project, Role, Round
from annotation.services import members, staffing
from corpus.models import Batch
from corpus.selection import Selection
from jobs.errors import Conflict, UserError

LONGEST_NAME = 200
LARGEST_TARGET = 100_000


@transaction.atomic
def create(
    name: str,
    *,
    supervisor: User | None = None,
    annotators: Iterable[User] = (),
    batches: Iterable[Batch] | None = None,
    date_from: datetime.date | None = None,
    date_to: datetime.date | None = None,
    sources: Sequence[str] = (),
    types: Sequence[str] = (),
) -> Project:
    """Create a project over the given batches, or over all that are ready now."""
    if date_from and date_to and date_from > date_to:
        raise UserError("The first date is after the last.")
    _check_known(sources, types)
    fields = {"date_from": date_from, "date_to": date_to, "sources": list(sources), "types": list(types)}
    project, is_new = Project.objects.get_or_create(name=_checked_name(name), defaults=fields)
    if not is_new:
        raise Conflict("There is already a project called %(name)s.", name=project.name)
    add_batches(project, Batch.objects.filter(ready=True) if batches is None else batches)
    if any(fields.values()) and not project.selection.articles().exists():
        raise UserError(
            "No article fits this selection. Undated articles left out by its dates: %(undated)s.",
            undated=project.selection.undated_left_out(),
        )
    if supervisor:
        members.add(project, supervisor, Role.SUPERVISOR)
    for annotator in annotators:
        members.add(project, annotator, Role.ANNOTATOR)
    return project


def add_batches(project: Project, batches: Iterable[Batch]) -> None:
    """Widen the selection. Its dates, sources and types hold for the new articles too."""
    batches = list(batches)
    for batch in batches:
        if not batch.ready:
            raise Conflict("%(name)s is still being imported.", name=batch)
    project.batches.add(*batches)


@transaction.atomic
def update(project: Project, **settings: Any) -> None:
    """Change settings. Rounds that nobody holds yet take up a new number of annotators."""
    seats_before = project.annotators_per_round
    for field, value in settings.items():
        setattr(project, field, value)
    project.name = _checked_name(project.name)
    if Project.objects.filter(name=project.name).exclude(pk=project.pk).exists():
        raise Conflict("There is already a project called %(name)s.", name=project.name)
    project.save(update_fields=list(settings))
    if project.annotators_per_round != seats_before:
        staffing.lock_topics(project)
        staffing.unheld(Round.objects.filter(topic__project=project)).update(seats=project.annotators_per_round)


def named(name: str) -> Project:
    """Find the project that a command names."""
    projects = Project.objects.filter(draft_of=None)
    if project := projects.filter(name=name).first():
        return project
    known = ", ".join(projects.order_by("name").values_list("name", flat=True)) or "none yet"
    raise UserError("There is no project called %(name)s. Projects: %(known)s.", name=name, known=known)


def _checked_name(name: str) -> str:
    if not 0 < len(name.strip()) <= LONGEST_NAME:
        raise UserError("A project's name has 1 to %(most)s characters.", most=LONGEST_NAME)
    return name.strip()


def _check_known(sources: Sequence[str], types: Sequence[str]) -> None:
    """Refuse a misspelt source or type, which would leave its articles out unnoticed."""
    for source in sources:
        if not Selection(sources=[source]).articles().exists():
            known = ", ".join(Selection().offered("sources"))
            raise UserError("No article has the source %(source)s. Sources: %(known)s.", source=source, known=known)
    for type in types:
        if not Selection(types=[type]).articles().exists():
            known = ", ".join(Selection().offered("types"))
            raise UserError("No article has the type %(type)s. Types: %(known)s.", type=type, known=known)
