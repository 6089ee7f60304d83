"""Steps 7 and 8 on a topic: build its next round."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from more_itertools import chunked

from annotation import access
from annotation.models import Round, Topic, Value
from annotation.services import finals, rounds
from corpus.models import Article, Language
from corpus.search import ranking
from corpus.selection import Selection
from corpus.terms import stored_terms
from discovery.expansion import quotas, ranker
from discovery.models import Cluster, Options
from discovery.services import atlases
from discovery.services.lexicon_files import TitlePairs
from discovery.services.outlook import Outlook
from jobs.errors import UserError
from jobs.running import Run

EVENLY = dict.fromkeys(Language.values, 1)


@dataclass(frozen=True)
class SelectionIndex:
    selection: Selection

    def by_keywords(self, keywords: Sequence[str], lang: str, limit: int) -> ranker.Hits:
        return ranking.by_keywords(keywords, lang, self.selection, limit)

    def by_terms(self, weights: dict[str, float], lang: str, limit: int) -> ranker.Hits:
        return ranking.by_terms(weights, lang, self.selection, limit)

    def terms(self, ids: Sequence[int]) -> Iterable[str]:
        return stored_terms(ids)


def expand(
    run: Run, topic: Topic, *, after: int, method: str | None, automatic: bool, title_pairs: TitlePairs
) -> dict[str, object]:
    """Add the round that follows round number `after`. The outcome is `added`, `exhausted` or `overtaken`."""

    def is_overtaken(outlook: Outlook) -> bool:
        return outlook.last_number != after or (automatic and not outlook.goes_on_by_itself)

    def store() -> dict[str, object]:
        if is_overtaken(Outlook(finals.lock(topic.pk))):
            return {"outcome": "overtaken"}
        if not candidates:
            return {"outcome": "exhausted"}
        round = rounds.store(topic, candidates, kind=Round.Kind.EXPANSION, by=run.job.created_by)
        return {"outcome": "added", "round": round.pk, "number": round.number, "size": round.size}

    outlook = Outlook(topic)
    if is_overtaken(outlook):
        return {"outcome": "overtaken"}
    candidates = rounds.prepare(topic.project, picks(outlook, method, title_pairs), leave_out=rounds.taken(topic))
    return run.conclude(store)


def picks(outlook: Outlook, method: str | None = None, title_pairs: TitlePairs | None = None) -> list[rounds.Pick]:
    topic, options = outlook.topic, outlook.options
    if (method or options.expansion) == Options.Expansion.KEYWORDS:
        sizes, keyword_share = quotas.split(quotas.PAPER_ROUND, EVENLY), 1.0
    else:
        sizes = quotas.by_lack(options.round_size, outlook.wanted) or quotas.split(options.round_size, EVENLY)
        keyword_share = options.keyword_percent / 100
    known = evidence(topic)
    if not topic.keywords and (keyword_share == 1 or not any(example.related for example in known.examples)):
        raise UserError("Topic %(topic)s has no keywords to search for. Give it some first.", topic=topic)
    index, atlas = SelectionIndex(topic.project.selection), atlases.of(topic.project, title_pairs)
    return [rounds.Pick(*choice) for choice in ranker.choose(known, index, atlas, sizes, keyword_share)]


def evidence(topic: Topic) -> ranker.Evidence:
    judged = access.final_candidates(topic.project).filter(topic=topic, final__in=[Value.RELATED, Value.UNRELATED])
    rows = judged.order_by("round__number", "article").values_list("article", "lang", "final")
    return ranker.Evidence(
        keywords={"zh": topic.keywords_zh, "en": topic.keywords_en},
        examples=[ranker.Example(pk, lang, final == Value.RELATED) for pk, lang, final in rows],
        taken=rounds.taken(topic),
        clustered=_clustered(topic),
    )


def _clustered(topic: Topic) -> set[int]:
    ids = [pk for cluster in Cluster.objects.filter(proposal__topic=topic) for pk in cluster.article_ids]
    pages = chunked(ids, 5000)
    copies = (pk for page in pages for pk in Article.objects.filter(copy_of__in=page).values_list("pk", flat=True))
    return {*ids, *copies}
