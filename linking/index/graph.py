"""The link graph, and which pages show which mentions, each readable from both ends."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from linking.index import arrays
from linking.index.arrays import Array, Rows, RowWriter
from linking.index.counts import Counts, Scan, once_per_document
from linking.index.mentions import Mentions
from linking.index.tokens import mix

MOST_PAGES_PER_MENTION = 300
MOST_PAGES_PER_TARGET = 100


class Graph:
    def __init__(self, folder: Path) -> None:
        self.page_mentions = Rows(folder, "page_mentions")
        self.page_senses = Rows(folder, "page_senses")
        """A page's links."""
        self.mention_pages = Rows(folder, "mention_pages")
        """An even sample, where they are many."""
        self.target_pages = Rows(folder, "target_pages")
        """The pages that link to a concept; an even sample, where they are many."""
        self.rarity = arrays.load(folder, "rarity")
        """Per mention: its squared inverse document frequency."""
        self.page_norms = arrays.load(folder, "page_norms")
        self.category_shares = arrays.load(folder, "category_shares")


@contextmanager
def recording(folder: Path, page_count: int, common_words: Array) -> Iterator[Callable[[Scan], None]]:
    """Yield a function that writes down the mentions and links of each scanned page."""
    with RowWriter(folder, "page_mentions") as mentions, RowWriter(folder, "page_senses") as senses:

        def record(scan: Scan) -> None:
            numbers, telling = scan.batch.numbers, ~common_words[scan.mention]
            mentions.add(*once_per_document(numbers[scan.document[telling]], scan.mention[telling]))
            senses.add(*once_per_document(numbers[scan.anchors.document], scan.anchor_sense))

        yield record
        mentions.pad(page_count)
        senses.pad(page_count)


def finish(folder: Path, mentions: Mentions, counts: Counts) -> None:
    page_count = len(counts.citing)
    page_mentions, page_senses = Rows(folder, "page_mentions"), Rows(folder, "page_senses")
    showing, citing = counts.showing.sum(axis=1), counts.citing.sum(axis=1)

    def links() -> Iterator[tuple[Array, Array]]:
        for pages, senses in page_senses.blocks():
            yield once_per_document(pages, arrays.unpack(mentions.senses[senses])[1])

    _invert(folder, "mention_pages", page_mentions.blocks, showing, MOST_PAGES_PER_MENTION)
    _invert(folder, "target_pages", links, citing, MOST_PAGES_PER_TARGET)
    rarity = (np.log((page_count + 2) / (showing + 1)) ** 2).astype(np.float32)
    norms = np.ones(page_count, np.float32)
    for pages, shown in page_mentions.blocks():
        np.add.at(norms, pages, rarity[shown])
    shares = category_shares(Rows(folder, "page_categories"), citing)
    arrays.save(folder, rarity=rarity, page_norms=np.sqrt(norms), category_shares=shares)


def category_shares(categories: Rows, citing: Array) -> Array:
    """Return the paper's CatP for each page: the share that its categories have of the categories of all links."""
    pages, names = categories.take(np.arange(len(citing)))
    _, category = np.unique(names, return_inverse=True)
    links = np.bincount(category, citing[pages])
    return np.bincount(pages, links[category] / max(links.sum(), 1), len(citing)).astype(np.float32)


def _invert(
    folder: Path, name: str, blocks: Callable[[], Iterator[tuple[Array, Array]]], sizes: Array, most: int
) -> None:
    """Write the pages of each value, about `most` at most, in two passes that each hold one block in memory."""

    def sampled() -> Iterator[tuple[Array, Array]]:
        for pages, values in blocks():
            codes = arrays.pack(values, pages)
            draws = (mix(codes.view(np.uint64)) >> np.uint64(40)) / (1 << 24)
            yield arrays.unpack(np.sort(codes[draws * sizes[values] < most]))

    starts = np.zeros(len(sizes) + 1, np.int64)
    for values, _ in sampled():
        np.add.at(starts, values + 1, 1)
    starts = starts.cumsum()
    arrays.save(folder, **{name: starts})
    table = np.memmap(folder / f"{name}.bin", np.int32, "w+", shape=max(starts[-1], 1))
    for values, pages in sampled():
        table[starts[values] + arrays.places(values)] = pages
        np.add.at(starts, values, 1)
