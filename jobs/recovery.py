"""Find work that a dead worker or an emptied broker has lost, and send it again."""

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from jobs import queueing, registry
from jobs.errors import UserError
from jobs.models import Job, Worker

MOST_LOSSES = 5  # A job that kills its worker each time must not do so for ever.


def sweep() -> None:
    _expire_leases()
    for parent in Job.objects.filter(state=Job.State.RUNNING, lease_until=None):
        queueing.advance(parent)
    for queue in (registry.QUICK, registry.LONG):
        _fill_idle_slots(queue)


def _expire_leases() -> None:
    now = timezone.now()
    expired = Job.objects.filter(state=Job.State.RUNNING, lease_until__lt=now)
    unclaimed = Job.objects.filter(state=Job.State.QUEUED, queue=registry.FOREGROUND, lease_until__lt=now)
    for job in [*expired, *unclaimed]:
        row = (expired | unclaimed).filter(pk=job.pk)
        if job.queue == registry.FOREGROUND:
            cause = UserError("The command that ran this job was stopped. Run it again.")
        elif job.losses + 1 >= MOST_LOSSES:
            cause = UserError(
                "The worker died %(times)s times on this job. It may be short of memory.", times=MOST_LOSSES
            )
        else:
            row.update(state=Job.State.QUEUED, losses=F("losses") + 1, lease_until=None, sent_at=None)
            continue
        if row.update(state=Job.State.FAILED, error=cause.message, ended_at=now):
            queueing.cancel(job)
            if clean_up := registry.find(job.kind).clean_up:
                queueing.start(clean_up)


def _fill_idle_slots(queue: str) -> None:
    """A job that stays queued beside an idle worker has lost its message."""
    jobs = Job.objects.filter(queue=queue)
    idle = Worker.slots_for(queue) - jobs.filter(state=Job.State.RUNNING, lease_until__isnull=False).count()
    overdue = timezone.now() - settings.CLTC_LEASE / 6
    oldest = jobs.filter(state=Job.State.QUEUED).order_by("pk")[: max(idle, 0)]
    queueing.send([job for job in oldest if not job.sent_at or job.sent_at < overdue])
