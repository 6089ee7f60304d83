"""What a release holds, apart from any database or file format."""

import re
from dataclasses import dataclass, field

from jobs.errors import UserError

FORMAT_VERSION = 1
FORMATS = ("xml", "jsonl", "csv", "qrels", "cluto")
LARGEST_DRAW = 10**6
LARGEST_SEED = 2**31 - 1
TOPIC_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")


@dataclass
class Options:
    formats: list[str] = field(default_factory=lambda: ["xml"])
    ids_only: bool = False
    annotators: bool = False
    topics: int | None = None
    max_articles: int | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        self.formats = [name for name in FORMATS if name in self.formats]
        if self.ids_only and "cluto" in self.formats:
            raise UserError("A CLUTO matrix holds the articles’ words, so it cannot be part of an ids-only release.")


@dataclass(slots=True)
class ReleasedTopic:
    id: str
    name_zh: str = ""
    name_en: str = ""
    scope: str = ""
    keywords_zh: list[str] = field(default_factory=list)
    keywords_en: list[str] = field(default_factory=list)


@dataclass(slots=True)
class FinalLabel:
    topic_id: str
    article_id: str
    lang: str
    label: str
    origin: str
    copies: list[str] = field(default_factory=list)


@dataclass(slots=True)
class ReleasedArticle:
    """In an ids-only release `title` and `text` are None."""

    id: str
    original_id: str
    text_hash: str
    lang: str
    date: str | None
    source: str
    type: str
    title: str | None
    text: str | None


@dataclass(slots=True)
class Annotation:
    """One annotator's own label. `item` names the candidate, so that `cltc agreement` reads a table of these."""

    item: str
    annotator: str
    label: str
    topic_id: str
    round: int
    article_id: str
    lang: str


def topic_order(topic_id: str) -> tuple[bool, int, str]:
    """Sort numbered topics by number, and the others after them."""
    return (False, int(topic_id), "") if TOPIC_NUMBER.fullmatch(topic_id) else (True, 0, topic_id)
