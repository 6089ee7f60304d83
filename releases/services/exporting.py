"""Write a project's release."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from annotation.distances import TABLE_3
from annotation.models import Project, Topic
from jobs import transactions
from jobs.errors import Conflict
from releases import collecting, subsets
from releases.card import data_card
from releases.contents import FORMAT_VERSION, Options
from releases.output import Output
from releases.tally import Tally
from releases.writers import Writer, writers_for

Progress = Callable[[int, int], None]


def check(project: Project, options: Options) -> None:
    """Refuse at once what could only fail later in a job."""
    _chosen_topics(project, options)


def write(project: Project, options: Options, output: Output, progress: Progress) -> dict[str, Any]:
    """Write every file of a release, and return its manifest less the checksums."""
    tally = Tally()
    writers = [tally, *writers_for(options, output)]
    with transactions.snapshot():
        topics = _chosen_topics(project, options)
        labelled, copies = _write_labels(project, topics, options, writers)
        agreement = _agreement(project, topics)
        discovery = collecting.discovery_runs(topics)
        left_out = collecting.left_out(project)

    with_terms = "cluto" in options.formats
    for done, found in enumerate(collecting.articles(labelled, ids_only=options.ids_only, with_terms=with_terms)):
        if done % collecting.PAGE == 0:
            progress(done, len(labelled))
        for writer in writers:
            writer.article(*found)
    for article, _ in collecting.articles(copies, ids_only=options.ids_only, with_terms=False):
        for writer in writers:
            writer.copy(article)
    for writer in writers:
        writer.finish()

    manifest = {
        "format": "cltc-release",
        "format_version": FORMAT_VERSION,
        "project": {
            "name": project.name,
            "guidelines": project.guidelines,
            "distances": {pair: project.distance(*pair) for pair in TABLE_3},
        },
        "options": asdict(options),
        "counts": tally.counts(),
        "agreement": agreement,
        "discovery": discovery,
        "left_out": left_out,
    }
    output.add("README.md", data_card(manifest, tally).encode())
    output.finish(manifest)
    return manifest


def _chosen_topics(project: Project, options: Options) -> list[Topic]:
    if not collecting.count_final_labels(project):
        raise Conflict("%(project)s has no final labels yet, so there is nothing to release.", project=project)
    is_subset = options.topics or options.max_articles
    topics = collecting.topics_with(project, ["Y"] if is_subset else ["Y", "N", "I"])
    if not topics:
        raise Conflict("No topic has related articles yet, so there is no subset to draw.")
    if options.topics:
        drawn = subsets.draw_topics(map(collecting.topic_id, topics), options.topics, options.seed)
        return [topic for topic in topics if collecting.topic_id(topic) in drawn]
    return topics


def _write_labels(
    project: Project, topics: list[Topic], options: Options, writers: list[Writer]
) -> tuple[dict[str, int], dict[str, int]]:
    """Write one topic at a time. Return the primary keys, by id, of the labelled articles and of their copies."""
    labelled: dict[str, int] = {}
    copies: dict[str, int] = {}
    pseudonyms = collecting.pseudonyms(project) if options.annotators else {}
    for topic in topics:
        labels, keys = collecting.final_labels(project, topic)
        annotations = collecting.annotations(project, topic, pseudonyms) if options.annotators else []
        if options.max_articles:
            labels = subsets.draw_articles(labels, options.max_articles, options.seed)
            kept = {label.article_id for label in labels}
            annotations = [annotation for annotation in annotations if annotation.article_id in kept]
        labelled.update((label.article_id, keys[label.article_id]) for label in labels)
        copies.update((id, keys[id]) for label in labels for id in label.copies)
        for writer in writers:
            writer.topic(collecting.described(topic), labels)
            writer.annotations(annotations)
    return labelled, {id: pk for id, pk in copies.items() if id not in labelled}


def _agreement(project: Project, topics: list[Topic]) -> dict[str, Any]:
    from agreement.report import summary

    return {name: asdict(figures) for name, figures in summary(project, [topic.pk for topic in topics]).items()}
