"""Step 5: a topic's first round, from the clusters of its proposal."""

from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction

from annotation.models import Candidate, Project, Round, Topic
from annotation.services import finals, rounds, staffing
from discovery.models import Cluster
from jobs.errors import Conflict
from jobs.running import Run

READ_PER_FIND = 2
"""Annotators reach the target if half of the candidates are related."""


def build_all(run: Run, project: Project, topic_ids: Sequence[int], annotator_ids: Sequence[int]) -> dict[str, object]:
    """Give each topic its first round, then share the rounds out. A topic that has one already is passed over."""
    by = run.job.created_by
    for done, topic in enumerate(project.topics.filter(pk__in=topic_ids)):
        run.progress(done, len(topic_ids))
        candidates = rounds.prepare(project, picks(topic))
        with suppress(Conflict), transaction.atomic():  # The topic may have been dropped meanwhile.
            if not finals.lock(topic.pk).rounds.filter(kind=Round.Kind.FIRST).exists():
                rounds.store(topic, candidates, kind=Round.Kind.FIRST, by=by, annotators=[])

    def seat() -> dict[str, object]:
        built = Round.objects.filter(topic__in=topic_ids, kind=Round.Kind.FIRST)
        staffing.fill(project, built, list(project.members.filter(pk__in=annotator_ids)), by=by)
        return {"rounds": list(built.order_by("topic").values_list("pk", flat=True))}

    return run.conclude(seat)


def picks(topic: Topic) -> list[rounds.Pick]:
    """Return the most central articles of each cluster, scored from 1 at its centre to 0 at its edge."""
    most = min(READ_PER_FIND * max(1, topic.project.cluster_target), rounds.LARGEST // 2)
    return [
        rounds.Pick(pk, Candidate.Origin.CLUSTER, 1 - rank / cluster.size)
        for cluster in Cluster.objects.filter(proposal__topic=topic)
        for rank, pk in enumerate(cluster.article_ids[:most])
    ]
