"""A built index, ready to link articles."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from corpus.text import marking
from corpus.text.words import has_han
from linking.index.documents import Document
from linking.index.mentions import bare
from linking.index.tables import Tables
from linking.methods.ours import Ours
from linking.methods.ranking import Link, apart
from linking.readers.records import LANGUAGES, Article

if TYPE_CHECKING:
    from linking.methods.nthu import Nthu

CONFIDENT = 0.5


class Linker:
    def __init__(self, folder: Path) -> None:
        self.tables = Tables(folder)
        self._ours = Ours(self.tables)

    @cached_property
    def _nthu(self) -> "Nthu":
        from linking.methods.nthu import Nthu

        return Nthu(self.tables)

    def link(self, article: Article, method: str = "ours", threshold: float = 0) -> list[Link]:
        """Return the links of the article's text, best first."""
        document = Document(-1, LANGUAGES.index(article.lang), article.title, article.text)
        links = (self._nthu if method == "nthu" else self._ours).link(document)
        return [link for link in links if link.score >= threshold]

    def row(self, link: Link) -> dict[str, Any]:
        start, end, target, score = link
        return {"start": start, "end": end, "target": self.tables.ids[target], "score": round(score, 4)}

    def explain(self, link: Link, text: str) -> dict[str, Any]:
        return self.row(link) | {
            "anchor": text[link.start : link.end],
            "title": self.tables.titles[link.target],
            "summary": self.tables.summaries[link.target],
        }

    def underlines(self, article: Article) -> list[dict[str, Any]]:
        """Return what a reader is shown: the confident links, none overlapping, and their anchors in the title."""
        in_text = self.link(article, threshold=CONFIDENT)
        in_title = [
            link._replace(start=start, end=end)
            for link in in_text
            for start, end in marking.spans(article.title, [article.text[link.start : link.end]])
        ]
        return [
            {
                "field": field,
                "start": link.start,
                "end": link.end,
                "title": self.tables.titles[link.target],
                "summary": self.tables.summaries[link.target],
            }
            for field, links in (("title", in_title), ("text", in_text))
            for link in apart(links)
        ]

    def title_pairs(self) -> Iterator[tuple[str, str]]:
        """Yield the Chinese and English titles of the same pages, less their qualifiers."""
        tables = self.tables
        pages = tables.versions[:, LANGUAGES.index("zh")]
        for concept in (tables.is_target & (pages >= 0)).nonzero()[0].tolist():
            if has_han(chinese := bare(tables.titles[pages[concept]])):
                yield chinese, bare(tables.titles[concept])
