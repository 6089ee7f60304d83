from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from annotation.models.rounds import Assignment, Candidate, Round


class Event(models.Model):
    """One thing that happened in a round. Rows are added, and never changed or deleted."""

    class Kind(models.TextChoices):
        LABEL = "label", _("Label")
        DECISION = "decision", _("Decision")
        ASSIGNED = "assigned", _("Assigned")
        SUBMITTED = "submitted", _("Submitted")
        REOPENED = "reopened", _("Reopened")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        SEATS = "seats", _("Number of annotators changed")

    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", db_index=False)
    round = models.ForeignKey(Round, models.PROTECT, related_name="+")
    assignment = models.ForeignKey(Assignment, models.PROTECT, null=True, related_name="+", db_index=False)
    candidate = models.ForeignKey(Candidate, models.PROTECT, null=True, related_name="+")

    write_id = models.UUIDField(null=True)
    replaces = models.UUIDField(null=True)
    value = models.CharField(max_length=1, blank=True)
    note = models.TextField(blank=True)
    refusal = models.CharField(max_length=20, blank=True)
    """Why a write did not apply; empty if it did."""

    unblinded: ClassVar[models.Manager["Event"]] = models.Manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["actor", "write_id"], name="write_once")]
        indexes = [models.Index(fields=["actor", "round"], condition=~models.Q(refusal=""), name="event_refused")]
