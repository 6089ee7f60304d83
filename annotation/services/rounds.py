"""Build rounds: a fixed, shuffled list of candidates, one for each story."""

import json
import random
import secrets
import uuid
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.utils import timezone

from annotation import signals
from annotation.models import Assignment, Candidate, Decision, Event, Member, Project, Round, Topic
from annotation.services import assignments, finals, topics, writes
from corpus import bulk
from corpus.models import Article
from jobs.errors import Conflict, UserError

Status = Candidate.Status
LARGEST = 5000


class Pick(NamedTuple):
    article_id: int
    origin: str
    score: float | None = None


def taken(topic: Topic) -> set[int]:
    """Return the articles, their copies and their groups that may not enter another round of the topic."""
    rows = _held(topic).values_list("article", "article__copy_of", "copies")
    return {pk for article, first, copies in rows for pk in (article, first, *copies) if pk is not None}


def create(
    topic: Topic,
    picks: Iterable[Pick],
    *,
    kind: str,
    by: User | None = None,
    annotators: Sequence[Member] | None = None,
) -> Round:
    """Add a round to a topic. Call `prepare` and `store` apart to keep the slow half out of a transaction."""
    return store(topic, prepare(topic.project, picks, leave_out=taken(topic)), kind=kind, by=by, annotators=annotators)


def prepare(project: Project, picks: Iterable[Pick], *, leave_out: Iterable[int] = ()) -> list[Candidate]:
    """Return unsaved candidates: the first pick of each story, with its copies, similar article and links."""
    picks = list(picks)
    if len(picks) > LARGEST:
        raise UserError("A round holds at most %(most)s articles.", most=LARGEST)
    selected = project.selection.articles_by_key()
    articles = selected.in_bulk([pick.article_id for pick in picks])

    candidates: dict[int, Candidate] = {}
    barred = set(leave_out)
    for pick in picks:
        article = articles.get(pick.article_id)
        if article and article.group not in candidates and barred.isdisjoint((article.pk, article.group)):
            candidates[article.group] = Candidate(
                article=article, lang=article.lang, origin=pick.origin, score=pick.score
            )

    groups = list(candidates)
    related = Article.objects.filter(Q(pk__in=groups) | Q(copy_of__in=groups)).values_list("pk", flat=True)
    others = set(related) - {candidate.article_id for candidate in candidates.values()}
    for copy in selected.only("copy_of").in_bulk(others).values():
        if candidate := candidates.get(copy.group):
            candidate.copies = sorted([*candidate.copies, copy.pk])
    signals.candidates_prepared.send(Round, project=project, candidates=list(candidates.values()))
    return list(candidates.values())


@transaction.atomic
def store(
    topic: Topic,
    candidates: Sequence[Candidate],
    *,
    kind: str,
    by: User | None = None,
    annotators: Sequence[Member] | None = None,
) -> Round:
    """Save prepared candidates as the next round. By default it goes to the annotators of the round before."""
    topic = finals.lock(topic.pk)
    if topic.dropped:
        raise Conflict("This topic was dropped.")
    topics.checked_scope(topic.scope)
    barred = taken(topic)
    candidates = [c for c in candidates if barred.isdisjoint((c.article_id, c.article.group))]
    if not candidates:
        raise Conflict("None of these articles is both in the project's selection and new to the topic.")

    usual = _latest_annotators(topic)
    round = _add(topic, candidates, kind, seats=max(topic.project.annotators_per_round, len(annotators or ())))
    if annotators is None:
        annotators = [member for member in usual if assignments.can_take(member, round)][: round.seats]
    for member in annotators:
        assignments.assign(round, member, by=by)
    return round


@transaction.atomic
def create_imported(topic: Topic, labels: Sequence[tuple[Candidate, str]], *, by: User | None = None) -> Round:
    """Add final labels from elsewhere, each with an unsaved candidate that has its `article_id`, `lang` and origin."""
    topic = finals.lock(topic.pk)
    if not {candidate.article_id for candidate, _ in labels}.isdisjoint(_held(topic).values_list("article", flat=True)):
        raise Conflict("Topic %(topic)s already has some of these articles.", topic=topic)
    round = _add(topic, [candidate for candidate, _ in labels], Round.Kind.IMPORTED, seats=0)
    now, actor = timezone.now(), by.pk if by else None
    stored = dict(round.candidates.values_list("article", "pk"))
    outcomes = [writes.Outcome(writes.Write(uuid.uuid4(), stored[one.article_id], v), "", now) for one, v in labels]
    writes.record(outcomes, Event.Kind.DECISION.value, actor, round.pk, None)
    columns = ["candidate_id", "value", "reason", "version", "saved_at", "by_id", "basis", "stale"]
    bulk.insert(Decision, columns, [(*writes.content(outcome.write, now), actor, "", False) for outcome in outcomes])
    return finals.review(round.pk)


def letters(rounds: Sequence[Round]) -> dict[int, str]:
    """Return the letter that stands for each assignment while a supervisor decides. It says nothing of who it is."""
    seats: dict[int, list[int]] = {round.pk: [] for round in rounds}
    seated = Assignment.objects.filter(round__in=rounds).exclude(state=Assignment.State.WITHDRAWN)
    for round_id, pk in seated.order_by("pk").values_list("round", "pk"):
        seats[round_id].append(pk)
    for round in rounds:
        random.Random(f"letters {round.seed}").shuffle(seats[round.pk])
    return {pk: chr(ord("A") + place) for pks in seats.values() for place, pk in enumerate(pks)}


def _held(topic: Topic) -> QuerySet[Candidate]:
    return Candidate.objects.filter(topic=topic).exclude(status__in=[Status.UNFINISHED, Status.SUPERSEDED])


def _add(topic: Topic, candidates: Sequence[Candidate], kind: str, seats: int) -> Round:
    number = topic.rounds.aggregate(last=Max("number", default=0))["last"] + 1
    round = Round.objects.create(
        topic=topic,
        number=number,
        kind=kind,
        scope=topic.scope,
        seats=seats,
        size=len(candidates),
        seed=secrets.randbits(62),
    )
    finals.supersede(topic, {pk for candidate in candidates for pk in (candidate.article_id, *candidate.copies)})

    # Shuffled before saving, so that not even the ids tell how a candidate was ranked.
    shuffled = sorted(candidates, key=lambda candidate: candidate.article_id)
    random.Random(round.seed).shuffle(shuffled)
    columns = "round_id topic_id position article_id lang origin score similar_id copies links status votes basis final"
    rows = [
        (
            *(round.pk, topic.pk, position, one.article_id, str(one.lang), str(one.origin), one.score, one.similar_id),
            *(json.dumps(one.copies), json.dumps(one.links), Status.OPEN.value, "", "", ""),
        )
        for position, one in enumerate(shuffled)
    ]
    bulk.insert(Candidate, columns.split(), rows)
    return round


def _latest_annotators(topic: Topic) -> list[Member]:
    seated = Assignment.objects.filter(round__topic=topic).exclude(state=Assignment.State.WITHDRAWN)
    latest = seated.order_by("-round__number").values("round")[:1]
    return [
        assignment.member for assignment in seated.filter(round=latest).select_related("member__user").order_by("pk")
    ]
