from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from corpus.models.batch import Batch
from corpus.text.showing import shown

CHUNK_SIZE = 500


class Language(models.TextChoices):
    CHINESE = "zh", _("Chinese")
    ENGLISH = "en", _("English")


class Article(models.Model):
    """An article as its file gave it. Primary keys are sparse 64-bit numbers that follow the order of the files."""

    uid = models.CharField(max_length=255)
    """The id that users see: the file's own, with a suffix if another text already had it."""
    original_id = models.CharField(max_length=255, blank=True)
    batch = models.ForeignKey(Batch, models.CASCADE, related_name="articles", db_index=False)
    lang = models.CharField(max_length=2, choices=Language)
    date = models.DateField(null=True, blank=True)
    source = models.CharField(max_length=255, blank=True)
    type = models.CharField(max_length=255, blank=True)
    copy_of = models.BigIntegerField(null=True, blank=True)
    """The primary key of the first article in this one's group of copies; null for that first article."""
    text_hash = models.CharField(max_length=32, blank=True)
    extra = models.JSONField(default=dict, blank=True)
    title = models.TextField(blank=True)
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["uid"], name="article_uid")]
        indexes = [
            # Answers a selection's counts and samples without reading any text.
            models.Index(fields=["batch", "lang", "source", "type", "date", "copy_of", "id"], name="article_selection"),
            models.Index(fields=["copy_of"], condition=models.Q(copy_of__isnull=False), name="article_copies"),
            models.Index(
                fields=["batch", "id"], condition=~models.Q(uid=models.F("original_id")), name="article_renamed"
            ),
        ]

    def __str__(self) -> str:
        return self.uid

    def get_absolute_url(self) -> str:
        return reverse("corpus:article", args=[self.pk])

    @property
    def group(self) -> int:
        """The number that this article shares with its copies, and with no other article."""
        return self.copy_of or self.pk

    def copy_ids(self, limit: int) -> list[int]:
        """Return the primary keys of the other articles in this one's group, the earliest first."""
        later = Article.objects.filter(copy_of=self.group).order_by("pk").values_list("pk", flat=True)[:limit]
        return [pk for pk in (self.group, *later) if pk != self.pk][:limit]

    @property
    def headline(self) -> str:
        """The title, or the opening words of an article that has none."""
        opening = self.title or shown(self.text[:200]).strip().partition("\n")[0]
        limit = 40 if self.lang == Language.CHINESE else 90
        return opening if self.title or len(opening) <= limit else opening[:limit].rstrip() + "…"


class Analysis(models.Model):
    """What is derived from an article's words. `cltc reindex` rebuilds it."""

    article = models.OneToOneField(Article, models.CASCADE, primary_key=True, related_name="+", db_constraint=False)
    sketch = models.BinaryField()
    """Keys that the article is likely to share with its copies."""
    text_start = models.PositiveIntegerField(default=0)
    """Where in `terms` the title's end and the text's begin."""
    terms = models.TextField()
    """The terms of the title and the text in reading order, joined by spaces."""

    class Meta:
        verbose_name_plural = "analyses"
