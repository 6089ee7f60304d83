from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils.text import slugify

from annotation.models import Project
from jobs.models import Job


class Release(models.Model):
    """A release made on the site and kept as a zip archive. `cltc export` writes to a folder and keeps no row."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="releases")
    number = models.PositiveIntegerField()
    options = models.JSONField()
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    counts = models.JSONField(null=True)
    size = models.BigIntegerField(null=True, help_text="Bytes of the archive; null until it is whole.")

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="release_number")]

    @property
    def ready(self) -> bool:
        return self.size is not None

    @property
    def label_counts(self) -> list[tuple[str, int]]:
        """In this order, which PostgreSQL does not keep in JSON."""
        return [(label, self.counts["labels"][label]) for label in "YNI"] if self.counts else []

    @property
    def path(self) -> Path:
        return settings.CLTC_HOME / "releases" / f"{self.pk}.zip"

    @property
    def file_name(self) -> str:
        return f"{slugify(self.project.name, allow_unicode=True)[:60] or 'corpus'}-release-{self.number}.zip"
