from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.distances import TABLE_3
from corpus.models import Batch
from corpus.selection import Selection
from jobs.models import Job


class Role(models.TextChoices):
    SUPERVISOR = "supervisor", _("Supervisor")
    ANNOTATOR = "annotator", _("Annotator")


class Project(models.Model):
    name = models.CharField(_("name"), max_length=200, unique=True)
    guidelines = models.TextField(_("guidelines"), blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    draft_of = models.ForeignKey(Job, models.PROTECT, null=True, blank=True, related_name="+")
    """The job that is still filling the project. Nobody sees it until then: see `services.drafts`."""

    batches = models.ManyToManyField(Batch, related_name="+")
    date_from = models.DateField(null=True, blank=True)
    date_to = models.DateField(null=True, blank=True)
    sources = models.JSONField(default=list, blank=True)
    types = models.JSONField(default=list, blank=True)

    annotators_per_round = models.PositiveSmallIntegerField(_("annotators per round"), default=2)
    cluster_target = models.PositiveIntegerField(default=200)
    """Y articles wanted per topic and language from its clusters."""
    expansion_target = models.PositiveIntegerField(default=200)
    """Y articles wanted per topic and language from expansion."""
    distances = models.JSONField(default=dict, blank=True)
    """Weights by sorted pair of labels, such as "NY". See `distance`."""

    def __str__(self) -> str:
        return self.name

    @property
    def selection(self) -> Selection:
        batch_ids = list(self.batches.order_by("pk").values_list("pk", flat=True))
        return Selection(batch_ids, self.date_from, self.date_to, self.sources, self.types)

    def distance(self, one: str, other: str) -> float:
        """Return how far apart two labels are: the project's own weight, or else the paper's Table 3."""
        pair = "".join(sorted(one + other))
        return 0.0 if one == other else self.distances.get(pair, TABLE_3[pair])


class Member(models.Model):
    """A person's place in a project. Removing them clears `active`; the row stays, as their labels do."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    active = models.BooleanField(default=True)
    oversaw_until = models.DateTimeField(null=True, blank=True)
    """When an admin or a supervisor became an annotator: they may have seen any round reviewable before then."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="member_once")]

    def __str__(self) -> str:
        return self.user.get_username()
