"""Discovery's part in every round."""

from typing import Any

from django.dispatch import receiver

from annotation import signals
from annotation.models import Candidate, Project, Round
from corpus.signals import reindexed
from discovery.services import starting


@receiver(signals.candidates_prepared)
def find_similar_articles(project: Project, candidates: list[Candidate], **_: Any) -> None:
    if len({candidate.lang for candidate in candidates}) > 1:
        from discovery.services import similar

        similar.fill_in(project, candidates)


@receiver(signals.round_reviewable)
def start_next_round(round: Round, **_: Any) -> None:
    if round.kind != Round.Kind.IMPORTED:
        starting.expansion_if_due(round.topic)


@receiver(reindexed)
def forget_atlases(**_: Any) -> None:
    from discovery.services import atlases

    atlases.forget_all()
