"""The first pass of a build: number the pages, work out which are the same page, and spool their texts to disk.

A page's *concept* is the number of its English counterpart, or its own number if it has none.
"""

import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import orjson
from xxhash import xxh3_64_intdigest, xxh32_intdigest

from corpus.text.folding import fold
from linking.index import arrays
from linking.index.arrays import Array, RowWriter, Strings
from linking.index.documents import Document
from linking.readers.records import ENGLISH, LANGUAGES, LanguageLink, Page, Redirect, by_id, by_title

BATCH_CHARACTERS = 100_000
LONGEST_SUMMARY = 300
LONGEST_REDIRECT_CHAIN = 4

# A full stop after an initial or a title ("John F. Kennedy", "St. Louis") ends no sentence.
_SENTENCE_END = re.compile(r"(?<!\b[A-Z])(?<!\b[SMDJ][tr])(?<!\bvs)(?<!\bInc)[.!?](?=\s+[^a-z0-9\s]|\s*$)", re.M)


def first_sentence(text: str) -> str:
    """Return the first sentence of the first paragraph that has one, passing over headings and captions."""
    opening = text[:2000]
    end = _SENTENCE_END.search(opening)
    sentence = opening[: end.end()].rpartition("\n")[2] if end else opening.strip().partition("\n")[0]
    sentence = " ".join(sentence.split())
    return sentence if len(sentence) <= LONGEST_SUMMARY else sentence[: LONGEST_SUMMARY - 1] + "…"


def _keys(lang: str, reference: str) -> tuple[int, int]:
    """Return the key to look a reference up by, and the one to try next."""
    kind, name = reference[0], reference[1:]
    if kind == "@":
        return xxh3_64_intdigest(f"{lang}#{name}".encode()), xxh3_64_intdigest(f"en#{name}".encode())
    key = xxh3_64_intdigest(f"{lang}{reference}".encode())
    # Chinese wikis let a link name its target in either script.
    return key, xxh3_64_intdigest(f"zh~{fold(name)}".encode()) if lang == "zh" and kind == ":" else key


