"""Store, reject and accept proposals."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import xxhash
from django.contrib.auth.models import User
from django.db import transaction

from annotation.models import Member, Project, Topic
from annotation.services import topics
from corpus.text.folding import fold
from discovery.models import Cluster, Proposal, Survey
from jobs import queueing
from jobs.errors import Conflict, UserError
from jobs.models import Job

State = Proposal.State
HEADLINES = 12


@dataclass(frozen=True)
class Draft:
    """A proposal that is not saved yet."""

    clusters: Sequence[Cluster]
    score: float | None = None
    reasons: Sequence[tuple[str, str]] = ()

    @cached_property
    def article_ids(self) -> list[int]:
        return sorted(pk for cluster in self.clusters for pk in cluster.article_ids)

    @cached_property
    def code(self) -> str:
        return xxhash.xxh3_64_hexdigest(repr(self.article_ids).encode())[:10]


class Acceptance(NamedTuple):
    code: str
    scope: str
    name_zh: str = ""
    name_en: str = ""


def new_cluster(
    lang: str, keywords: list[str], words: dict[str, float], centroid: bytes, ids: list[int], timeline: list[int]
) -> Cluster:
    # Headlines come from the whole cluster, so that they show how far it strays as well as what it is about.
    shown = ids[:: max(1, len(ids) // HEADLINES)][:HEADLINES]
    described = {"keywords": keywords, "words": words, "centroid": centroid, "timeline": timeline}
    return Cluster(lang=lang, size=len(ids), article_ids=ids, sample_ids=shown, **described)


def add(survey: Survey, drafts: Sequence[Draft], resembled: Mapping[str, int] | None = None) -> list[Proposal]:
    added = Proposal.objects.bulk_create(
        Proposal(
            project_id=survey.project_id,
            survey=survey,
            code=draft.code,
            score=draft.score,
            reasons=list(draft.reasons),
            size=len(draft.article_ids),
            folded_words=fold(" ".join(word for cluster in draft.clusters for word in cluster.words)),
            resembles_id=(resembled or {}).get(draft.code),
        )
        for draft in drafts
    )
    for proposal, draft in zip(added, drafts, strict=True):
        for cluster in draft.clusters:
            cluster.pk, cluster.proposal = None, proposal
    Cluster.objects.bulk_create([cluster for draft in drafts for cluster in draft.clusters], batch_size=100)
    return added


def lock(project: Project) -> Project:
    """Take turns on a project's proposals."""
    return Project.objects.select_for_update(no_key=True).get(pk=project.pk)


def changeable(project: Project, codes: Sequence[str]) -> list[Proposal]:
    """Return the named proposals in order, or refuse if any is gone or is a topic already."""
    if not codes:
        raise UserError("Select at least one proposal.")
    found = {one.code: one for one in project.proposals.filter(code__in=codes).prefetch_related("clusters")}
    for code in codes:
        if code not in found:
            raise Conflict("There is no proposal %(code)s. A merge or a new discovery may have replaced it.", code=code)
        if found[code].state == State.ACCEPTED:
            raise Conflict("Proposal %(code)s is already a topic.", code=code)
    return [found[code] for code in dict.fromkeys(codes)]


def reject(project: Project, codes: Sequence[str]) -> list[Proposal]:
    return _move(project, codes, State.REJECTED)


def restore(project: Project, codes: Sequence[str]) -> list[Proposal]:
    return _move(project, codes, State.OPEN)


@transaction.atomic
def _move(project: Project, codes: Sequence[str], state: State) -> list[Proposal]:
    moved = changeable(lock(project), codes)
    for proposal in moved:
        proposal.state = state
    Proposal.objects.bulk_update(moved, ["state"])
    return moved


@transaction.atomic
def accept(
    project: Project,
    acceptances: Sequence[Acceptance],
    annotators: Collection[Member] = (),
    *,
    by: User | None,
    foreground: bool = False,
) -> tuple[list[Topic], Job]:
    """Make topics of proposals, all or none, and start the job that builds their first rounds.

    The rounds are shared evenly among `annotators`.
    """
    wording = {acceptance.code: acceptance for acceptance in acceptances}
    accepted = changeable(lock(project), list(wording))
    made = []
    for proposal in accepted:
        _, scope, name_zh, name_en = wording[proposal.code]
        keywords: dict[str, Any] = {"keywords_zh": proposal.keywords("zh"), "keywords_en": proposal.keywords("en")}
        made.append(topics.create(project, scope=scope, name_zh=name_zh, name_en=name_en, **keywords))
        proposal.state, proposal.topic = State.ACCEPTED, made[-1]
    Proposal.objects.bulk_update(accepted, ["state", "topic"])

    args: dict[str, Any] = {
        "topic_ids": [topic.pk for topic in made],
        "annotator_ids": [member.pk for member in annotators],
    }
    return made, queueing.start("first_rounds", by=by, project_id=project.pk, foreground=foreground, **args)
