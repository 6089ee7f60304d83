"""Proposals as people and scripts read them."""

from collections.abc import Iterable

from django.db.models import Prefetch, Q, QuerySet

from annotation.models import Project
from corpus.models import Article, Language
from corpus.text.folding import fold
from discovery.models import Cluster, Proposal

SHELVES = {
    "paired": Q(state=Proposal.State.OPEN, score__isnull=False),
    "unpaired": Q(state=Proposal.State.OPEN, score__isnull=True),
    "accepted": Q(state=Proposal.State.ACCEPTED),
    "rejected": Q(state=Proposal.State.REJECTED),
}


def find(project: Project, shelf: str = "", words: str = "") -> QuerySet[Proposal]:
    """Return the proposals on a shelf whose typical words include all of `words`, without their bulky fields."""
    found = project.proposals.filter(
        SHELVES.get(shelf, Q()), *(Q(folded_words__contains=w) for w in fold(words).split())
    )
    clusters = Prefetch("clusters", Cluster.objects.defer(*Cluster.BULKY))
    return found.select_related("topic", "resembles", "survey").prefetch_related(clusters)


def sample_articles(proposals: Iterable[Proposal], each: int) -> dict[int, list[Article]]:
    """Return up to `each` articles by cluster, from its centre outward."""
    shown = {
        cluster.pk: cluster.sample_ids[:: max(1, len(cluster.sample_ids) // each)][:each]
        for proposal in proposals
        for cluster in proposal.sides.values()
    }
    articles = Article.objects.defer("extra").in_bulk([pk for ids in shown.values() for pk in ids])
    return {cluster: [articles[pk] for pk in ids if pk in articles] for cluster, ids in shown.items()}


def article_uids(proposal: Proposal) -> dict[str, list[str]]:
    uids: dict[str, list[str]] = {lang: [] for lang in Language.values}
    for lang, cluster in proposal.sides.items():
        for start in range(0, cluster.size, 5000):
            page = cluster.article_ids[start : start + 5000]
            found = dict(Article.objects.filter(pk__in=page).values_list("pk", "uid"))
            uids[lang] += [found[pk] for pk in page if pk in found]
    return uids


def as_json(proposal: Proposal) -> dict[str, object]:
    return {
        "id": proposal.code,
        "score": proposal.score and round(proposal.score, 4),
        "keywords": {lang: proposal.keywords(lang) for lang in Language.values},
        "articles": article_uids(proposal),
    }
