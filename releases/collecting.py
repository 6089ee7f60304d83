"""Read from the database what a release holds. Only rounds that are reviewable are ever read."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import repeat
from typing import Any

from django.db.models import QuerySet, Sum
from more_itertools import chunked

from annotation import access
from annotation.models import Candidate, Project, Round, Tally, Topic
from corpus.identity import text_hash
from corpus.models import Article
from corpus.terms import stored_terms
from discovery.models import Proposal, Survey
from releases.contents import Annotation, FinalLabel, ReleasedArticle, ReleasedTopic, topic_order

PAGE = 500


def topic_id(topic: Topic) -> str:
    return topic.external_id or str(topic.number)


def _tallies(project: Project) -> QuerySet[Tally]:
    return access.tallies(project).filter(round__topic__dropped=False)


def count_final_labels(project: Project) -> int:
    return _tallies(project).exclude(final="").aggregate(count=Sum("items", default=0))["count"]


def topics_with(project: Project, labels: Collection[str]) -> list[Topic]:
    """Return the topics that have any of these final labels, in a release's order."""
    labelled = _tallies(project).filter(final__in=labels).values("round__topic")
    return sorted(project.topics.filter(pk__in=labelled), key=lambda topic: topic_order(topic_id(topic)))


def described(topic: Topic) -> ReleasedTopic:
    return ReleasedTopic(
        topic_id(topic), topic.name_zh, topic.name_en, topic.scope, topic.keywords_zh, topic.keywords_en
    )


def final_labels(project: Project, topic: Topic) -> tuple[list[FinalLabel], dict[str, int]]:
    """Return a topic's labels by article id, and the primary key of each article that they name."""
    candidates = access.final_candidates(project).filter(topic=topic)
    rows = sorted(candidates.values_list("article__uid", "article", "lang", "final", "origin", "copies"))
    copy_ids: dict[int, str] = {}
    for page in chunked((pk for *_, copies in rows for pk in copies), PAGE):
        copy_ids.update(Article.objects.filter(pk__in=page).values_list("pk", "uid"))
    labels = [
        FinalLabel(topic_id(topic), uid, lang, final, origin, sorted(copy_ids[pk] for pk in copies if pk in copy_ids))
        for uid, _, lang, final, origin, copies in rows
    ]
    return labels, {uid: pk for pk, uid in copy_ids.items()} | {uid: pk for uid, pk, *_ in rows}


def pseudonyms(project: Project) -> dict[int, str]:
    """Name each annotator by member. The order comes from a round's unpublished seed, so it tells nothing."""
    secret = Round.objects.filter(topic__project=project).order_by("pk").values_list("seed", flat=True).first()
    members = set(access.reviewable_assignments(project).values_list("member", flat=True))
    drawn = sorted(members, key=lambda member: hashlib.sha256(f"{secret} {member}".encode()).digest())
    return {member: f"A{number}" for number, member in enumerate(drawn, 1)}


def annotations(project: Project, topic: Topic, names: Mapping[int, str]) -> list[Annotation]:
    """Return the labels behind a topic's final ones. Those that wait would tell a supervisor who A and B are."""
    final = access.final_candidates(project).filter(topic=topic).values_list("pk", flat=True)
    labels = access.reviewable_labels_on(project, final).exclude(value="")
    rows = labels.values_list(
        "candidate__article__uid", "assignment__round__number", "assignment__member", "value", "candidate__lang"
    )
    id = topic_id(topic)
    found = [
        Annotation(f"{id}/{round}/{article}", names[member], value, id, round, article, lang)
        for article, round, member, value, lang in rows
    ]
    return sorted(found, key=lambda annotation: (annotation.article_id, annotation.annotator))


def discovery_runs(topics: list[Topic]) -> list[dict[str, Any]]:
    """Describe the runs of discovery that proposed these topics."""
    runs = Survey.objects.filter(pk__in=Proposal.objects.filter(topic__in=topics).values("survey")).order_by("pk")
    return [dict(run) for run in runs.values("stories", "sampled", "seed", "alignment", "encoder", "lexicon_name")]


def left_out(project: Project) -> dict[str, int]:
    """Count what the project has that no release of it holds."""
    open_rounds = Round.objects.filter(topic__project=project, topic__dropped=False, reviewable=False)
    being_labelled = Candidate.objects.filter(topic__in=open_rounds.values("topic"), status=Candidate.Status.OPEN)
    by_status = dict(_tallies(project).values_list("status").annotate(Sum("items")))
    labelled = _tallies(project).exclude(final="").values("round__topic")
    return {
        "being_labelled": being_labelled.count(),
        "waiting_for_decision": by_status.get(Candidate.Status.WAITING, 0),
        "not_read": by_status.get(Candidate.Status.UNFINISHED, 0),
        "topics_without_labels": project.topics.filter(dropped=False).exclude(pk__in=labelled).count(),
        "dropped_topics": project.topics.filter(dropped=True).count(),
    }


def articles(keys: Mapping[str, int], *, ids_only: bool, with_terms: bool) -> Iterator[tuple[ReleasedArticle, str]]:
    """Yield articles and their terms by id, a page at a time. Articles never change, so this needs no snapshot."""
    columns = ("uid", "original_id", "text_hash", "lang", "date", "source", "type", "title", "text")
    for page in chunked(sorted(keys), PAGE):
        pks = [keys[uid] for uid in page]
        rows = {row[0]: row for row in Article.objects.filter(pk__in=pks).values_list(*columns)}
        terms: Iterable[str] = stored_terms(pks) if with_terms else repeat("")
        for id, words in zip(page, terms, strict=False):
            _, original_id, digest, lang, date, source, type, title, text = rows[id]
            identity = (id, original_id or id, digest or text_hash(title, text))
            content = (None, None) if ids_only else (title, text)
            yield ReleasedArticle(*identity, lang, date.isoformat() if date else None, source, type, *content), words
