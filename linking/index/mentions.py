"""The mention table: every phrase that is an anchor or a page's name, and the concepts that it may mean."""

import re
from collections.abc import Iterable, Iterator
from enum import IntFlag
from pathlib import Path
from typing import NamedTuple

import numpy as np
from more_itertools import chunked

from corpus.text.folding import fold
from linking.index import arrays
from linking.index.arrays import Array
from linking.index.catalog import Catalog
from linking.index.documents import Anchors, Batch, Document
from linking.index.tokens import LONGEST_MENTION, Tokens, phrases
from linking.readers.records import ENGLISH

_BEGINS_MENTION, _IS_MENTION = 1, 2
_LARGEST_SIEVE_BITS = 30
_QUALIFIER = re.compile(r"\s*[(（][^()（）]+[)）]$")
_LAST_PART = re.compile(r"[^.:：/·・]+$")
_EDGE_MARKS = re.compile(r"^\W+|\W+$")


class Name(IntFlag):
    """How a phrase names a concept, apart from being an anchor."""

    ENGLISH_TITLE = 1
    TITLE = 2
    REDIRECT = 4
    BARE_TITLE = 8  # without its qualifier or outer punctuation: `Mercury` for `Mercury (planet)`
    LAST_PART = 16  # `穆勒` for `米夏埃尔·穆勒`
    DISAMBIGUATION = 32


def bare(title: str) -> str:
    return _QUALIFIER.sub("", title) or title


class Matches(NamedTuple):
    first: Array
    stop: Array
    mention: Array


class Mentions:
    """A mention is a position in `keys`. A *sense* is a position in `senses`, which packs mention and concept."""

    def __init__(self, folder: Path) -> None:
        self.keys = arrays.load(folder, "mention_keys")
        self.senses = arrays.load(folder, "senses")
        self.sense_names = arrays.load(folder, "sense_names")
        self._sense_starts = arrays.load(folder, "sense_starts")
        self._sieve = arrays.load(folder, "mention_sieve")

    def match(self, tokens: Tokens) -> Matches:
        """Find every occurrence of every mention, overlapping or not, shortest first."""
        first = np.arange(len(tokens.starts))
        found = []
        for length in range(1, LONGEST_MENTION + 1):
            first = first[: first.searchsorted(len(tokens.starts) - length, "right")]
            keys = tokens.keys(first, first + length)
            flags = self._sieve[_slots(keys, self._sieve)]
            whole = (flags >= _IS_MENTION).nonzero()[0]
            found.append((first[whole], first[whole] + length, keys[whole]))
            first = first[(flags & _BEGINS_MENTION).view(bool)]
            if not len(first):
                break
        first, stop, keys = map(np.concatenate, zip(*found, strict=True))
        mention = arrays.find(self.keys, keys)
        real = (mention >= 0).nonzero()[0]
        return Matches(first[real], stop[real], mention[real])

    def of_anchors(self, tokens: Tokens, anchors: Anchors) -> tuple[Array, Array]:
        """Return the mention and the sense of each of the wiki's own links."""
        mentions = arrays.find(self.keys, tokens.keys(anchors.first, anchors.stop))
        return mentions, arrays.find(self.senses, arrays.pack(mentions, anchors.target))

    def senses_of(self, mentions: Array) -> tuple[Array, Array]:
        """Return the senses of these mentions, after the position in `mentions` that each belongs to."""
        starts = self._sense_starts[mentions]
        return arrays.ranges(starts, self._sense_starts[mentions + 1] - starts)


def _slots(keys: Array, sieve: Array) -> Array:
    return (keys >> np.uint64(65 - len(sieve).bit_length())).view(np.int64)


