from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from annotation.models import Project
from discovery.expansion.quotas import PAPER_ROUND
from discovery.methods.names import LARGEST_SEED


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class Options(models.Model):
    """How a project discovers and expands topics."""

    class Alignment(models.TextChoices):
        SPACE = "space", _("By all their words, in the shared space")
        KEYWORDS = "keywords", _("By their five keywords, as in the paper")

    class Expansion(models.TextChoices):
        FEEDBACK = "feedback", _("Short rounds that learn from the labels")
        KEYWORDS = "keywords", _("One round of 1,000 keyword hits, as in the paper")

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")

    lexicon_file = models.CharField(max_length=255, blank=True)
    """Relative to CLTC_HOME. Empty for the bundled CC-CEDICT."""
    lexicon_name = models.CharField(max_length=255, blank=True)
    lexicon_encoding = models.CharField(max_length=40, blank=True)

    clusters = models.PositiveIntegerField(
        _("clusters per language"),
        null=True,
        blank=True,
        validators=_between(1, 2000),
        help_text=_("Leave it empty to suit the number of articles: 500 clusters for 180,000."),
    )
    sample_size = models.PositiveIntegerField(
        _("most articles per language"),
        default=100_000,
        validators=_between(10, 500_000),
        help_text=_("A larger selection is sampled. Expansion searches all of it."),
    )
    seed = models.PositiveIntegerField(
        _("seed"), default=0, validators=_between(0, LARGEST_SEED), help_text=_("The same seed gives the same result.")
    )
    alignment = models.CharField(_("pair clusters"), max_length=10, choices=Alignment, default=Alignment.SPACE)
    encoder = models.BooleanField(
        _("use the sentence encoder"), default=False, help_text=_("Better on very short texts, and far slower.")
    )

    expansion = models.CharField(_("expand by"), max_length=10, choices=Expansion, default=Expansion.FEEDBACK)
    round_size = models.PositiveIntegerField(_("articles per round"), default=100, validators=_between(2, PAPER_ROUND))
    keyword_percent = models.PositiveSmallIntegerField(
        _("share from keyword search (%)"),
        default=20,
        validators=_between(0, 100),
        help_text=_("Keeps the corpus from mirroring one algorithm."),
    )
    automatic = models.BooleanField(
        _("start each next round automatically"),
        default=True,
        help_text=_("As soon as every annotator has submitted, without waiting for decisions."),
    )
    least_yield_percent = models.PositiveSmallIntegerField(
        _("stop below a yield of (%)"),
        default=5,
        validators=_between(0, 100),
        help_text=_("The share of a language's latest candidates that turned out related."),
    )

    class Meta:
        verbose_name_plural = "options"

    @classmethod
    def of(cls, project: Project) -> "Options":
        """Return a project's options, or unsaved defaults."""
        return cls.objects.filter(project=project).first() or cls(project=project)
