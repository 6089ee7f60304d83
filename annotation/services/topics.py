"""Create, reword and drop topics."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import Max

from annotation.models import Project, Topic
from annotation.services import finals, staffing
from jobs.errors import UserError

LONGEST_SCOPE = 1000
LONGEST_KEYWORD = 100
MOST_KEYWORDS = 50


@transaction.atomic
def create(
    project: Project,
    *,
    scope: str,
    name_zh: str = "",
    name_en: str = "",
    keywords_zh: Sequence[str] = (),
    keywords_en: Sequence[str] = (),
    external_id: str = "",
) -> Topic:
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)  # Numbers are handed out in turn.
    return project.topics.create(
        number=project.topics.aggregate(last=Max("number", default=0))["last"] + 1,
        scope=checked_scope(scope),
        name_zh=name_zh,
        name_en=name_en,
        keywords_zh=list(keywords_zh),
        keywords_en=list(keywords_en),
        external_id=external_id,
    )


@transaction.atomic
def update(topic: Topic, **changes: Any) -> None:
    """Change the scope, names or keywords, or set `dropped`. A round that was ever assigned keeps its wording."""
    finals.lock(topic.pk)
    if "scope" in changes:
        changes["scope"] = checked_scope(changes["scope"])
        staffing.unheld(topic.rounds.all()).update(scope=changes["scope"])
    for field, value in changes.items():
        setattr(topic, field, value)
    topic.save(update_fields=list(changes))


def checked_scope(scope: str) -> str:
    if not scope.strip():
        raise UserError("A topic needs a one-sentence scope before anyone labels it.")
    return scope.strip()
