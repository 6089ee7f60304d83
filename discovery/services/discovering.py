"""Steps 2 to 4 on a project: turn a sample of its articles into proposals."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from django.utils.translation import gettext_noop
from more_itertools import chunked

from annotation.models import Project
from corpus.models import Article
from corpus.terms import stored_terms
from discovery.methods import pipeline
from discovery.methods.arrays import Indexes
from discovery.models import Cluster, Options, Proposal, Survey
from discovery.services import atlases, lexicon_files, proposals, sampling
from discovery.services.lexicon_files import TitlePairs
from discovery.services.proposals import Draft
from jobs.errors import UserError
from jobs.running import Run

PERIODS = 24
TEXTS_AT_ONCE = 900
STAGES = {
    "reading": gettext_noop("Reading the articles"),
    "space": gettext_noop("Placing both languages in one space"),
    "clustering": gettext_noop("Clustering"),
    "keywords": gettext_noop("Choosing keywords"),
    "alignment": gettext_noop("Pairing the clusters"),
}


def discover(run: Run, project: Project, options: Options, title_pairs: TitlePairs) -> dict[str, int]:
    """Replace the project's open proposals. Topics, rounds and labels stay as they are."""
    run.progress(0, 100, STAGES["reading"])
    sample = sampling.draw(project.selection, options.sample_size, options.seed)
    if not sample.ids:
        raise UserError("This project selects no articles.")
    lexicon = lexicon_files.load(project, title_pairs)
    found = pipeline.discover(
        stored_terms(sample.ids),
        sample.langs,
        lambda positions: _texts([sample.ids[position] for position in positions]),
        clusters=options.clusters,
        lexicon=lexicon,
        alignment=options.alignment,
        encoder=options.encoder,
        seed=options.seed,
        progress=lambda stage, share: run.progress(round(90 * share), 100, STAGES[stage]),
    )
    run.progress(90, 100, gettext_noop("Saving the proposals"))
    atlases.leave(project, run.job.pk, sample, lexicon, found.space)

    dated = sample.days[sample.days > 0]
    survey = Survey(
        project=project,
        job_id=run.job.pk,
        seed=options.seed,
        alignment=options.alignment,
        encoder=options.encoder,
        lexicon_name=options.lexicon_name,
        stories=sample.stories,
        sampled=len(sample.ids),
        first_date=datetime.date.fromordinal(dated.min()) if len(dated) else None,
        last_date=datetime.date.fromordinal(dated.max()) if len(dated) else None,
    )
    drafts = _drafts(found, sample, np.linspace(dated.min(), dated.max() + 1, PERIODS + 1) if len(dated) else None)
    return run.conclude(lambda: _store(survey, drafts))


def _texts(ids: Sequence[int]) -> Iterator[str]:
    for page in chunked(ids, TEXTS_AT_ONCE):
        articles = Article.objects.only("title", "text").in_bulk(page)
        yield from (f"{articles[pk].title}\n{articles[pk].text}" for pk in page)


def _drafts(found: pipeline.Discovery, sample: sampling.Sample, periods: Indexes | None) -> list[Draft]:
    def stored(cluster: pipeline.Cluster, lang: str) -> Cluster:
        ids = [sample.ids[position] for position in cluster.members]
        timeline = [] if periods is None else np.histogram(sample.days[cluster.members], periods)[0].tolist()
        return proposals.new_cluster(lang, cluster.keywords, cluster.words, cluster.centroid.tobytes(), ids, timeline)

    chinese, english = ({n: stored(one, lang) for n, one in enumerate(found.clusters[lang])} for lang in ("zh", "en"))
    pairs = [Draft([chinese.pop(pair.zh), english.pop(pair.en)], pair.score, pair.reasons) for pair in found.pairs]
    return pairs + [Draft([cluster]) for cluster in chain(chinese.values(), english.values())]


def _store(survey: Survey, drafts: list[Draft]) -> dict[str, int]:
    """A proposal that is found again keeps its verdict, but takes its new score and its place in the new space."""
    project = proposals.lock(survey.project)
    survey.save()
    found_again = project.proposals.filter(code__in=[draft.code for draft in drafts])
    judged = found_again.exclude(state=Proposal.State.OPEN).values_list("code", "state", "topic")
    verdicts = {code: (state, topic) for code, state, topic in judged}
    resembled = _resembled_topics(project, [draft for draft in drafts if draft.code not in verdicts])
    found_again.delete()
    project.proposals.exclude(state=Proposal.State.ACCEPTED).delete()

    proposals.add(survey, drafts, resembled)
    for code, (state, topic) in verdicts.items():
        project.proposals.filter(code=code).update(state=state, topic=topic)
    paired = sum(draft.score is not None for draft in drafts)
    return {"survey": survey.pk, "paired": paired, "unpaired": len(drafts) - paired}


def _resembled_topics(project: Project, drafts: list[Draft]) -> dict[str, int]:
    accepted = Cluster.objects.filter(proposal__project=project, proposal__topic__dropped=False)
    topic_of = {pk: topic for topic, ids in accepted.values_list("proposal__topic", "article_ids") for pk in ids}
    resembled = {}
    for draft in drafts:
        shared = Counter(topic_of[pk] for pk in draft.article_ids if pk in topic_of)
        for topic, count in shared.most_common(1):
            if 2 * count > len(draft.article_ids):
                resembled[draft.code] = topic
    return resembled
