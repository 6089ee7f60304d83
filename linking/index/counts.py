"""How often mentions are shown and linked. Every count is a sum over pages, so pages can be taken out again."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from linking.index import arrays
from linking.index.arrays import Array
from linking.index.documents import Batch, Document
from linking.index.mentions import Mentions
from linking.readers.records import LANGUAGES

COMMON_WORD_PAGES = 100
COMMON_WORD_KEYNESS = 0.003


class Scan:
    """The occurrences of mentions in a batch of documents, and the links among them."""

    def __init__(self, mentions: Mentions, documents: Sequence[Document]) -> None:
        self.batch = batch = Batch(documents)
        self.first, self.stop, self.mention = mentions.match(batch.tokens)
        self.document, self.in_text = batch.locate(self.first)
        self.anchors = batch.anchors()
        self.anchor_mention, self.anchor_sense = mentions.of_anchors(batch.tokens, self.anchors)


def once_per_document(documents: Array, values: Array) -> tuple[Array, Array]:
    return arrays.unpack(arrays.distinct(arrays.pack(documents, values)))


class Counts:
    """Each table has a column per language."""

    def __init__(self, folder: Path, *, writable: bool = False) -> None:
        self.shown = arrays.load(folder, "shown", writable=writable)
        """Per mention: its occurrences."""
        self.anchored = arrays.load(folder, "anchored", writable=writable)
        """Per mention: its occurrences as an anchor."""
        self.showing = arrays.load(folder, "showing", writable=writable)
        """Per mention: the pages that show it."""
        self.linking = arrays.load(folder, "linking", writable=writable)
        """Per sense: the pages that link the mention to the concept."""
        self.citing = arrays.load(folder, "citing", writable=writable)
        """Per concept: the pages that link to it."""

    @classmethod
    def create(cls, folder: Path, mentions: Mentions, page_count: int) -> "Counts":
        sizes = dict.fromkeys(("shown", "anchored", "showing"), len(mentions.keys))
        for name, size in (sizes | {"linking": len(mentions.senses), "citing": page_count}).items():
            arrays.zeros(folder, name, (size, len(LANGUAGES)), np.int32)
        return cls(folder, writable=True)

    def add(self, scan: Scan, sign: int = 1) -> None:
        shown = scan.document[scan.in_text], scan.mention[scan.in_text]
        for table, (documents, rows) in (
            (self.shown, shown),
            (self.anchored, (scan.anchors.document, scan.anchor_mention)),
            (self.showing, once_per_document(*shown)),
            (self.linking, once_per_document(scan.anchors.document, scan.anchor_sense)),
            (self.citing, once_per_document(scan.anchors.document, scan.anchors.target)),
        ):
            np.add.at(table.reshape(-1), rows * len(LANGUAGES) + scan.batch.langs[documents], np.int32(sign))

    def common_words(self) -> Array:
        """Return a mask of the mentions, such as 的 and `the`, that are all over the wiki and hardly ever linked."""
        rarely_linked = (self.anchored < COMMON_WORD_KEYNESS * self.showing + 1).all(axis=1)
        return rarely_linked & (self.showing.sum(axis=1) >= COMMON_WORD_PAGES)