class Catalog:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self._folder, self._scratch = folder, scratch
        self._langs, self._disambiguates = array("b"), array("b")
        self._page_keys, self._redirect_keys = array("Q"), array("Q")
        self._language_links: list[LanguageLink] = []
        self.characters = self.link_count = self.repeats = 0

    def read(self, records: Iterable[Page | Redirect | LanguageLink]) -> None:
        with ExitStack() as files:
            self._spool = files.enter_context((self._scratch / "texts.jsonl").open("wb"))
            self._ids, self._titles, self._summaries, self._categories = (
                files.enter_context(RowWriter(self._folder, name))
                for name in ("page_ids", "page_titles", "page_summaries", "page_categories")
            )
            redirects = files.enter_context(RowWriter(self._scratch, "redirects"))
            for record in records:
                if isinstance(record, Page):
                    self._add_page(record)
                elif isinstance(record, Redirect):
                    redirects.add_string(record.title)
                    names = by_title(record.title), record.target
                    self._redirect_keys.extend(key for name in names for key in _keys(record.lang, name))
                else:
                    self._language_links.append(record)
            self._sort_names()
            self._add_titles_without_pages()
        self.langs = np.array(self._langs, np.int8)
        self.disambiguates = np.array(self._disambiguates, bool)
        self.titles = Strings(self._folder, "page_titles")
        self.redirect_titles = Strings(self._scratch, "redirects")
        self._join_languages()

    def _add_page(self, page: Page) -> None:
        if page.text:
            self._spool.write(orjson.dumps([len(self._langs), page.title, page.text, page.links]) + b"\n")
        self._langs.append(LANGUAGES.index(page.lang))
        self._disambiguates.append(page.is_disambiguation)
        self._page_keys.extend((_keys(page.lang, by_id(page.id))[0], *_keys(page.lang, by_title(page.title))))
        self._ids.add_string(page.id)
        self._titles.add_string(page.title)
        self._summaries.add_string(first_sentence(page.text) if page.lang == "en" else "")
        self._categories.add_row([xxh32_intdigest(name.encode()) >> 1 for name in dict.fromkeys(page.categories)])
        self._language_links += (LanguageLink(page.lang, by_id(page.id), *other) for other in page.counterparts.items())
        self.characters += len(page.text)
        self.link_count += len(page.links)

    def _sort_names(self) -> None:
        """Make every id and title findable. Where two share a key, a page beats a redirect and the first page wins."""
        pages = np.array(self._page_keys, np.uint64).reshape(-1, 3)
        redirects = np.array(self._redirect_keys, np.uint64).reshape(-1, 4)
        self._names, at = np.unique(np.concatenate((pages, redirects[:, [0, 0, 1]])).ravel(), return_index=True)
        self._named = np.append(at // 3, -1)  # Each page and each redirect gave three keys.
        self._is_repeat = self._look_up(pages[:, [0, 0]]) != np.arange(len(pages))
        leads_to = np.concatenate((np.arange(len(pages)), self._look_up(redirects[:, 2:]), [-1]))
        for _ in range(LONGEST_REDIRECT_CHAIN // 2):  # Each pass doubles the length of the chains followed.
            leads_to = leads_to[leads_to]
        leads_to[leads_to >= len(pages)] = -1
        self._named = leads_to[self._named]
        self.redirect_pages = leads_to[len(pages) : -1]

    def _look_up(self, keys: Array) -> Array:
        found = self._named[arrays.find(self._names, keys[:, 0])]
        missing = found < 0
        found[missing] = self._named[arrays.find(self._names, keys[missing, 1])]
        return found

    def _pages(self, references: Iterable[tuple[str, str]]) -> Array:
        """Return the number of the page that each language and reference leads to, or -1."""
        keys = np.fromiter((key for lang, reference in references for key in _keys(lang, reference)), np.uint64)
        return self._look_up(keys.reshape(-1, 2))

    def _counterparts(self) -> tuple[Array, Array, list[str]]:
        """Return the Chinese or Japanese end of each language link, its English end, and the reference to that."""
        links = [
            LanguageLink(*link[2:], *link[:2]) if link.lang == "en" else link
            # A page's own word on its counterpart comes last, and so wins over an English page's claim to it.
            for link in sorted(self._language_links, key=lambda link: link.lang != "en")
            if (link.lang == "en") != (link.other_lang == "en")
        ]
        ends = self._pages(link[:2] for link in links), self._pages(link[2:] for link in links)
        return *ends, [link.other_page for link in links]

    def _add_titles_without_pages(self) -> None:
        """Keep the English titles that only language links name, so that a wiki is usable without the English dump."""
        pages, english, references = self._counterparts()
        unknown = (references[link] for link in ((pages >= 0) & (english < 0)).nonzero()[0])
        titles = dict.fromkeys(reference[1:] for reference in unknown if reference.startswith(by_title("")))
        for title in titles:
            self._add_page(Page(f"en:{title}" if title.isdigit() else title, "en", title))  # 1984 is some page's id
        if titles:
            self._sort_names()

    def _join_languages(self) -> None:
        pages, english, _ = self._counterparts()
        joined = (pages >= 0) & (english >= 0)
        self.concepts = np.append(np.arange(len(self.langs), dtype=np.int32), np.int32(-1))
        """Each page's concept, or -1 if it is left out. One more -1 at the end answers for pages not found."""
        self.concepts[pages[joined]] = english[joined]
        self.concepts[:-1][self._is_repeat] = -1
        self.repeats = int(self._is_repeat.sum())
        self._language_links, self._page_keys, self._redirect_keys = [], array("Q"), array("Q")

    def leave_out(self, pages: Iterable[tuple[str, str]]) -> None:
        """Forget the pages with these languages and ids, and their counterparts in every language."""
        unwanted = self.concepts[self._pages((lang, by_id(page_id)) for lang, page_id in pages)]
        self.concepts[np.isin(self.concepts, unwanted)] = -1

    def targets(self) -> Array:
        """Return a mask of the pages that a link may lead to."""
        return (self.langs == ENGLISH) & (self.concepts[:-1] >= 0) & ~self.disambiguates

    def page_counts(self) -> dict[str, int]:
        counts = Counter(self.langs[self.concepts[:-1] >= 0].tolist())
        return {lang: counts[code] for code, lang in enumerate(LANGUAGES)}

    def batches(self) -> Iterator[list[Document]]:
        """Yield the pages that have text, in order, with their links resolved to concepts."""
        rows, size = [], 0
        with (self._scratch / "texts.jsonl").open("rb") as spool:
            for row in map(orjson.loads, spool):
                if self.concepts[row[0]] >= 0:
                    rows.append(row)
                    size += len(row[2])
                if size >= BATCH_CHARACTERS:
                    yield self._documents(rows)
                    rows, size = [], 0
        if rows:
            yield self._documents(rows)

    def _documents(self, rows: list[list]) -> list[Document]:
        references = ((LANGUAGES[self._langs[row[0]]], link[2]) for row in rows for link in row[3])
        targets = iter(self.concepts[self._pages(references)].tolist())
        documents = []
        for number, title, text, links in rows:
            useless = (-1, int(self.concepts[number]))
            resolved = [(start, end, target) for start, end, _ in links if (target := next(targets)) not in useless]
            table = np.array(resolved, np.int64).reshape(-1, 3)
            documents.append(Document(number, self._langs[number], title, text, table))
        return documents
