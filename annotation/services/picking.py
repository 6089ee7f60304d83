"""Rounds that a supervisor starts by hand: from the topic's keywords, as a pilot, or from chosen articles."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from annotation.models import Candidate, Project, Round, Topic
from annotation.services import rounds, topics
from jobs import queueing
from jobs.errors import Conflict, UserError
from jobs.models import Job

JOB = "round"
USUAL_SIZE = 100
PILOT_SIZE = 20
PILOT_DEPTH = 5
"""A pilot samples this many times its size of hits, so that it meets the borderline articles that test a scope."""


def from_keywords(topic: Topic, size: int, *, pilot: bool = False, by: User | None) -> Job:
    if not topic.keywords:
        raise UserError("Give the topic keywords to search by.")
    return _start(topic, by, round_kind=Round.Kind.PILOT if pilot else Round.Kind.SEARCH, size=size)


def from_articles(topic: Topic, article_ids: Sequence[int], *, by: User | None) -> Job:
    if not 0 < len(article_ids) <= rounds.LARGEST:
        raise UserError("Choose 1 to %(most)s articles.", most=rounds.LARGEST)
    if len(topic.project.selection.articles_by_key().only("pk").in_bulk(article_ids)) < len(set(article_ids)):
        raise UserError("Some of these articles are not in the project's selection.")
    return _start(topic, by, round_kind=Round.Kind.SEARCH, article_ids=list(article_ids))


@transaction.atomic
def new_topic(project: Project, size: int, *, pilot: bool = False, by: User | None, **wording: Any) -> Topic:
    """Create a topic by hand. Its keywords find a first round, unless `size` is 0."""
    topic = topics.create(project, **wording)
    if size:
        from_keywords(topic, size, pilot=pilot, by=by)
    return topic


def job_to_show(topic: Topic) -> Job | None:
    """Return the topic's latest job while it runs, or if it failed and no round has come since."""
    job = Job.objects.filter(kind=JOB, project_id=topic.project_id, args__topic_id=topic.pk).order_by("pk").last()
    if job and job.state == Job.State.FAILED:
        return None if topic.rounds.filter(created_at__gt=job.created_at).exists() else job
    return job if job and not job.finished else None


def keyword_picks(topic: Topic, size: int, *, pilot: bool) -> list[rounds.Pick]:
    """Return new hits of the topic's keywords, the two languages taking turns."""
    from corpus.search import ranking

    taken, selection = rounds.taken(topic), topic.project.selection
    depth = size * PILOT_DEPTH if pilot else size
    sides = []
    for lang, keywords in (("zh", topic.keywords_zh), ("en", topic.keywords_en)):
        hits = ranking.by_keywords(keywords, lang, selection, depth + len(taken)) if keywords else []
        fresh = [rounds.Pick(pk, Candidate.Origin.KEYWORDS, score) for pk, score in hits if pk not in taken]
        sides.append(fresh[:: max(1, min(PILOT_DEPTH, len(fresh) * 2 // size))] if pilot else fresh)
    picks = [pick for pick in chain.from_iterable(zip_longest(*sides)) if pick][:size]
    if not picks:
        raise Conflict("The keywords find no article that is new to this topic. Try other keywords.")
    return picks


def _start(topic: Topic, by: User | None, **args: Any) -> Job:
    if topic.dropped:
        raise Conflict("This topic was dropped.")
    return queueing.start(JOB, by=by, project_id=topic.project_id, topic_id=topic.pk, **args)
