"""Labels and decisions have no `objects` and no reverse relation to stumble through: ask `annotation.access`."""

from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.rounds import Assignment, Candidate


class Value(models.TextChoices):
    RELATED = "Y", _("Related")
    UNRELATED = "N", _("Unrelated")
    UNCERTAIN = "U", _("Uncertain")
    IGNORED = "I", _("Ignored")


class Label(models.Model):
    assignment = models.ForeignKey(Assignment, models.PROTECT, related_name="+", db_index=False)
    candidate = models.ForeignKey(Candidate, models.PROTECT, related_name="+")
    value = models.CharField(max_length=1, choices=Value, blank=True)
    """Empty after an undo, or beside a note alone: the candidate is then not read."""
    note = models.TextField(blank=True)
    version = models.UUIDField()
    """The id of the write that this row shows."""
    saved_at = models.DateTimeField(default=timezone.now)

    unblinded: ClassVar[models.Manager["Label"]] = models.Manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "candidate"], name="label_once"),
            models.CheckConstraint(condition=models.Q(value__in=["", *Value.values]), name="label_value"),
        ]
        indexes = [models.Index(fields=["assignment", "saved_at", "value"], name="label_times")]


class Decision(models.Model):
    candidate = models.OneToOneField(Candidate, models.PROTECT, primary_key=True, related_name="+")
    value = models.CharField(max_length=1, blank=True)
    """Y, N or I; empty after an undo."""
    reason = models.TextField(blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    version = models.UUIDField()
    basis = models.CharField(max_length=500, blank=True)
    """The labels that were decided on, as in `Candidate.basis`."""
    stale = models.BooleanField(default=False)
    saved_at = models.DateTimeField(default=timezone.now)

    unblinded: ClassVar[models.Manager["Decision"]] = models.Manager()

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(value__in=["", "Y", "N", "I"]), name="decision_value")]
