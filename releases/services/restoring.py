"""Make a project of labels that come from elsewhere."""

from collections import defaultdict
from dataclasses import replace
from typing import TypedDict

import orjson
from django.conf import settings
from more_itertools import chunked

from annotation.distances import TABLE_3
from annotation.models import Candidate, Project, Topic
from annotation.services import drafts, projects, rounds, topics
from corpus.identity import distinct_uid
from corpus.importing import services as batches
from corpus.models import Article, Batch
from jobs import registry, transactions
from jobs.errors import Conflict, UserError
from jobs.running import Run
from releases import aside, matching
from releases.contents import TOPIC_NUMBER, FinalLabel, ReleasedArticle, ReleasedTopic, topic_order
from releases.matching import Match
from releases.reading import Incoming

LABELS_AT_ONCE = 500  # One round and one transaction, which an annotator on SQLite may have to wait for.
IMPORTED_FIELDS = ("id", "lang", "title", "text", "date", "source", "type")


class Restored(TypedDict):
    project_id: int
    name: str
    topics: int
    labels: int
    skipped: int


def restore(run: Run, incoming: Incoming, name: str, *, skip_missing: bool) -> Restored:
    """Create the whole project or none, having imported the articles that came with it."""
    name = _free_name(name.strip() or incoming.name.strip())
    labelled = {label.article_id for label in incoming.labels}
    here = matching.by_id(sorted(labelled)) if incoming.folder is None else _bring_articles(run, incoming, name)
    missing = labelled - here.keys()
    if missing == labelled or (missing and not skip_missing):
        raise UserError(
            "This site lacks labelled articles, or has another text for them: %(examples)s (%(count)s in all). "
            "Import them first, or leave their labels out (--skip-missing).",
            examples=", ".join(sorted(missing)[:3]),
            count=f"{len(missing):,}",
        )
    by_topic: defaultdict[str, list[FinalLabel]] = defaultdict(list)
    for label in incoming.labels:
        if label.article_id in here:
            by_topic[label.topic_id].append(label)
    kept = sum(map(len, by_topic.values()))

    def publish() -> Restored:
        drafts.publish(draft, name)
        skipped = len(incoming.labels) - kept
        return Restored(project_id=draft.pk, name=name, topics=len(by_topic), labels=kept, skipped=skipped)

    with drafts.project_of(run.job, Batch.objects.filter(pk__in={found.batch_id for found in here.values()})) as draft:
        distances = {pair: far for pair, far in incoming.distances.items() if TABLE_3.get(pair, far) != far}
        projects.update(draft, guidelines=incoming.guidelines, distances=distances)
        done = 0
        for released in sorted(incoming.topics, key=lambda topic: topic_order(topic.id)):
            if released.id in by_topic:
                topic = _create_topic(draft, released)
                for some in chunked(_candidates(by_topic[released.id], here), LABELS_AT_ONCE):
                    run.progress(done, kept)
                    with transactions.one_of_many():
                        rounds.create_imported(topic, some, by=run.job.created_by)
                    done += len(some)
        return run.conclude(publish)


def _free_name(name: str) -> str:
    """Check the name before any article is imported in vain."""
    if not 0 < len(name) <= projects.LONGEST_NAME:
        raise UserError("Give the project a name of up to %(limit)s characters.", limit=projects.LONGEST_NAME)
    if Project.objects.filter(name=name).exists():
        raise Conflict("There is already a project called %(name)s. Give the new one another name.", name=name)
    return name


def _bring_articles(run: Run, incoming: Incoming, name: str) -> dict[str, Match]:
    """Import the release's articles that this site lacks, and return the site's article for each id."""
    here, brought = {}, []

    def keep(article: ReleasedArticle, found: Match) -> None:
        here[article.id] = found
        # An article that shared its id with another is imported as `ID~hash`, which is not its original id.
        if article.id == distinct_uid(article.original_id, article.text_hash):
            Article.objects.filter(pk=found.pk).update(original_id=article.original_id)

    with aside.folder(settings.CLTC_HOME, "articles") as work:
        file = work / "articles.jsonl"
        with file.open("wb") as lines:
            for article, found in matching.by_content(incoming.articles()):
                if found:
                    keep(article, found)
                elif article.text is not None:
                    lines.write(orjson.dumps({field: getattr(article, field) for field in IMPORTED_FIELDS}) + b"\n")
                    brought.append(replace(article, title=None, text=None))
        if brought and run.job.queue == registry.FOREGROUND:
            batches.import_paths([file], name=name)
        elif brought:
            batches.import_in_job(run, [file], name=name)
            for of_earlier_attempt in Batch.objects.filter(job=run.job, ready=False):
                batches.delete(of_earlier_attempt)
    for article, found in matching.by_content(brought):
        if found:
            keep(article, found)
    return here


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


def _candidates(labels: list[FinalLabel], here: dict[str, Match]) -> list[tuple[Candidate, str]]:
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
