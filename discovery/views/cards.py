"""What a page shows of a proposal."""

from collections.abc import Sequence
from typing import NamedTuple

from corpus.models import Article, Language
from discovery.models import Cluster, Proposal
from discovery.services import listing

HALF_HEIGHT = 20


class Side(NamedTuple):
    lang: str
    cluster: Cluster | None
    articles: list[Article]
    bars: str
    """An SVG path of the timeline: Chinese above the axis, English below it."""


class Card(NamedTuple):
    proposal: Proposal
    sides: list[Side]


def cards(proposals: Sequence[Proposal], headlines: int) -> list[Card]:
    articles = listing.sample_articles(proposals, headlines)

    def side(proposal: Proposal, lang: str) -> Side:
        if not (cluster := proposal.sides.get(lang)):
            return Side(lang, None, [], "")
        tallest = max(count for one in proposal.sides.values() for count in (*one.timeline, 1))
        step = (-HALF_HEIGHT if lang == "zh" else HALF_HEIGHT) / tallest
        bars = (f"M{5 * period} 0v{count * step:.1f}h4V0" for period, count in enumerate(cluster.timeline) if count)
        return Side(lang, cluster, articles[cluster.pk], "".join(bars))

    return [Card(proposal, [side(proposal, lang) for lang in Language.values]) for proposal in proposals]
