"""Annotators and a supervisor who follow qrels, the annotators with some noise."""

import random
from collections import defaultdict
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.contrib.auth.models import User

from annotation.models import Assignment, Candidate, Round
from annotation.services import assignments, decisions, labelling
from corpus.formats.judgments import read_judgments

NOISE = 0.08


class Simulation:
    def __init__(self, qrels: Path) -> None:
        self.members: dict[str, set[str]] = defaultdict(set)
        for judgment in read_judgments(qrels):
            self.members[judgment.topic].add(judgment.article)
        self._chance = random.Random(1)

    def label(self, assignment: Assignment, subject: str, most: int | None = None) -> None:
        candidates = assignment.round.candidates.select_related("article").order_by("article")[:most]
        writes = [labelling.Write(uuid4(), one.pk, self._noisy(self._truth(one, subject))) for one in candidates]
        labelling.save(assignment, writes)

    def finish(self, round: Round, subject: str, suggestion: dict[str, Any] | None = None) -> None:
        for assignment in round.assignments.order_by("member"):
            self.label(assignment, subject)
            assignments.submit(assignment, suggestion)

    def decide(self, round: Round, subject: str, by: User) -> None:
        waiting = round.candidates.filter(status=Candidate.Status.WAITING).select_related("article")
        writes = [labelling.Write(uuid4(), one.pk, self._truth(one, subject)) for one in waiting]
        decisions.save(round.topic.project, writes, by=by)

    def _truth(self, candidate: Candidate, subject: str) -> str:
        return "Y" if candidate.article.uid in self.members[subject] else "N"

    def _noisy(self, value: str) -> str:
        slips = "UUI" + 2 * ("N" if value == "Y" else "Y")
        return self._chance.choice(slips) if self._chance.random() < NOISE else value