class MentionWriter:
    def __init__(self, folder: Path, catalog: Catalog) -> None:
        self._folder, self._catalog = folder, catalog
        phrase_count = catalog.link_count + 4 * len(catalog.langs) + len(catalog.redirect_titles)
        bits = min((8 * phrase_count + 1024).bit_length(), _LARGEST_SIEVE_BITS)
        # One byte per hash slot tells the matcher when to give up on a run of tokens, without a search.
        self._sieve = arrays.zeros(folder, "mention_sieve", (1 << bits,), np.uint8)
        self._parts = [(np.zeros(0, np.uint64), np.zeros(0, np.int32), np.zeros(0, np.uint8))]
        self._waiting = 0

    def add_anchors(self, documents: list[Document]) -> None:
        batch = Batch(documents)
        anchors = batch.anchors()
        self._add(batch.tokens, anchors.first, anchors.stop, anchors.target, np.zeros(len(anchors.first), np.uint8))
        self._add_names(
            (bare(document.title), target, Name.DISAMBIGUATION)
            for document in documents
            if self._catalog.disambiguates[document.number]
            for start, end, target in document.links.tolist()
            if fold(bare(document.title)) in fold(document.text[start:end])
        )

    def add_titles(self) -> None:
        for some in chunked(self._titles(), 20_000):
            self._add_names(some)

    def _titles(self) -> Iterator[tuple[str, int, int]]:
        catalog = self._catalog
        for number in ((catalog.concepts[:-1] >= 0) & ~catalog.disambiguates).nonzero()[0]:
            title, concept = catalog.titles[number], catalog.concepts[number]
            yield title, concept, Name.ENGLISH_TITLE if catalog.langs[number] == ENGLISH else Name.TITLE
            plain = bare(title)
            for short in {plain, _EDGE_MARKS.sub("", plain)} - {title}:
                yield short, concept, Name.BARE_TITLE
            if (last := _LAST_PART.search(plain)) and last.start():
                for short in {last[0], _EDGE_MARKS.sub("", last[0])}:
                    yield short, concept, Name.LAST_PART
        for number, concept in enumerate(catalog.concepts[catalog.redirect_pages]):
            if concept >= 0:
                yield catalog.redirect_titles[number], concept, Name.REDIRECT

    def _add_names(self, names: Iterable[tuple[str, int, int]]) -> None:
        if names := list(names):
            texts, concepts, kinds = zip(*names, strict=True)
            tokens, first, stop = phrases(list(texts))
            usable = tokens.can_be_mentions(first, stop)
            self._add(tokens, first[usable], stop[usable], np.array(concepts)[usable], np.array(kinds)[usable])

    def _add(self, tokens: Tokens, first: Array, stop: Array, concepts: Array, names: Array) -> None:
        owners, inner_stops = arrays.ranges(first + 1, stop - first - 1)
        self._sieve[_slots(tokens.keys(first[owners], inner_stops), self._sieve)] |= _BEGINS_MENTION
        keys = tokens.keys(first, stop)
        self._sieve[_slots(keys, self._sieve)] |= _IS_MENTION
        self._parts.append((keys, concepts.astype(np.int32), names.astype(np.uint8)))
        self._waiting += len(keys)
        if self._waiting > max(500_000, len(self._parts[0][0]) // 2):
            self._merge()

    def _merge(self) -> None:
        """Keep one row for each phrase and concept, so that memory follows the table and not the number of links."""
        keys, concepts, names = map(np.concatenate, zip(*self._parts, strict=True))
        self._parts.clear()
        order = np.lexsort((concepts, keys))
        keys, concepts, names = keys[order], concepts[order], names[order]
        starts = (arrays.run_starts(keys) | arrays.run_starts(concepts)).nonzero()[0]
        self._parts.append((keys[starts], concepts[starts], np.bitwise_or.reduceat(names, starts)))
        self._waiting = 0

    def finish(self) -> None:
        self._merge()
        keys, concepts, names = self._parts.pop()
        is_new = arrays.run_starts(keys)
        arrays.save(
            self._folder,
            mention_keys=keys[is_new],
            sense_starts=np.append(is_new.nonzero()[0], len(keys)),
            senses=arrays.pack(is_new.cumsum() - 1, concepts),
            sense_names=names,
        )
