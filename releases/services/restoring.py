"""Make a project of labels that come from elsewhere."""

from collections import defaultdict
from pathlib import Path
from typing import TypedDict

import orjson
from django.contrib.auth.models import User
from django.db import transaction

from annotation.models import Candidate, Project, Topic
from annotation.models.projects import TABLE_3
from annotation.services import projects, rounds, topics
from corpus.identity import distinct_uid
from corpus.models import Article, Batch
from jobs.errors import Conflict, UserError
from releases import matching
from releases.contents import TOPIC_NUMBER, FinalLabel, ReleasedTopic, topic_order
from releases.reading import LONGEST_NAME, Incoming


class Restored(TypedDict):
    project_id: int
    name: str
    topics: int
    labels: int
    skipped: int


def free_name(incoming: Incoming, name: str = "") -> str:
    """Return the new project's name, before any article is imported in vain."""
    name = name.strip() or incoming.name.strip()
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError("Give the project a name of up to %(limit)s characters.", limit=LONGEST_NAME)
    if Project.objects.filter(name=name).exists():
        raise Conflict("There is already a project called %(name)s. Give the new one another (--name).", name=name)
    return name


def write_new_articles(incoming: Incoming, file: Path) -> bool:
    """Write the release's articles that this site lacks as a file to import, and return whether there were any."""
    with file.open("wb") as lines:
        for article, found in matching.by_content(incoming.articles()):
            if not found and article.text is not None:
                fields = {
                    name: getattr(article, name) for name in ("id", "lang", "title", "text", "date", "source", "type")
                }
                lines.write(orjson.dumps(fields) + b"\n")
        return lines.tell() > 0


def find_articles(incoming: Incoming, *, skip_missing: bool = False) -> dict[str, matching.Match]:
    """Return this site's article for each id. It is slow, so call it outside any transaction."""
    here = matching.match(incoming)
    labelled = {label.article_id for label in incoming.labels}
    missing = labelled - here.keys()
    if missing == labelled or (missing and not skip_missing):
        raise UserError(
            "This site lacks labelled articles, or has another text for them: %(examples)s (%(count)s in all). "
            "Import them first, or leave their labels out (--skip-missing).",
            examples=", ".join(sorted(missing)[:3]),
            count=f"{len(missing):,}",
        )
    _restore_original_ids(incoming, here)
    return here


@transaction.atomic
def create_project(
    incoming: Incoming, name: str, here: dict[str, matching.Match], *, by: User | None = None
) -> Restored:
    """Create the project with an imported round for each topic, or nothing at all."""
    by_topic: defaultdict[str, list[FinalLabel]] = defaultdict(list)
    for label in incoming.labels:
        if label.article_id in here:
            by_topic[label.topic_id].append(label)
    project = projects.create(name, batches=Batch.objects.filter(pk__in={found.batch_id for found in here.values()}))
    project.guidelines = incoming.guidelines
    project.distances = {pair: far for pair, far in incoming.distances.items() if TABLE_3.get(pair, far) != far}
    project.save(update_fields=["guidelines", "distances"])
    for topic in sorted(incoming.topics, key=lambda topic: topic_order(topic.id)):
        if topic.id in by_topic:
            rounds.create_imported(_create_topic(project, topic), _candidates(by_topic[topic.id], here), by=by)
    kept = sum(map(len, by_topic.values()))
    return Restored(
        project_id=project.pk, name=name, topics=len(by_topic), labels=kept, skipped=len(incoming.labels) - kept
    )


def _create_topic(project: Project, released: ReleasedTopic) -> Topic:
    """A numbered topic keeps its number, so that no topic added later can get the same id in a release."""
    numbered = TOPIC_NUMBER.fullmatch(released.id)
    topic = topics.create(
        project,
        scope=released.scope,
        name_zh=released.name_zh,
        name_en=released.name_en,
        keywords_zh=released.keywords_zh,
        keywords_en=released.keywords_en,
        external_id="" if numbered else released.id,
    )
    if numbered:
        topic.number = int(released.id)
        topic.save(update_fields=["number"])
    return topic


def _candidates(labels: list[FinalLabel], here: dict[str, matching.Match]) -> list[tuple[Candidate, str]]:
    candidates: dict[int, tuple[Candidate, str]] = {}
    origins = set(Candidate.Origin.values)
    for label in labels:
        article = here[label.article_id]
        if article.pk in candidates:
            raise UserError(
                "Topic %(topic)s names the article %(article)s under two ids.",
                topic=label.topic_id,
                article=label.article_id,
            )
        candidate = Candidate(
            article_id=article.pk,
            lang=article.lang,
            origin=label.origin if label.origin in origins else Candidate.Origin.IMPORTED,
            copies=sorted(here[id].pk for id in label.copies if id in here),
        )
        candidates[article.pk] = candidate, label.label
    return list(candidates.values())


def _restore_original_ids(incoming: Incoming, here: dict[str, matching.Match]) -> None:
    """An article that shared its id with another is imported as `ID~hash`, which is not its original id."""
    if not any("~" in id for id in here):
        return
    for article in incoming.articles():
        if article.id in here and article.id == distinct_uid(article.original_id, article.text_hash):
            Article.objects.filter(pk=here[article.id].pk).update(original_id=article.original_id)
