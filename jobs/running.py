"""Run one job under a lease."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from django.conf import settings
from django.db import Error as DatabaseFault
from django.db import connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from jobs import faults, queueing, registry
from jobs.errors import UserError
from jobs.models import Job, Worker

logger = logging.getLogger(__name__)
REPORT_EVERY = 0.5  # seconds

Result = TypeVar("Result")


class Stopped(BaseException):
    """This attempt is over: the job was cancelled, taken over, or gave its slot back."""


class Run:
    """What a handler is given to report progress, share out work and finish exactly once."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._reported_at = 0.0

    @property
    def row(self) -> QuerySet[Job]:
        """The job's row, for as long as this attempt owns it."""
        return Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt, state=Job.State.RUNNING)

    def progress(self, done: int, total: int, stage: str = "") -> None:
        """Report as often as you like. `stage` is an English sentence marked with `gettext_noop`."""
        stage = stage or self.job.stage
        if stage == self.job.stage and time.monotonic() - self._reported_at < REPORT_EVERY:
            return
        self.job.stage, self._reported_at = stage, time.monotonic()
        if not self.row.update(done=done, total=total, stage=stage):
            raise Stopped

    def conclude(self, store: Callable[[], Result]) -> Result:
        """Call `store` and mark the job done in one transaction, so that what it writes is written once."""
        with transaction.atomic():
            if not self.row.update(state=Job.State.DONE, ended_at=timezone.now(), done=F("total")):
                raise Stopped
            result = store()
            Job.objects.filter(pk=self.job.pk).update(result=result)
        return result

    def share_out(self, kind: str, args: Sequence[dict[str, Any]]) -> bool:
        """Start one job of `kind` for each of `args`, unless an earlier attempt has. Use each kind once.

        Return whether other processes take them up while this one goes on. If not, they run only in `parts`.
        """
        parts = self.job.parts.filter(kind=kind).order_by("pk")
        with transaction.atomic():
            if not self.row.select_for_update().exists():
                raise Stopped
            if not parts.exists():
                queue = self.job.queue and registry.find(kind).queue
                shared = {"kind": kind, "queue": queue, "parent": self.job, "project_id": self.job.project_id}
                Job.objects.bulk_create(Job(args=one, **shared) for one in args)
                self.row.update(done=0, total=len(args))
        return self.hand_over(parts.filter(state__in=Job.UNFINISHED))

    def parts(self, kind: str, args: Sequence[dict[str, Any]]) -> list[Any]:
        """Share out jobs, wait for them, and return their results in order. One part's failure is the job's.

        On a worker the handler stops here and is run again from its top when the parts have ended, so what comes
        before this call must be cheap and repeatable.
        """
        self.share_out(kind, args)
        parts = self.job.parts.filter(kind=kind).order_by("pk")
        if unfinished := list(parts.filter(state__in=Job.UNFINISHED).values_list("pk", flat=True)):
            self.wait_for(unfinished)
        if failed := parts.exclude(state=Job.State.DONE).first():
            raise failed.failure
        return [part.result for part in parts]

    def hand_over(self, parts: QuerySet[Job]) -> bool:
        queueing.advance(self.job)
        return any(Worker.slots_for(part.queue) for part in parts[:1])

    def wait_for(self, part_ids: list[int]) -> None:
        """Give the worker's slot back, so that the parts can use it."""
        self.row.update(lease_until=None)
        queueing.advance(self.job)
        raise Stopped

    def take_turns(self) -> None:
        """Go to the back of the queue, so that short jobs get their turn. The handler is run again from its top."""
        if self.row.update(state=Job.State.QUEUED, lease_until=None):
            queueing.send([self.job])
        raise Stopped


def execute(job_id: int, run_class: type[Run] = Run) -> None:
    """Run a job, unless someone else has claimed it: a message may arrive twice."""
    now = timezone.now()
    with transaction.atomic():
        claimed = Job.objects.filter(pk=job_id, state=Job.State.QUEUED).update(
            state=Job.State.RUNNING,
            attempt=F("attempt") + 1,
            lease_until=now + settings.CLTC_LEASE,
            started_at=Coalesce("started_at", now),
        )
        if not claimed:
            return
        run = run_class(Job.objects.get(pk=job_id))
    try:
        with _heartbeat(run), suppress(Stopped):
            result = registry.find(run.job.kind).function(run, **run.job.args)
            run.conclude(lambda: result)
    except Exception as error:
        if faults.database_is_away(error):
            raise  # The lease runs out, and the sweep sends the job again.
        if not (message := faults.explain(error)):
            logger.exception("Job %s (%s) failed.", job_id, run.job.kind)
            message = UserError("Unexpected %(kind)s. The worker's log says where.", kind=type(error).__name__).message
        if run.row.update(state=Job.State.FAILED, error=message, ended_at=timezone.now()):
            queueing.cancel(run.job)  # Its parts may still be running.
    if parent := run.job.parent:
        ended = parent.parts.filter(kind=run.job.kind).exclude(state__in=Job.UNFINISHED).count()
        Job.objects.filter(pk=parent.pk, state=Job.State.RUNNING, lease_until=None).update(done=ended)
        if parent.queue != registry.FOREGROUND:
            queueing.advance(parent)


@contextmanager
def _heartbeat(run: Run) -> Iterator[None]:
    """Renew the lease from a thread, so that a long computation is not taken for a dead worker."""
    over = threading.Event()

    def renew() -> None:
        while not over.wait(settings.CLTC_LEASE.total_seconds() / 4):
            with suppress(DatabaseFault):
                run.row.exclude(lease_until=None).update(lease_until=timezone.now() + settings.CLTC_LEASE)
            connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        over.set()
