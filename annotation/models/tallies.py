from typing import ClassVar

from django.db import models

from annotation.models.rounds import Round


class Tally(models.Model):
    """How many candidates of a reviewable round are alike in these of their fields.

    Pages about a whole project add these up instead of counting candidates. `services.finals` rewrites a round's
    tallies in every transaction that changes its candidates.
    """

    ALIKE_IN = ("lang", "status", "final", "origin", "votes", "basis")

    round = models.ForeignKey(Round, models.CASCADE, related_name="+")
    lang = models.CharField(max_length=2)
    status = models.CharField(max_length=10)
    final = models.CharField(max_length=1, blank=True)
    origin = models.CharField(max_length=10)
    votes = models.CharField(max_length=20, blank=True)
    basis = models.CharField(max_length=500, blank=True)
    items = models.PositiveIntegerField()

    unblinded: ClassVar[models.Manager["Tally"]] = models.Manager()
