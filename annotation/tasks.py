from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from annotation.models import Candidate, Round, Topic
from annotation.services import picking, rounds
from jobs import registry
from jobs.running import Run


@registry.handler(picking.JOB, title=_("Build a round"), queue=registry.QUICK)
def build_round(run: Run, topic_id: int, round_kind: str, size: int = 0, article_ids: Sequence[int] = ()) -> Any:
    topic = Topic.objects.select_related("project").get(pk=topic_id)
    chosen = [rounds.Pick(pk, Candidate.Origin.SUPERVISOR) for pk in article_ids]
    picks = chosen or picking.keyword_picks(topic, size, pilot=round_kind == Round.Kind.PILOT)
    candidates = rounds.prepare(topic.project, picks, leave_out=rounds.taken(topic))
    return run.conclude(lambda: {"round": rounds.store(topic, candidates, kind=round_kind, by=run.job.created_by).pk})
