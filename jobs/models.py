"""The rows that are the truth about background work. The broker only says that one is waiting."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from jobs import registry
from jobs.errors import UserError


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", _("Queued")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    UNFINISHED = (State.QUEUED, State.RUNNING)

    kind = models.CharField(max_length=40)
    args = models.JSONField(default=dict)
    queue = models.CharField(max_length=10)
    key = models.CharField(max_length=200, blank=True, help_text="Names the work, so that it is not queued twice.")
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="parts")
    project_id = models.BigIntegerField(null=True, db_index=True, help_text="Null for site-wide work.")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    stage = models.CharField(max_length=200, blank=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    result = models.JSONField(null=True)
    error = models.JSONField(null=True)

    attempt = models.PositiveIntegerField(default=0, help_text="Only the latest attempt may write to this row.")
    losses = models.PositiveIntegerField(default=0)
    lease_until = models.DateTimeField(null=True, help_text="Null while a running job waits for its parts.")
    created_at = models.DateTimeField(default=timezone.now)
    sent_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["key"],
                condition=models.Q(state="queued", attempt=0) & ~models.Q(key=""),
                name="job_queued_once",
            )
        ]

    @property
    def title(self) -> str:
        return str(registry.find(self.kind).title)

    @property
    def finished(self) -> bool:
        return self.state not in self.UNFINISHED

    @property
    def failure(self) -> UserError:
        """What to raise for a job that ended undone."""
        if not self.error:
            return UserError("The job was cancelled.")
        return UserError(self.error["text"], **self.error["values"])

    @property
    def seconds_left(self) -> int | None:
        if self.finished or not self.started_at or not 0 < self.done < self.total:
            return None
        return round((timezone.now() - self.started_at).total_seconds() * (self.total - self.done) / self.done)

    @property
    def lacks_worker(self) -> bool:
        return not self.finished and self.queue != registry.FOREGROUND and not Worker.slots_for(self.queue)


class Worker(models.Model):
    name = models.CharField(max_length=300, primary_key=True)
    queue = models.CharField(max_length=10)
    slots = models.PositiveIntegerField()
    alive_until = models.DateTimeField()

    @classmethod
    def slots_for(cls, queue: str) -> int:
        """Return how many jobs of a queue the living workers can run at once."""
        alive = cls.objects.filter(queue=queue, alive_until__gt=timezone.now())
        return alive.aggregate(slots=models.Sum("slots", default=0))["slots"]
