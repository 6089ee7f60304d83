"""Pages as the index counts them, and many of them cut into tokens at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from linking.index.arrays import Array
from linking.index.tokens import Tokens

NO_LINKS = np.zeros((0, 3), np.int64)
# Contexts look two tokens to each side, which must not reach into the next document.
_MARGIN = "\n\n"


class Document(NamedTuple):
    number: int
    lang: int
    title: str
    text: str
    links: Array = NO_LINKS
    """Rows of start, end and target."""


class Anchors(NamedTuple):
    document: Array
    first: Array
    stop: Array
    target: Array


class Batch:
    """Documents laid end to end, each as a line of title and then its text."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.numbers = np.array([document.number for document in documents])
        self.langs = np.array([document.lang for document in documents])
        parts = [part for document in documents for part in (document.title, document.text)]
        lengths = np.array([len(part) for part in parts])
        self._part_starts = (lengths + len(_MARGIN)).cumsum() - lengths
        self.text_starts = self._part_starts[1::2]
        self.tokens = Tokens(_MARGIN.join(["", *parts, ""]))

    def locate(self, first: Array) -> tuple[Array, Array]:
        """Return the document that holds each of these tokens, and whether it is in the text and not the title."""
        part = self._part_starts.searchsorted(self.tokens.starts[first], "right") - 1
        return part >> 1, (part & 1).astype(bool)

    def anchors(self) -> Anchors:
        links = np.concatenate([document.links for document in self.documents])
        owners = np.arange(len(self.documents)).repeat([len(document.links) for document in self.documents])
        offsets = self.text_starts[owners]
        first, stop = self.tokens.covering(links[:, 0] + offsets, links[:, 1] + offsets)
        usable = self.tokens.can_be_mentions(first, stop)
        return Anchors(owners[usable], first[usable], stop[usable], links[usable, 2])
