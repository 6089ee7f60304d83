"""A project that a job fills in many short transactions. Nobody sees it until it is whole."""

import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from annotation.models import Decision, Event, Project
from annotation.services import projects
from corpus.models import Batch
from jobs import transactions
from jobs.errors import Conflict
from jobs.models import Job


@contextmanager
def project_of(job: Job, batches: Iterable[Batch]) -> Iterator[Project]:
    """Yield a draft, and remove it unless it was published. What killed jobs have left is removed first."""
    discard_abandoned(job)
    with transaction.atomic():
        draft = projects.create(uuid.uuid4().hex, batches=batches)
        projects.update(draft, draft_of=job)
    try:
        yield draft
    finally:
        if Project.objects.filter(pk=draft.pk, draft_of=job).exists():
            _discard(draft)


def publish(draft: Project, name: str) -> None:
    """Call this from `Run.conclude`."""
    if not Project.objects.filter(pk=draft.pk, draft_of=draft.draft_of).update(draft_of=None):
        raise Conflict("The job was cancelled.")  # It was silent for so long that another is removing its draft.
    projects.update(draft, name=name)


def discard_abandoned(job: Job) -> None:
    """Let `job` take over the drafts whose own job has died, and remove them."""
    living = Job.objects.filter(state=Job.State.RUNNING, lease_until__gt=timezone.now()).exclude(pk=job.pk)
    Project.objects.exclude(draft_of=None).exclude(draft_of__in=living).update(draft_of=job)
    for abandoned in Project.objects.filter(draft_of=job):
        _discard(abandoned)


def _discard(draft: Project) -> None:
    for topic in draft.topics.all():
        for round in topic.rounds.all():
            with transactions.one_of_many():
                Event.unblinded.filter(round=round).delete()
                Decision.unblinded.filter(candidate__round=round).delete()
                round.candidates.only("pk").delete()
                round.delete()
        topic.delete()
    draft.delete()
