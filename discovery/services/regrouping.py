"""Merge proposals, and give clusters other partners."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from django.db import transaction

from annotation.models import Project
from corpus.lexicons import Lexicon
from corpus.models import Language
from discovery.methods import alignment, keywords
from discovery.methods.arrays import Vectors, unit
from discovery.models import Cluster, Options, Proposal, Survey
from discovery.services import lexicon_files, proposals
from discovery.services.proposals import Draft
from jobs.errors import Conflict, UserError


class Partner(NamedTuple):
    cluster: Cluster
    score: float


def merge(project: Project, codes: Sequence[str]) -> list[Proposal]:
    """Make one proposal of several. Merging a Chinese cluster with an English one pairs them."""
    lexicon = lexicon_files.load(project)
    with transaction.atomic():
        merged = proposals.changeable(proposals.lock(project), codes)
        if len(merged) < 2:
            raise UserError("Select at least two proposals to merge.")
        sides = ([one.sides[lang] for one in merged if lang in one.sides] for lang in Language.values)
        return _replace(merged, [_draft([_union(side) for side in sides if side], merged[0].survey, lexicon)])


@transaction.atomic
def unpair(project: Project, codes: Sequence[str]) -> list[Proposal]:
    parted = proposals.changeable(proposals.lock(project), codes)
    return _replace(parted, [Draft([cluster]) for one in parted for cluster in one.sides.values()])


def pair(project: Project, chinese_code: str, english_code: str) -> list[Proposal]:
    """Pair one proposal's Chinese cluster with another's English one. Their former partners follow it, unpaired."""
    lexicon = lexicon_files.load(project)
    with transaction.atomic():
        both = proposals.changeable(proposals.lock(project), [chinese_code, english_code])
        chosen = [both[0].sides.get("zh"), both[-1].sides.get("en")]
        if not (chosen[0] and chosen[1]):
            raise UserError("A pair needs a Chinese cluster and an English one.")
        left = [Draft([cluster]) for one in both for cluster in one.sides.values() if cluster not in chosen]
        return _replace(both, [_draft([chosen[0], chosen[1]], both[0].survey, lexicon), *left])


def partners(cluster: Cluster, count: int = 5) -> list[Partner]:
    """Return the other language's clusters that a cluster could be paired with instead, best first."""
    proposal = cluster.proposal
    free = Cluster.objects.filter(proposal__survey=proposal.survey_id).exclude(proposal__state=Proposal.State.ACCEPTED)
    free = free.exclude(lang=cluster.lang).exclude(proposal=proposal).select_related("proposal")
    if not (others := list(free.defer("article_ids").order_by("pk"))):
        return []
    sides = [[_profile(cluster)], [_profile(other) for other in others]]
    chinese, english = sides if cluster.lang == "zh" else reversed(sides)
    scores = _scores(chinese, english, proposal.survey).ravel()
    return [Partner(others[at], float(scores[at])) for at in np.argsort(-scores, kind="stable")[:count]]


def _replace(old: list[Proposal], drafts: list[Draft]) -> list[Proposal]:
    survey = old[0].survey
    Proposal.objects.filter(pk__in=[proposal.pk for proposal in old]).delete()
    if same := survey.project.proposals.filter(code__in=[draft.code for draft in drafts]).first():
        raise Conflict("Proposal %(code)s is already a topic.", code=same.code)
    return proposals.add(survey, drafts)


def _draft(clusters: list[Cluster], survey: Survey, lexicon: Lexicon) -> Draft:
    if len(clusters) == 1:
        return Draft(clusters)
    chinese, english = map(_profile, clusters)
    score = float(_scores([chinese], [english], survey)[0, 0])
    return Draft(clusters, score, alignment.reasons(chinese, english, lexicon))


def _scores(chinese: list[alignment.Profile], english: list[alignment.Profile], survey: Survey) -> Vectors:
    if survey.alignment == Options.Alignment.KEYWORDS:
        return alignment.keyword_scores(chinese, english, lexicon_files.load(survey.project))
    return alignment.space_scores(chinese, english)


def _profile(cluster: Cluster) -> alignment.Profile:
    words = _strongest(cluster.words)  # PostgreSQL does not keep the order of a JSON object.
    return alignment.Profile(cluster.keywords, np.frombuffer(cluster.centroid, np.float32), words)


def _strongest(weights: dict[str, float]) -> dict[str, float]:
    return dict(sorted(weights.items(), key=lambda item: (-item[1], item[0]))[: keywords.WORDS_KEPT])


def _union(parts: list[Cluster]) -> Cluster:
    if len(parts) == 1:
        return parts[0]
    total = sum(part.size for part in parts)
    weights: dict[str, float] = {}
    for part in parts:
        for word, weight in part.words.items():
            weights[word] = weights.get(word, 0) + weight * part.size / total
    words = _strongest(weights)
    centroid = unit(np.sum([_profile(part).centroid * part.size for part in parts], axis=0, keepdims=True))
    # Each part's most central articles stay in front, so that a first round draws on all the parts.
    ranked = sorted((rank / part.size, pk) for part in parts for rank, pk in enumerate(part.article_ids))
    timeline = [sum(period) for period in zip(*(part.timeline for part in parts), strict=True)]
    best = list(words)[: keywords.KEYWORDS]
    return proposals.new_cluster(parts[0].lang, best, words, centroid.tobytes(), [pk for _, pk in ranked], timeline)
