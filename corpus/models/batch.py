from django.db import models


class Batch(models.Model):
    """One import: its files, counts and rejected records."""

    name = models.CharField(max_length=200)
    created_at = models.DateTimeField(auto_now_add=True)
    ready = models.BooleanField(default=True)
    """False until the import has stored, grouped and indexed everything. Projects select only ready batches."""

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return self.name
