"""Create and reword topics."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import Max

from annotation.models import Project, Topic
from jobs.errors import UserError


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
    if not scope.strip():
        raise UserError("A topic needs a one-sentence scope before anyone labels it.")
    Project.objects.select_for_update(no_key=True).get(pk=project.pk)  # Numbers are handed out in turn.
    return project.topics.create(
        number=project.topics.aggregate(last=Max("number", default=0))["last"] + 1,
        scope=scope.strip(),
        name_zh=name_zh,
        name_en=name_en,
        keywords_zh=list(keywords_zh),
        keywords_en=list(keywords_en),
        external_id=external_id,
    )
