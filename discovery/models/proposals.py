from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from annotation.models import Project, Topic
from corpus.models import Language


class Survey(models.Model):
    """One finished discovery: what it read, and with which options."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="surveys")
    job_id = models.BigIntegerField()
    created_at = models.DateTimeField(auto_now_add=True)
    seed = models.PositiveIntegerField()
    alignment = models.CharField(max_length=10)
    encoder = models.BooleanField()
    lexicon_name = models.CharField(max_length=255, blank=True)
    stories = models.PositiveIntegerField()
    """The selection's articles, with copies counted once."""
    sampled = models.PositiveIntegerField()
    first_date = models.DateField(null=True)
    last_date = models.DateField(null=True)


class Proposal(models.Model):
    """A Chinese and an English cluster, or one cluster that has no partner."""

    class State(models.TextChoices):
        OPEN = "open", _("Open")
        ACCEPTED = "accepted", _("Accepted")
        REJECTED = "rejected", _("Rejected")

    project = models.ForeignKey(Project, models.CASCADE, related_name="proposals", db_index=False)
    survey = models.ForeignKey(Survey, models.CASCADE, related_name="proposals")
    code = models.CharField(max_length=12)
    """The id that users see: a digest of the articles, so that it names the same proposal whenever that is found."""
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    topic = models.OneToOneField(Topic, models.PROTECT, null=True, related_name="proposal")
    score = models.FloatField(null=True)
    """Null for a cluster without a partner."""
    reasons = models.JSONField(default=list)
    """Pairs of a Chinese and an English word that translate each other."""
    size = models.PositiveIntegerField()
    folded_words = models.TextField()
    resembles = models.ForeignKey(Topic, models.SET_NULL, null=True, related_name="+")
    """A topic from an earlier discovery whose clusters hold most of these articles."""

    class Meta:
        ordering = [models.F("score").desc(nulls_last=True), "-size", "code"]
        constraints = [models.UniqueConstraint(fields=["project", "code"], name="proposal_code")]

    def get_absolute_url(self) -> str:
        return reverse("discovery:proposal", args=[self.project_id, self.code])

    @cached_property
    def sides(self) -> dict[str, "Cluster"]:
        """The clusters by language, Chinese first."""
        return {cluster.lang: cluster for cluster in sorted(self.clusters.all(), key=lambda one: one.lang != "zh")}

    def keywords(self, lang: str) -> list[str]:
        return self.sides[lang].keywords if lang in self.sides else []


class Cluster(models.Model):
    proposal = models.ForeignKey(Proposal, models.CASCADE, related_name="clusters", db_index=False)
    lang = models.CharField(max_length=2, choices=Language)
    size = models.PositiveIntegerField()
    keywords = models.JSONField()
    sample_ids = models.JSONField()
    """A few of the articles, from the centre outward, to show as headlines."""
    timeline = models.JSONField()
    """The number of articles in equal periods from the survey's first date to its last."""
    words = models.JSONField()
    """Its most typical words, with weights."""
    centroid = models.BinaryField()
    article_ids = models.JSONField()
    """Primary keys, the most central first, and one for each group of copies."""

    BULKY = ("words", "centroid", "article_ids")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["proposal", "lang"], name="one_cluster_a_language")]
