from django.db import models
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from annotation.models.projects import Member, Project
from corpus.models import Article, Language


class Topic(models.Model):
    project = models.ForeignKey(Project, models.PROTECT, related_name="topics")
    number = models.PositiveIntegerField()
    """Counts from 1 within the project."""
    external_id = models.CharField(max_length=200, blank=True)
    """The id that an imported topic had where it came from."""
    scope = models.TextField(_("scope"))
    name_zh = models.CharField(_("Chinese name"), max_length=200, blank=True)
    name_en = models.CharField(_("English name"), max_length=200, blank=True)
    keywords_zh = models.JSONField(default=list, blank=True)
    keywords_en = models.JSONField(default=list, blank=True)
    dropped = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="topic_number")]

    def __str__(self) -> str:
        """Return the name in the reader's language, or whatever the topic has instead."""
        names = [self.name_en or " ".join(self.keywords_en[:3]), self.name_zh or " ".join(self.keywords_zh[:3])]
        if (get_language() or "").startswith("zh"):
            names.reverse()
        return names[0] or names[1] or str(self.number)

    @property
    def keywords(self) -> list[str]:
        return [*self.keywords_zh, *self.keywords_en]


class Round(models.Model):
    class Kind(models.TextChoices):
        FIRST = "first", _("From clusters")
        PILOT = "pilot", _("Pilot")
        EXPANSION = "expansion", _("Expansion")
        SEARCH = "search", _("From search")
        IMPORTED = "imported", _("Imported")

    topic = models.ForeignKey(Topic, models.PROTECT, related_name="rounds")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    scope = models.TextField()
    """The wording that this round is judged by."""
    seats = models.PositiveSmallIntegerField()
    """How many annotators must submit."""
    size = models.PositiveIntegerField(default=0)
    seed = models.BigIntegerField()
    reviewable = models.BooleanField(default=False)
    first_reviewable_at = models.DateTimeField(null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["topic", "number"], name="round_number")]


class Candidate(models.Model):
    class Origin(models.TextChoices):
        CLUSTER = "cluster", _("Cluster")
        KEYWORDS = "keywords", _("Keyword search")
        FEEDBACK = "feedback", _("Feedback")
        SUPERVISOR = "supervisor", _("Added by a supervisor")
        IMPORTED = "imported", _("Imported")

    class Status(models.TextChoices):
        OPEN = "open", _("Being labelled")
        AGREED = "agreed", _("Agreed")
        WAITING = "waiting", _("Waiting for a decision")
        DECIDED = "decided", _("Decided")
        UNFINISHED = "unfinished", _("Unfinished")
        SUPERSEDED = "superseded", _("Moved to a later round")

    round = models.ForeignKey(Round, models.PROTECT, related_name="candidates", db_index=False)
    topic = models.ForeignKey(Topic, models.PROTECT, related_name="+", db_index=False)
    article = models.ForeignKey(Article, models.PROTECT, related_name="+")
    lang = models.CharField(max_length=2, choices=Language)
    position = models.PositiveIntegerField()
    copies = models.JSONField(default=list, blank=True)
    """Primary keys of the selection's other articles that tell the same story."""
    similar_id = models.BigIntegerField(null=True, blank=True)
    """The primary key of the most similar ARTICLE of the other language in this round."""
    links = models.JSONField(default=list, blank=True)

    # Annotators never see the fields from here on.
    origin = models.CharField(max_length=10, choices=Origin)
    score = models.FloatField(null=True, blank=True)
    # `services.finals` derives these four from the labels and the decision.
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    votes = models.CharField(max_length=20, blank=True)
    """The annotators' labels in alphabetical order, such as "NY", while the round is reviewable."""
    basis = models.CharField(max_length=500, blank=True)
    """The same labels, each after the id of the member who gave it, such as "12Y 13N"."""
    final = models.CharField(max_length=1, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "position"], name="candidate_position"),
            models.UniqueConstraint(
                fields=["topic", "article"], condition=~models.Q(status="superseded"), name="one_final_label"
            ),
        ]
        indexes = [
            models.Index(
                fields=["topic", "round", "lang", "status", "final", "origin", "votes", "basis"], name="candidate_tally"
            )
        ]


class Assignment(models.Model):
    class State(models.TextChoices):
        OPEN = "open", pgettext_lazy("assignment", "Open")
        SUBMITTED = "submitted", _("Submitted")
        WITHDRAWN = "withdrawn", _("Withdrawn")

    round = models.ForeignKey(Round, models.PROTECT, related_name="assignments")
    member = models.ForeignKey(Member, models.PROTECT, related_name="assignments")
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    suggestion = models.JSONField(default=dict, blank=True)
    """What the annotator proposes for the topic: `name_zh`, `name_en`, `keywords_zh`, `keywords_en`."""
    created_at = models.DateTimeField(auto_now_add=True)
    submitted_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["round", "member"], condition=~models.Q(state="withdrawn"), name="one_seat_each"
            )
        ]
