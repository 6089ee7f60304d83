from typing import TYPE_CHECKING

from django.db import models
from django.urls import reverse

from jobs.models import Job
from jobs.templatetags.said import said

if TYPE_CHECKING:
    from corpus.models.article import Article


class Batch(models.Model):
    """One import: its files, counts and rejected records."""

    name = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)
    ready = models.BooleanField(default=True)
    """False until the import has indexed everything. Only ready batches are selected or searched."""
    deleting = models.BooleanField(default=False)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, blank=True, related_name="+")
    share_at_start = models.FloatField(default=0)
    """How much was done when `job` began, from which the time left is estimated."""
    options = models.JSONField(default=dict, blank=True)
    """What `read_articles` is told: `encoding`, `lang` and `date_order`."""
    signature = models.CharField(max_length=32, blank=True)
    """A hash of the files and options, by which a repeated import finds the one that it should resume."""
    upload = models.CharField(max_length=40, blank=True)
    """The folder under CLTC_HOME/uploads that holds the files until they are imported."""

    imported = models.BigIntegerField(default=0)
    already_present = models.BigIntegerField(default=0)
    rejected = models.BigIntegerField(default=0)
    tally = models.JSONField(default=dict, blank=True)
    """Counts by language, source and month, and of copies, taken when the batch became ready."""

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("corpus:batch", args=[self.pk])

    @property
    def state(self) -> str:
        """One of waiting (for a go-ahead), importing, stopped, ready and deleting."""
        if self.ready or self.deleting:
            return "ready" if self.ready else "deleting"
        return "waiting" if not self.job else "stopped" if self.job.finished else "importing"

    def renamed(self) -> "models.QuerySet[Article]":
        """Return the articles whose own id was held by another text."""
        return self.articles.exclude(uid=models.F("original_id"))


class Part(models.Model):
    """What one worker reads in one go: a large file, or a run of small ones."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="parts")
    files = models.JSONField()
    """A list of `{"path", "name", "size", "changed"}`."""
    file_count = models.PositiveIntegerField()
    size = models.BigIntegerField()
    items_stored = models.BigIntegerField(default=0)
    chunks_stored = models.BigIntegerField(default=0)
    stored = models.BooleanField(default=False)


class Chunk(models.Model):
    """The articles stored by one transaction. Chunk n holds those whose primary key, divided by CHUNK_SIZE, is n."""

    id = models.BigIntegerField(primary_key=True)
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="chunks")
    analysed = models.BooleanField(default=False)
    grouped = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=1)
    """Raised when one of its articles is removed or regrouped, so that the indexer takes it up again."""
    indexed_revision = models.PositiveIntegerField(default=0)


class Remark(models.Model):
    """A rejected record, or a note about a file."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="remarks", db_index=False)
    is_reject = models.BooleanField()
    position = models.BigIntegerField()
    """Sorts remarks in the order of the files, whichever worker came first."""
    file = models.TextField()
    line = models.BigIntegerField(null=True)
    message = models.JSONField()

    class Meta:
        ordering = ["position", "pk"]
        indexes = [models.Index(fields=["batch", "is_reject", "position"], name="remark_order")]

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {said(self.message)}" if place else said(self.message)
